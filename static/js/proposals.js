// A change that needs the GM's approval is shown with its price, proposed, and then drawn as pending.

const Proposals = {
  dialog: document.getElementById("offer"),

  offer(action, input, source) {
    if (Proposals.dialog.open) return;
    Object.assign(Proposals, { action, input: [...input], source });
    document.getElementById("preview-proposal")?.dispatchEvent(new Event("ask"));
  },

  mark() {
    const waiting = new Map([...document.querySelectorAll("[data-proposed]")].map(({ dataset }) => [dataset.proposed, dataset]));
    if (!waiting.size && !document.querySelector("[data-ui-to]")) return;
    for (const { dataset } of document.querySelectorAll("[data-build]")) {
      const change = waiting.get(dataset.build);
      if (change) Object.assign(dataset, { uiFrom: change.from, uiTo: change.to });
      else for (const name of ["uiFrom", "uiTo"]) delete dataset[name];
    }
    document.dispatchEvent(new Event("proposals"));
  },
};

document.addEventListener("refusing", (event) => {
  const { problem, request } = event.detail;
  const source = event.target;
  const action = request?.action.match(/\/do\/(\w+\.\w+)\//)?.[1];
  if (problem.code !== "needs_approval" || !action) return;
  event.preventDefault();
  if (source.matches("[data-save]")) {
    if (!source.finished) return;
    delete source.dataset.uiDirty;
    source.reset();
    source.dispatchEvent(new Event("kept", { bubbles: true }));
  }
  Proposals.offer(action, request.body, source);
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.propose) Proposals.offer(target.dataset.propose, new URLSearchParams(target.dataset.input), target);
  if (target.matches("#offer [data-closes]")) Proposals.dialog.close();
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (document.getElementById("buying")?.checked) ctx.request.headers["Shirma-Buying"] = "1";
  if (!ctx.sourceElement.matches("#preview-proposal, #propose")) return;
  ctx.request.body.set("action", Proposals.action);
  for (const [name, value] of Proposals.input) ctx.request.body.append(`input.${name}`, value);
});

new MutationObserver(() => Proposals.dialog.open || Proposals.dialog.showModal()).observe(Proposals.dialog, { childList: true });

document.addEventListener("done", ({ target }) => {
  if (target.id !== "propose") return;
  Proposals.dialog.close();
  if (Proposals.source.matches("[data-reset]")) Proposals.source.reset();
});

document.addEventListener("redrawn", Proposals.mark);
Proposals.mark();

// A reload must not turn a purchase into a free edit.
document.addEventListener("change", ({ target }) => target.id === "buying" && localStorage.setItem(`buying-${location.pathname}`, target.checked));
if (localStorage.getItem(`buying-${location.pathname}`) === "true") Object.assign(document.getElementById("buying") ?? {}, { checked: true });
