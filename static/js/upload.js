// Forms marked data-upload send their file as soon as it is chosen.

const Upload = {
  last: new Map(),

  // Only the very same file may repeat the key of an upload that got no answer.
  chosen(form) {
    const [file] = form.elements.file.files;
    const which = `${file.name} ${file.size} ${file.lastModified}`;
    const action = form.getAttribute("hx-post");
    if (Upload.last.get(action) !== which) {
      for (const what of Requests.unanswered.keys()) {
        if (what.startsWith(`${action}?`)) Requests.unanswered.delete(what);
      }
    }
    Upload.last.set(action, which);
  },
};

document.addEventListener("htmx:config:request", (event) => {
  const form = event.detail.ctx.sourceElement;
  if (!form.matches("[data-upload]")) return;
  if (form.elements.file.files.length) Upload.chosen(form);
  else event.preventDefault();
});

// Choosing the same file again, once it is mended, must count as a change.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches("[data-upload]")) ctx.sourceElement.reset();
});
