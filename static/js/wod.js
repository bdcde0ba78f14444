// World of Darkness: dots set by tapping, and pools of several traits.

// Dots and boxes are drawn over a range input, which holds the value and serves the keyboard.
const WodMarks = {
  savedBy: (form) => form.querySelector(":scope[data-save] .wod-marks > input"),

  paint(range) {
    range.parentElement.querySelectorAll("i").forEach((mark, place) => {
      mark.classList.toggle("on", place < range.valueAsNumber);
    });
  },
};

document.addEventListener("click", ({ target }) => {
  const range = target.matches(".wod-marks > i") && target.parentElement.querySelector("input");
  if (!range) return;
  const place = [...target.parentElement.children].indexOf(target) + 1;
  if (place > range.max) return Page.toast(range.dataset.beyond);
  Page.set(range, place === range.valueAsNumber ? place - 1 : place);
});

document.addEventListener("input", ({ target }) => target.matches(".wod-marks > input") && WodMarks.paint(target));

document.addEventListener("done", ({ target: form, detail: sent }) => {
  const range = WodMarks.savedBy(form);
  if (range) range.defaultValue = sent.get(range.name);
});

document.addEventListener("kept", ({ target: form }) => WodMarks.savedBy(form) && WodMarks.paint(WodMarks.savedBy(form)));

// Dots that were refused go back to what the sheet holds.
document.addEventListener("refused", ({ target: form, detail: problem }) => {
  const range = WodMarks.savedBy(form);
  if (!range || problem.unanswered) return;
  Page.toast(form.querySelector(".error").textContent);
  Requests.clearErrors(form);
  delete form.dataset.uiDirty;
  form.reset();
  WodMarks.paint(range);
});

const WodPool = {
  picked: () => [...document.querySelectorAll("[form=tray-roll][name=traits]:checked")],
  cannotBotch: () => document.querySelector("#tray-roll [name=kind]:checked") !== null,

  // A pool is either typed or made of traits. The other half is kept out of the request.
  show() {
    const typed = document.getElementById("typed-pool");
    if (!typed) return;
    const traits = document.getElementById("trait-pool");
    const armed = document.querySelector("[form=tray-roll][name=weapon]:checked");
    typed.hidden = typed.disabled = WodPool.picked().length > 0 || Boolean(armed || Tray.summons?.input.traits);
    traits.hidden = traits.disabled = !typed.hidden;
    if (WodPool.cannotBotch()) document.getElementById("use-no_botch").checked = false;
  },
};

// Before the tray's own listener, which asks for the odds, and shuts it when an opener is unticked.
document.addEventListener(
  "change",
  (event) => {
    const { target } = event;
    if (target.form?.id !== "tray-roll") return;
    const others = [...target.form.elements].filter((field) => field !== target && field.checked);
    for (const other of target.checked ? others : []) {
      const rivals = "oneOf" in target.dataset && other.name === target.name;
      const bothOpen = "opener" in target.dataset && "opener" in other.dataset;
      if (rivals || (bothOpen && other.name !== target.name)) other.checked = false;
    }
    if (target.checked && target.dataset.difficulty) target.form.elements.difficulty.value = target.dataset.difficulty;
    else if (others.some((other) => other.dataset.difficulty && !other.checked)) target.form.elements.difficulty.value = 6;
    if (target.name === "traits" && !target.checked && WodPool.picked().length) {
      event.stopPropagation();
      Tray.fill();
      Requests.clearErrors(target.form);
      Tray.forecast();
    }
  },
  true,
);

// However the tray was filled, the odds are asked for next.
document.addEventListener("forecast", WodPool.show, true);

document.addEventListener("click", (event) => {
  if (event.target.id !== "use-no_botch" || !WodPool.cannotBotch()) return;
  event.preventDefault();
  Page.toast(event.target.closest("[data-cannot-botch]").dataset.cannotBotch);
});

document.addEventListener("done", ({ target: form }) => {
  if (form.id === "spend-form") form.closest("details").open = false;
});

document.addEventListener("click", (event) => {
  const chips = event.target.matches("input") && event.target.closest("[data-at-least-one]");
  if (!chips || chips.querySelector(":checked")) return;
  event.preventDefault();
  Page.toast(chips.dataset.atLeastOne);
});

// The glance at health leads to the tab that holds it.
document.addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-wod-tab]")?.dataset.wodTab;
  if (tab) document.getElementById(`tab-${tab}`).checked = true;
});

// Another tab begins at its top, however far the last was scrolled.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "wod-tab") return;
  const past = document.getElementById("line").getBoundingClientRect().bottom - document.getElementById("calls").offsetHeight;
  if (past < 0) scrollBy(0, past);
});

// The dots that wait for the Storyteller are hatched.
document.addEventListener("proposals", () => {
  for (const marks of document.querySelectorAll("[data-build] .wod-marks:not(.boxes)")) {
    const { uiFrom = 0, uiTo = 0 } = marks.closest("[data-build]").dataset;
    marks.querySelectorAll("i").forEach((mark, place) => mark.toggleAttribute("data-ui-proposed", place >= uiFrom && place < uiTo));
  }
});
