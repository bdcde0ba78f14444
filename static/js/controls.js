// What controls do that HTML alone does not: disabled buttons, copying, steppers, dependent fields, popovers and sifting.

// A button that a rule forbids stays tappable, so that it can say why.
document.addEventListener(
  "click",
  (event) => {
    const disabled = event.target.closest("[aria-disabled=true]");
    if (!disabled?.title) return;
    event.preventDefault();
    event.stopPropagation();
    Page.toast(disabled.title, "bad", disabled.dataset.rule);
  },
  true,
);

document.addEventListener("click", (event) => {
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

function showDependentFields() {
  for (const fields of document.querySelectorAll("[data-only-if]")) {
    fields.disabled = fields.hidden = !fields.form.querySelector(fields.dataset.onlyIf).checked;
  }
}
addEventListener("pageshow", showDependentFields);
for (const type of ["change", "redrawn"]) document.addEventListener(type, showDependentFields);

// A popover that cannot do without a name is ready for it to be typed.
document.addEventListener(
  "toggle",
  ({ target }) => target.matches(".popover[open]") && target.querySelector("[data-first]")?.focus(),
  true,
);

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

// A search box that sifts a list already on the page. It folds case and «ё» as the server does.
function sift() {
  const fold = (text) => text.normalize("NFKC").toLowerCase().replaceAll("ё", "е");
  for (const box of document.querySelectorAll("[data-sifts]")) {
    const words = fold(box.value).split(/\s+/).filter(Boolean);
    for (const item of document.querySelectorAll(box.dataset.sifts)) {
      item.toggleAttribute("data-ui-sifted", words.some((word) => !fold(item.textContent).includes(word)));
    }
  }
}
document.addEventListener("input", ({ target }) => target.dataset.sifts && sift());
document.addEventListener("redrawn", sift);
// Enter would send the form around the box.
document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.dataset.sifts && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.ticks) return;
  const all = target.dataset.ticks === "all";
  for (const box of target.form.querySelectorAll("[name=characters]:enabled")) {
    if (!all || !box.closest("[data-ui-sifted]")) box.checked = all;
  }
});

// The turn bar is one line, so it follows the marker.
function followTheTurn() {
  const acting = document.querySelector("#turns [aria-current]");
  if (!acting || followTheTurn.last === acting.textContent) return;
  followTheTurn.last = acting.textContent;
  acting.parentElement.scrollLeft = acting.offsetLeft - 40;
}
document.addEventListener("redrawn", followTheTurn);

// It learns from the cards who is out or hidden, so that a Wound need not redraw it.
function markTheTurns() {
  for (const entry of document.querySelectorAll("#turns [data-card]")) {
    const card = document.getElementById(entry.dataset.card);
    entry.toggleAttribute("data-ui-out", Boolean(card?.matches("[data-out]")));
    entry.toggleAttribute("data-ui-hidden", Boolean(card?.matches(".hidden")));
  }
}
document.addEventListener("redrawn", markTheTurns);
markTheTurns();

// Whether the cards show all their stats is this browser's to remember.
function recallTheStats() {
  const box = document.getElementById("all-stats");
  if (box) box.checked = localStorage.getItem(box.id) === "true";
}
document.addEventListener("change", ({ target }) => target.id === "all-stats" && localStorage.setItem(target.id, target.checked));
document.addEventListener("redrawn", recallTheStats);
recallTheStats();

// For a browser, such as an older Safari, that does not fit a text box to its text.
function fitTextBoxes() {
  for (const box of document.querySelectorAll("textarea")) {
    if (!box.value) box.style.height = "";
    else if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 2}px`;
  }
}
if (!CSS.supports("field-sizing", "content")) {
  for (const type of ["input", "redrawn", "click", "toggle"]) addEventListener(type, fitTextBoxes, type === "toggle");
}

// A link may lead to something that is folded.
document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
