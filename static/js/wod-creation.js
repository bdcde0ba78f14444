// World of Darkness: the form that makes a character.

const WodCreation = {
  form: document.querySelector(".wod-creation").closest("form"),
  budget: document.getElementById("budget"),
  addedRows: 0,

  show() {
    const { form } = WodCreation;
    const line = form.querySelector("[name$='.line']:checked").value;
    for (const word of form.querySelectorAll("[data-line]")) word.hidden = word.dataset.line !== line;
    for (const row of form.querySelectorAll(".wod-trait.own")) {
      const [name, dots] = row.querySelectorAll("input");
      dots.disabled = !name.value.trim(); // So that a row left blank is dropped.
    }
    showDependentFields();
    WodCreation.followVirtues();
    for (const group of form.querySelectorAll(".wod-group[data-part]")) {
      const dots = [...group.querySelectorAll("[type=range]:enabled")];
      group.querySelector("[data-total]").textContent = dots.reduce((sum, row) => sum + row.valueAsNumber, 0);
    }
    form.querySelectorAll("[type=range]").forEach(WodMarks.paint);
    clearTimeout(WodCreation.pause);
    WodCreation.pause = setTimeout(() => WodCreation.budget.dispatchEvent(new Event("appraise")), 250);
  },

  // By the rules, Humanity and Willpower start from the Virtues. One that was moved stays.
  followVirtues() {
    const field = (name) => WodCreation.form.querySelector(`[name='start.${name}']:enabled`);
    const dots = (virtue) => field(`pools.${virtue}.dots`)?.valueAsNumber;
    const free = { "pools.humanity.dots": dots("conscience") + dots("self_control"), willpower: dots("courage") };
    for (const [name, value] of Object.entries(free)) {
      const range = field(name);
      if (!range || range.value !== (range.followed ?? range.defaultValue)) continue;
      range.value = value || range.defaultValue;
      range.followed = range.value;
    }
  },

  // Beside each group's total, the total that its free dots would make.
  showFree() {
    for (const group of WodCreation.form.querySelectorAll(".wod-group[data-part]")) {
      const line = WodCreation.budget.querySelector(`[data-part="${group.dataset.part}"]`);
      const firstDots = ["physical", "social", "mental", "virtues"].includes(group.dataset.part) ? 3 : 0;
      group.querySelector("[data-free]").textContent = +line?.dataset.free ? ` / ${+line.dataset.free + firstDots}` : "";
    }
  },

  addRow(group) {
    const row = group.querySelector("template").content.firstElementChild.cloneNode(true);
    const key = `row${++WodCreation.addedRows}`;
    for (const input of row.querySelectorAll("[name]")) input.name = input.name.replace("ROW", key);
    group.querySelector("[data-rows]").append(row);
    row.querySelector("input").focus();
    WodCreation.show();
  },
};

WodCreation.form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) WodCreation.addRow(target.closest(".wod-group"));
  if (target.matches("[data-drop-row]")) target.closest("li").remove();
});
WodCreation.form.addEventListener("input", WodCreation.show);
new MutationObserver(WodCreation.showFree).observe(WodCreation.budget, { childList: true });
addEventListener("pageshow", WodCreation.show);
