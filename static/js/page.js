// What every page does: local times, notices, copying, and fields that depend on a choice.

const Page = {
  words: document.body.dataset,

  // What to append to a refusal: a link to the rule behind it, if it has one.
  citation(href) {
    return href ? [" ", Object.assign(document.createElement("a"), { href, textContent: Page.words.rule })] : [];
  },

  toast(text, kind = "bad", rule = "") {
    const toast = document.getElementById("toast");
    toast.replaceChildren(text, ...Page.citation(rule));
    toast.dataset.kind = kind;
    clearTimeout(Page.fading);
    Page.fading = setTimeout(() => toast.replaceChildren(), kind === "bad" ? 8000 : 2000);
  },

  localise(root) {
    const today = new Date().toDateString();
    const [short, long] = [{}, { dateStyle: "medium" }].map(
      (date) => new Intl.DateTimeFormat(document.documentElement.lang, { ...date, timeStyle: "short" }),
    );
    for (const time of root.querySelectorAll("time")) {
      const moment = new Date(time.dateTime);
      time.textContent = (moment.toDateString() === today ? short : long).format(moment);
    }
  },

  // Changes a field as a person would.
  set(input, value) {
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  },

  showDependents() {
    for (const fields of document.querySelectorAll("[data-only-if]")) {
      fields.disabled = fields.hidden = !fields.form.querySelector(fields.dataset.onlyIf).checked;
    }
  },
};

Page.localise(document);
addEventListener("pageshow", Page.showDependents);
document.addEventListener("change", Page.showDependents);

// A button that a rule forbids stays tappable, so that it can say why.
document.addEventListener(
  "click",
  (event) => {
    const barred = event.target.closest("[aria-disabled=true]");
    if (!barred?.title) return;
    event.preventDefault();
    event.stopPropagation();
    Page.toast(barred.title, "bad", barred.dataset.rule);
  },
  true,
);

document.addEventListener("click", (event) => {
  if (event.target.matches("#toast")) event.target.replaceChildren();
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  button.previousElementSibling.select();
  // navigator.clipboard does not exist on the plain HTTP of a home network.
  if (document.execCommand("copy")) Page.toast(Page.words.copied, "good");
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".stepper [data-step]")) return;
  const input = target.parentElement.querySelector("input");
  const value = Number(input.value) + Number(target.dataset.step);
  Page.set(input, Math.min(Math.max(value, input.min), input.max));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change] select")) target.form.requestSubmit();
});

// A popover shuts at a tap outside it, or on Escape. What was typed in it stays.
document.addEventListener("click", ({ target }) => {
  for (const popover of document.querySelectorAll(".popover[open]")) {
    if (target.isConnected && !popover.contains(target)) popover.open = false;
  }
});
document.addEventListener("keydown", ({ key }) => {
  const popover = document.querySelector(".popover[open]");
  if (key !== "Escape" || !popover) return;
  popover.open = false;
  popover.querySelector("summary").focus();
});
