// Every request that a page makes: sent once, and answered at the field when it is refused.

const Requests = {
  // The key of a request that got no answer. Trying again with it cannot do the thing twice.
  unanswered: new Map(),
  lastTap: { time: -Infinity },

  newKey: () => crypto.getRandomValues(new Uint32Array(4)).join("-"),

  csrfToken: () => document.cookie.match(/(?:^|; )shirma_csrf=([^;]*)/)?.[1] ?? "",

  clearErrors(form) {
    for (const error of form.querySelectorAll("[data-ui-error]")) error.remove();
    for (const field of form.querySelectorAll("[aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
  },

  // Odds that have come show that their last refusal is over. That of a roll may still hold.
  clearOddsError(form) {
    if (!form?.querySelector("[data-ui-error=odds]")) return;
    Requests.clearErrors(form);
    form.dispatchEvent(new Event("cleared", { bubbles: true }));
  },

  showErrors(source, problem) {
    const form = source.closest("form");
    if (!form) return Page.toast(Object.values(problem.errors ?? {})[0]?.[0] ?? problem.detail, "bad", problem.rule);
    Requests.clearErrors(form);
    const errors = Object.entries(problem.errors ?? {});
    for (const [name, messages] of errors.length ? errors : [["", [problem.detail]]]) {
      const field = [...form.elements].find((e) => e.name === name && name && e.type !== "hidden");
      // What opens a tray is on the sheet, where "Fill in this field" would not point.
      const unchosen = field?.matches("[data-opener]") && ![...form.elements].some((e) => e.matches("[data-opener]:checked"));
      const note = Object.assign(document.createElement("p"), {
        id: `error-${Requests.newKey()}`,
        className: "error",
        textContent: unchosen ? Page.words.unchosen : messages.join(" "),
      });
      note.append(...Page.citation(problem.rule));
      note.dataset.uiError = source.matches(".odds") ? "odds" : "";
      note.setAttribute("role", "alert");
      if (field && form.contains(field)) {
        field.setAttribute("aria-invalid", "true");
        field.setAttribute("aria-describedby", note.id);
        field.closest("details")?.setAttribute("open", "");
        (field.closest(".choices, .chips, label") ?? field.parentElement).append(note);
      } else {
        const end = form.querySelector(":scope > .throw, :scope > .primary");
        form.insertBefore(note, end);
      }
    }
    // A field that saves itself has been left on purpose; taking the focus back would trap it.
    if (!form.matches("[data-save]") && (source === form || source.matches(".save-roll"))) {
      form.querySelector("[aria-invalid]")?.focus();
      form.querySelector(".error").scrollIntoView({ block: "nearest" });
    }
    if ("position" in problem) form.querySelector("[aria-invalid]")?.setSelectionRange(problem.position, problem.position + 1);
  },

  fail(source, problem, request) {
    const refusing = new CustomEvent("refusing", { bubbles: true, cancelable: true, detail: { problem, request } });
    if (!source.dispatchEvent(refusing)) return;
    // What is asked beside a half-filled form must not complain of it.
    if (!source.matches("[data-quietly]")) Requests.showErrors(source, problem);
    source.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: problem }));
  },
};

// The second tap of a double tap is dropped, whatever the first has put under the finger.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // From the keyboard.
    const { time, x, y } = Requests.lastTap;
    if (event.timeStamp - time < 350 && Math.hypot(event.clientX - x, event.clientY - y) < 24) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.target.closest("button[hx-post]:not([data-repeats]), form[hx-post] button:not([type])")) {
      Requests.lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  },
  true,
);

// A field that is folded away cannot show the browser's own complaint.
document.addEventListener("invalid", (e) => e.target.closest("details")?.setAttribute("open", ""), true);

document.addEventListener("input", ({ target }) => target.form && Requests.clearErrors(target.form));

document.addEventListener("htmx:config:request", (event) => {
  const source = event.detail.ctx.sourceElement;
  const repeatable = source.matches("[data-save], [data-repeats], .odds");
  if (!repeatable && "uiBusy" in source.dataset) event.preventDefault();
  // The field has no zone, and only the browser knows the viewer's.
  for (const { name, value } of source.querySelectorAll("[type=datetime-local]")) {
    if (value) event.detail.ctx.request.body.set(name, new Date(value).toISOString());
  }
  if (source.querySelector("[data-zone]")) event.detail.ctx.request.body.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
});

document.addEventListener("htmx:before:request", (event) => {
  const { ctx } = event.detail;
  const { request, sourceElement: source } = ctx;
  if (source.matches("[data-save]") && !Saving.prepare(source, request)) {
    return event.preventDefault();
  }
  source.dataset.uiBusy = "";
  ctx.what = `${request.action}?${request.body}`;
  request.headers["X-CSRFToken"] = Requests.csrfToken();
  request.headers["Idempotency-Key"] = Requests.unanswered.get(ctx.what) ?? Requests.newKey();
  Requests.unanswered.set(ctx.what, request.headers["Idempotency-Key"]);
});

document.addEventListener("htmx:after:request", (event) => {
  const { response, text, sourceElement: source, what, hx, request } = event.detail.ctx;
  if (response.status < 500) Requests.unanswered.delete(what);
  if (response.status >= 400) {
    event.preventDefault();
    const json = response.headers.get("Content-Type")?.includes("json");
    return Requests.fail(source, json ? JSON.parse(text) : { detail: Page.words.failed }, request);
  }
  if (hx.redirect) return void (event.detail.ctx.leaving = true);
  if (source.matches(".odds")) return Requests.clearOddsError(source.closest("form"));
  if (source.matches("form")) Requests.clearErrors(source);
  if (source.matches("button")) document.getElementById("toast").replaceChildren(); // An earlier refusal is over.
  if (source.matches("[data-reset]")) source.reset();
  if (source.matches("[data-shuts]")) source.closest("details")?.removeAttribute("open");
  if (source.matches("[data-reloads]")) location.reload();
  if (source.dataset.done) Page.toast(source.dataset.done, "good");
  source.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: request.body }));
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx) Requests.fail(ctx.sourceElement, { detail: Page.words.failed, unanswered: true });
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.leaving) delete ctx.sourceElement.dataset.uiBusy;
});

// Coming back by the Back button finds the page as it was left, mid-request.
addEventListener("pageshow", () => {
  for (const busy of document.querySelectorAll("[data-ui-busy]")) delete busy.dataset.uiBusy;
});
