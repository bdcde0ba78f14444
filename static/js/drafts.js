// A form with a box marked data-draft is kept in this browser until it is sent. A whisper must come back as one.

const Drafts = {
  key: (form) => `draft-${Page.words.user}-${form.id}-${form.querySelector("[data-draft]").dataset.draft}`,
  holds: (form) => form?.matches("form:has([data-draft])"),

  keep({ target: { form } }) {
    if (!Drafts.holds(form)) return;
    const box = form.querySelector("[data-draft]");
    if (box.value === box.defaultValue) localStorage.removeItem(Drafts.key(form));
    else localStorage.setItem(Drafts.key(form), new URLSearchParams(new FormData(form)));
  },

  restore(form) {
    const draft = new URLSearchParams(localStorage.getItem(Drafts.key(form)) ?? "");
    if (!draft.has("text")) return;
    for (const field of form.querySelectorAll("textarea, select, [type=checkbox]:not([name=rolls])")) {
      if (field.type === "checkbox") field.checked = draft.getAll(field.name).includes(field.value);
      else field.value = draft.get(field.name) ?? "";
    }
    for (const part of [form, ...form.querySelectorAll(":checked")]) part.closest("details")?.setAttribute("open", "");
  },
};

for (const type of ["input", "change"]) addEventListener(type, Drafts.keep);
document.addEventListener("done", ({ target }) => Drafts.holds(target) && localStorage.removeItem(Drafts.key(target)));
document.querySelectorAll("form:has([data-draft])").forEach(Drafts.restore);
