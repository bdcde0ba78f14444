// Forms marked data-save save themselves. Their one text field goes with the `base` it started from.

const Saving = {
  PAUSE_MS: 1200,

  textOf: (form) => form.querySelector("textarea, input:not([type]), [type=number]"),

  // Read afresh at the moment of sending: a save may have waited in line behind another.
  prepare(form, request) {
    if (!("uiDirty" in form.dataset)) return false;
    request.body = new URLSearchParams(new FormData(form));
    return true;
  },

  save(form) {
    clearTimeout(form.pause);
    if ("uiDirty" in form.dataset && !form.querySelector(".conflict")) {
      form.dispatchEvent(new Event("submit", { cancelable: true }));
    }
  },

  saveAll() {
    document.querySelectorAll("[data-ui-dirty]").forEach(Saving.save);
  },

  // A live update must not touch a form that holds something the server does not have.
  held(form) {
    const typing = document.activeElement === Saving.textOf(form);
    return typing || "uiDirty" in form.dataset;
  },
};

document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form?.matches("[data-save]")) return;
  form.noValidate = true; // The server explains at the field, without seizing the focus.
  form.dataset.uiDirty = "";
  delete form.dataset.uiSaved;
  clearTimeout(form.pause);
  if (target.value.trim() || !target.required) {
    form.pause = setTimeout(Saving.save, Saving.PAUSE_MS, form);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-save]")) Saving.save(target.form);
});

document.addEventListener("done", ({ target: form, detail: sent }) => {
  if (!form.matches("[data-save]")) return;
  const unchanged = `${new URLSearchParams(new FormData(form))}` === `${sent}`;
  const text = Saving.textOf(form);
  if (form.elements.base) form.elements.base.value = sent.get(text.name);
  if (!unchanged) return;
  // What was saved is what a reset returns to.
  if (text) text.defaultValue = text.value;
  for (const option of form.querySelectorAll("option")) option.defaultSelected = option.selected;
  for (const radio of form.querySelectorAll("[type=radio]")) radio.defaultChecked = radio.checked;
  delete form.dataset.uiDirty;
  form.dataset.uiSaved = Page.words.saved;
  setTimeout(() => delete form.dataset.uiSaved, 2500);
});

document.addEventListener("refused", ({ target: form, detail: problem }) => {
  if (problem.unanswered && form.matches("[data-save]")) form.pause = setTimeout(Saving.save, 4000, form);
  if (problem.code !== "stale_edit" || !form.elements?.base) return;
  const conflict = document.getElementById("conflict").content.firstElementChild.cloneNode(true);
  conflict.querySelector("blockquote").textContent = problem.current;
  form.append(conflict);
});

document.addEventListener("click", ({ target }) => {
  const { keep } = target.dataset;
  if (!keep) return;
  const form = target.form;
  const theirs = form.querySelector("blockquote").textContent;
  Requests.clearErrors(form);
  form.elements.base.value = theirs;
  if (keep === "mine") return form.matches("[data-save]") ? Saving.save(form) : form.requestSubmit();
  const text = Saving.textOf(form);
  text.value = text.defaultValue = theirs;
  delete form.dataset.uiDirty;
  text.dispatchEvent(new Event("change", { bubbles: true }));
});

document.addEventListener("visibilitychange", () => document.hidden && Saving.saveAll());

addEventListener("beforeunload", (event) => {
  if (!document.querySelector("[data-ui-dirty]")) return;
  Saving.saveAll();
  event.preventDefault();
});

// Following a link right after typing waits for the save, rather than asking about it.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || "handout" in link.dataset || event.ctrlKey || event.metaKey || !document.querySelector("[data-ui-dirty]")) return;
  event.preventDefault();
  Saving.saveAll();
  do await new Promise((resume) => setTimeout(resume, 30));
  while (document.querySelector("[data-ui-dirty][data-ui-busy]"));
  location.href = link.href;
});
