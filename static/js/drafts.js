// A form with a box marked data-draft is kept in this browser until it is sent. A whisper must come back as one.
// The mark names the campaign and the session, so that one table's words never turn up at another.

const Drafts = {
  key: (form) => `draft-${Page.words.user}-${form.id}-${form.querySelector("[data-draft]").dataset.draft}`,
  all: () => document.querySelectorAll("form:has([data-draft])"),
  holds: (form) => form?.matches("form:has([data-draft])"),
  fields: (form) => [...form.querySelectorAll("textarea, select, [type=checkbox], [name=base]")],
  // A box to tick is known by its value too. One that is offered later keeps its own default.
  slot: (field) => (field.type === "checkbox" ? [`${field.name}=${field.value}`, "checked"] : [field.name, "value"]),

  keep({ target: { form } }) {
    if (!Drafts.holds(form)) return;
    const box = form.querySelector("[data-draft]");
    if (box.value === box.defaultValue) return Drafts.drop(form);
    const kept = Drafts.fields(form).map((field) => [Drafts.slot(field)[0], field[Drafts.slot(field)[1]]]);
    localStorage.removeItem(form.draftKey);
    localStorage.setItem((form.draftKey = Drafts.key(form)), JSON.stringify(Object.fromEntries(kept)));
    form.dataset.uiDraft = "";
  },

  drop(form) {
    localStorage.removeItem(form.draftKey);
    delete form.dataset.uiDraft;
    form.dispatchEvent(new Event("cleared", { bubbles: true }));
  },

  // The box outside any session is heir to those of the sessions that have ended.
  inherited(form) {
    const unfinished = form.querySelector("[data-unfinished]")?.dataset.unfinished.split(" ");
    const own = Drafts.key(form);
    const ended = (key) => key.startsWith(own) && !unfinished.includes(key.slice(own.length));
    return unfinished && Object.keys(localStorage).find(ended);
  },

  // A redrawing may bring a new form, or turn this one to another session with its text.
  follow(form) {
    if (form.draftKey === Drafts.key(form)) return;
    if ("uiDraft" in form.dataset) Drafts.keep({ target: { form } });
    else Drafts.restore(form);
  },

  restore(form) {
    const own = Drafts.key(form);
    form.draftKey = own in localStorage ? own : (Drafts.inherited(form) ?? own);
    const draft = JSON.parse(localStorage.getItem(form.draftKey));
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
// On Back the browser would fill the box by itself, though the page may by then show another session.
addEventListener("pagehide", () => document.querySelectorAll("[data-draft]").forEach((box) => (box.value = box.defaultValue)));
addEventListener("pageshow", () => Drafts.all().forEach(Drafts.restore));
document.addEventListener("redrawn", () => Drafts.all().forEach(Drafts.follow));
Drafts.all().forEach(Drafts.restore);
