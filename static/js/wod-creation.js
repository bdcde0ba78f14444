// World of Darkness: the form that makes a character.

const WodCreation = {
  form: document.querySelector(".wod-creation").closest("form"),
  addedRows: 0,

  show() {
    const { form } = WodCreation;
    const line = form.querySelector("[name$='.line']:checked").value;
    for (const word of form.querySelectorAll("[data-line]")) word.hidden = word.dataset.line !== line;
    for (const row of form.querySelectorAll(".wod-trait.own")) {
      const [name, dots] = row.querySelectorAll("input");
      dots.disabled = !name.value.trim(); // So that a row left blank is dropped.
    }
    for (const group of form.querySelectorAll(".wod-group")) {
      const dots = [...group.querySelectorAll("[type=range]:not([disabled])")];
      group.querySelector("[data-total]").textContent = dots.reduce((sum, row) => sum + row.valueAsNumber, 0);
    }
    form.querySelectorAll("[type=range]").forEach(WodMarks.paint);
  },

  addRow(group) {
    const row = group.querySelector("template").content.firstElementChild.cloneNode(true);
    const key = `row${++WodCreation.addedRows}`;
    for (const input of row.querySelectorAll("input")) input.name = input.name.replace("ROW", key);
    group.querySelector("ul").append(row);
    row.querySelector("input").focus();
    WodCreation.show();
  },
};

WodCreation.form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add-row]")) WodCreation.addRow(target.closest(".wod-group"));
});
WodCreation.form.addEventListener("input", WodCreation.show);
addEventListener("pageshow", WodCreation.show);
