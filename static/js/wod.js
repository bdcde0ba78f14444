// World of Darkness: dots set by tapping, pools of several traits, and the form that makes a character.

const Wod = {
  rows: 0,

  // Dots are drawn over a range input, which holds the value and serves the keyboard.
  paint(range) {
    range.parentElement.querySelectorAll("i").forEach((mark, place) => {
      mark.classList.toggle("on", place < range.valueAsNumber);
    });
  },

  picked: () => [...document.querySelectorAll("[form=tray-roll][name=traits]:checked")],

  // A pool is either typed or made of traits. The other half is kept out of the request.
  showPool() {
    const typed = document.getElementById("typed-pool");
    if (!typed) return;
    const traits = document.getElementById("trait-pool");
    typed.hidden = typed.disabled = Wod.picked().length > 0;
    traits.hidden = traits.disabled = !typed.hidden;
  },

  showCreation() {
    const form = document.querySelector(".wod-making")?.closest("form");
    if (!form) return;
    const line = form.querySelector("[name$='.line']:checked").value;
    for (const word of form.querySelectorAll("[data-line]")) word.hidden = word.dataset.line !== line;
    for (const row of form.querySelectorAll(".wod-trait.own")) {
      const [name, dots] = row.querySelectorAll("input");
      dots.disabled = !name.value.trim(); // So that a row left blank is dropped.
    }
    for (const group of form.querySelectorAll("[data-totalled]")) {
      const dots = [...group.querySelectorAll("[type=range]:not([disabled])")];
      group.querySelector("[data-total]").textContent = dots.reduce((sum, row) => sum + row.valueAsNumber, 0);
    }
    form.querySelectorAll("[type=range]").forEach(Wod.paint);
  },
};

document.addEventListener("click", ({ target }) => {
  const range = target.matches(".marks-of > i") && target.parentElement.querySelector("input");
  if (!range) return;
  const place = [...target.parentElement.children].indexOf(target) + 1;
  if (place > range.max) return Page.toast(range.dataset.beyond);
  Page.set(range, place === range.valueAsNumber ? place - 1 : place);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".wod-group [data-add-row]")) {
    const row = target.previousElementSibling.content.firstElementChild.cloneNode(true);
    Wod.rows += 1;
    for (const input of row.querySelectorAll("input")) input.name = input.name.replace("ROW", `row${Wod.rows}`);
    target.parentElement.querySelector("ul").append(row);
    row.querySelector("input").focus();
    Wod.showCreation();
  }
});

document.addEventListener("click", (event) => {
  const chips = event.target.matches("input") && event.target.closest("[data-at-least-one]");
  if (!chips || chips.querySelector(":checked")) return;
  event.preventDefault();
  Page.toast(chips.dataset.atLeastOne);
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(".marks-of > input")) Wod.paint(target);
  Wod.showCreation();
});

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
    if (target.name === "traits" && !target.checked && Wod.picked().length) {
      event.stopPropagation();
      Tray.fill();
      Requests.clearErrors(target.form);
      Tray.forecast();
    }
  },
  true,
);

// However the tray was filled, the odds are asked for next.
document.addEventListener("forecast", Wod.showPool, true);

document.addEventListener("done", ({ target: form, detail: sent }) => {
  if (form.id === "spend-form") form.closest("details").open = false;
  if (!form.matches("[data-save]")) return;
  const range = form.querySelector(".marks-of > input");
  if (range) range.defaultValue = sent.get(range.name);
});

// Dots that were refused go back to what the sheet holds.
document.addEventListener("refused", ({ target: form, detail: problem }) => {
  const range = form.matches("[data-save]") && form.querySelector(".marks-of > input");
  if (!range || problem.unanswered) return;
  Page.toast(form.querySelector(".error").textContent);
  Requests.clearErrors(form);
  delete form.dataset.uiDirty;
  form.reset();
  Wod.paint(range);
});

addEventListener("pageshow", Wod.showCreation);
