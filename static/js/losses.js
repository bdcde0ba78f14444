// A form that saves itself asks first when that would lose a second value, such as the points above a lowered rating.
// data-loses is the question. With data-loses-below, only a lower number is asked about.

// A text saves itself at each pause, and is asked about only once it is left.
for (const type of ["input", "change"]) {
  document.addEventListener(type, ({ target }) => target.form && (target.form.finished = type === "change"), true);
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    const { loses, losesBelow } = form.dataset;
    if (!loses) return;
    const field = form.querySelector("select, input:not([type=hidden])");
    const same = field.selectedOptions?.[0].defaultSelected ?? field.value === field.defaultValue;
    if (losesBelow ? !(field.valueAsNumber < losesBelow) : same) return;
    if (field.type === "text" && !form.finished) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (confirm(loses)) {
      // The form is not redrawn while it has the focus.
      if (losesBelow) form.dataset.losesBelow = field.value;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    delete form.dataset.uiDirty;
    form.reset();
    form.dispatchEvent(new Event("kept", { bubbles: true }));
  },
  true,
);
