// A saved roll opens its tray as it was set, with today's odds.

const SavedRolls = {
  // Gives the field that now holds this value, if the tray has one.
  choose(tray, name, value) {
    const texts = value === true ? ["on", "true"] : [`${value}`];
    // A row is saved by its id, which outlasts a renaming.
    const holds = (field) => texts.includes(field.value) || texts.includes(field.dataset.id);
    const option = [...tray.querySelectorAll("option")].find(
      (each) => (each.dataset.field ?? each.closest("select").name) === name && holds(each),
    );
    if (option) return Object.assign(option, { selected: true });
    const fields = [...tray.elements].filter((field) => field.name === name && field.matches("input"));
    const box = fields.find((field) => field.matches("[type=radio], [type=checkbox]") && holds(field));
    if (box) return Object.assign(box, { checked: true });
    const typed = fields.find((field) => field.matches("[type=number], :not([type])"));
    return typed && Object.assign(typed, { value });
  },

  open(button) {
    const { gone, unable } = button.closest("ul").dataset;
    const tray = document.getElementById(button.dataset.tray);
    if (!tray) return Page.toast(unable);
    const { name, input } = JSON.parse(button.dataset.saved);
    tray.reset();
    Tray.show(tray);
    const chosen = Object.entries({ ...input, label: name }).flatMap(([field, values]) =>
      [values].flat().filter((value) => value !== false && value !== null).map((value) => SavedRolls.choose(tray, field, value)),
    );
    Tray.fill();
    Tray.forecast();
    if (chosen.some((field) => !field)) Page.toast(gone);
    tray.querySelector(".throw .primary").focus({ preventScroll: true });
  },
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-saved]");
  if (button) SavedRolls.open(button);
});
