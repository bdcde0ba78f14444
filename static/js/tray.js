// The tray in which a roll is built. An input marked data-opener opens the tray that is its form.

const Tray = {
  get open() {
    return document.querySelector(".tray[data-ui-open]");
  },

  forecast() {
    Tray.open?.querySelector(".odds").dispatchEvent(new Event("forecast"));
  },

  dismissResult() {
    document.getElementById("result")?.replaceChildren();
  },
};

document.addEventListener("change", ({ target }) => {
  const tray = target.form;
  if (!tray?.matches(".tray") || target.matches("input:not([type])")) return;
  if ("opener" in target.dataset) {
    if (!target.checked) return tray.reset();
    if (Tray.open !== tray) Tray.open?.reset();
    Tray.dismissResult();
    tray.dataset.uiOpen = "";
  }
  Requests.clearErrors(tray);
  Tray.forecast();
});

// The odds do not depend on these, and half-typed faces must not stand in their way.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches(".odds")) ctx.request.body.delete("faces");
});

document.addEventListener("reset", ({ target: tray }) => {
  if (!tray.matches(".tray")) return;
  if (tray.contains(document.activeElement)) {
    document.querySelector("[data-opener]:checked")?.focus({ preventScroll: true });
  }
  delete tray.dataset.uiOpen;
  tray.querySelector(".odds").replaceChildren();
  Requests.clearErrors(tray);
});

document.addEventListener("done", ({ target }) => target.matches(".tray") && target.reset());

// Odds for a pool that was refused would be the last pool's.
document.addEventListener("refused", ({ target }) => target.matches(".odds") && target.replaceChildren());

document.addEventListener("redrawn", Tray.forecast);

document.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && Tray.dismissResult());

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  Tray.open?.reset();
  Tray.dismissResult();
});

// Some browsers restore a ticked opener on reload, with its tray shut.
addEventListener("pageshow", () => document.querySelectorAll(".tray").forEach((tray) => tray.reset()));
