// A form with a box marked data-draft is kept in this browser until it is sent. A whisper must come back as one.

const Drafts = {
  key: (form) => `draft-${Page.words.user}-${form.id}-${form.querySelector("[data-draft]").dataset.draft}`,
  holds: (form) => form?.matches("form:has([data-draft])"),
  fields: (form) => [...form.querySelectorAll("textarea, select, [type=checkbox], [name=base]")],
  // A box to tick is known by its value too. One that is offered later keeps its own default.
  slot: (field) => (field.type === "checkbox" ? [`${field.name}=${field.value}`, "checked"] : [field.name, "value"]),

  keep({ target: { form } }) {
    if (!Drafts.holds(form)) return;
    const box = form.querySelector("[data-draft]");
    if (box.value === box.defaultValue) return Drafts.drop(form);
    const kept = Drafts.fields(form).map((field) => [Drafts.slot(field)[0], field[Drafts.slot(field)[1]]]);
    localStorage.setItem(Drafts.key(form), JSON.stringify(Object.fromEntries(kept)));
    form.dataset.uiDraft = "";
  },

  drop(form) {
    localStorage.removeItem(Drafts.key(form));
    delete form.dataset.uiDraft;
    form.dispatchEvent(new Event("cleared", { bubbles: true }));
  },

  restore(form) {
    const draft = JSON.parse(localStorage.getItem(Drafts.key(form)));
    if (!draft) return;
    for (const field of Drafts.fields(form)) {
      const [name, property] = Drafts.slot(field);
      if (name in draft) field[property] = draft[name];
    }
    for (const part of [form, ...form.querySelectorAll(":checked")]) part.closest("details")?.setAttribute("open", "");
    form.dataset.uiDraft = "";
  },
};

for (const type of ["input", "change"]) addEventListener(type, Drafts.keep);
document.addEventListener("done", ({ target }) => Drafts.holds(target) && Drafts.drop(target));
document.querySelectorAll("form:has([data-draft])").forEach(Drafts.restore);
