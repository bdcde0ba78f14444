// The tray in which a roll is built. An input marked data-opener opens the tray that is its form.

const Tray = {
  get open() {
    return document.querySelector(".tray[data-ui-open]");
  },

  forecast() {
    Tray.open?.querySelector(".odds").dispatchEvent(new Event("forecast"));
    // Afterwards: a system's script may set the tray's fields on hearing that.
    Tray.forecastOn = Tray.basis();
  },

  // All that the open tray's odds rest on.
  basis() {
    const tray = Tray.open;
    if (!tray) return null;
    return JSON.stringify([
      [...new FormData(tray)].filter(([name]) => !["label", "faces"].includes(name)),
      document.getElementById("odds-basis")?.dataset.digest,
      tray.querySelector("[data-follows]") && document.getElementById("last-roll")?.dataset.basis,
      Tray.summons && [Tray.summons.id, document.querySelector(`[data-summons="${Tray.summons.id}"]`)?.dataset.asked],
    ]);
  },

  show(tray) {
    if (Tray.open !== tray) Tray.open?.reset();
    Tray.dismissResult();
    tray.dataset.uiOpen = "";
    tray.dispatchEvent(new Event("opened", { bubbles: true }));
  },

  // The trait or the request that opened the tray stays in sight, with room for the odds that are yet to come.
  uncover(opener, most = Infinity) {
    const covered = Math.min(opener.getBoundingClientRect().bottom + 76 - Tray.open.getBoundingClientRect().top, most);
    const still = matchMedia("(prefers-reduced-motion)").matches;
    if (covered > 0) scrollBy({ top: covered, behavior: still ? "instant" : "smooth" });
  },

  // Opens the tray of a roll that is waited for, filled in as it was asked.
  answer(summons) {
    const asked = Tray.askedBy(summons);
    if (!asked.tray) return Page.toast(summons.dataset.unable);
    asked.tray.reset();
    Tray.show(asked.tray);
    Tray.summons = asked;
    Tray.fill();
    Tray.forecast();
    // The banner sticks to the top, so scrolling further would not lift it.
    Tray.uncover(summons.closest(".summons"), summons.closest("#calls").getBoundingClientRect().top);
  },

  askedBy: ({ dataset }) => ({
    id: dataset.summons,
    tray: document.getElementById(dataset.tray),
    secret: "secret" in dataset,
    ...JSON.parse(dataset.asked),
  }),

  // Whether a request names this choice. The server marks one that it names by another word.
  names({ id, input }, field) {
    const values = [input[field.name]].flat().map((value) => (value === true ? "on" : `${value}`));
    return values.includes(field.value === "true" ? "on" : field.value) || Boolean(field.dataset.askedIn?.includes(id));
  },

  // Tapping what a request names answers it. A secret one is taken up even with other traits beside its own.
  adopt() {
    const tray = Tray.open;
    if (!tray || Tray.summons) return;
    const openers = [...tray.elements].filter((field) => "opener" in field.dataset && field.name);
    const picked = openers.filter((field) => field.checked);
    const fitting = [...document.querySelectorAll(`[data-summons][data-tray="${tray.id}"]`)].map(Tray.askedBy).filter((asked) => {
      if (!openers.some((field) => field.name in asked.input)) return true;
      const named = picked.filter((field) => Tray.names(asked, field)).length;
      return named > 0 && (asked.secret || named === picked.length);
    });
    Tray.summons = fitting.find((asked) => asked.secret) ?? fitting[0];
  },

  // The server puts these values in whatever the tray sends. Here they are only made plain.
  fill() {
    Tray.adopt();
    if (!Tray.summons) return;
    const { tray, input, hidden } = Tray.summons;
    for (const field of tray.elements) {
      const box = field.closest("label") ?? field;
      if (hidden.includes(field.name)) {
        box.dataset.uiWithheld = "";
        field.readOnly = true; // Or the browser would refuse the roll over a field that nobody can see.
      }
      if (!(field.name in input)) continue;
      if (field.matches("[type=radio], [type=checkbox]")) {
        field.checked = Tray.names(Tray.summons, field);
      } else {
        field.value = [input[field.name]].flat()[0];
      }
      box.dataset.uiAsked = "";
    }
    const visibility = tray.elements.visibility;
    if (visibility?.value === "table") visibility.value = Tray.summons.visibility;
  },

  // A request that has been answered or withdrawn closes its tray, before that asks for its odds again.
  closeSpent() {
    if (Tray.summons && !document.querySelector(`[data-summons="${Tray.summons.id}"]`)) Tray.summons.tray.reset();
  },

  // A roll that is newly waited for opens its tray, unless that would get in the way of something.
  greet() {
    const fresh = document.querySelector("[data-summons]:not([data-ui-greeted])");
    if (!fresh) return;
    fresh.dataset.uiGreeted = "";
    const busy = Tray.open || document.activeElement.matches("textarea, input:not([type])") || document.querySelector("#editing:checked");
    if (!busy && "pops" in fresh.dataset && Tray.askedBy(fresh).tray) Tray.answer(fresh);
  },

  dismissResult() {
    document.getElementById("result")?.replaceChildren();
  },

  // A result is drawn only once, so it takes the log to tell that someone has undone its roll.
  dismissUndone() {
    const shown = document.querySelector("#result [data-events]")?.dataset.events.split(" ") ?? [];
    if (shown.some((id) => document.querySelector(`#event-${id}.undone, [data-undoes="${id}"]`))) Tray.dismissResult();
  },
};

document.addEventListener("change", ({ target }) => {
  const tray = target.form;
  if (!tray?.matches(".tray") || target.matches("input:not([type]), [type=number]")) return;
  if ("opener" in target.dataset) {
    if (!target.checked) return tray.reset();
    Tray.show(tray);
    Tray.uncover(target);
  }
  Tray.fill();
  Requests.clearErrors(tray);
  Tray.forecast();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches(".tray [type=number]") && target.validity.valid) Tray.forecast();
});

// On a phone, an opened fold would lie behind the Roll button.
document.addEventListener(
  "toggle",
  ({ target }) => target.matches(".tray details[open]") && target.scrollIntoView({ block: "nearest" }),
  true,
);

// The odds do not depend on these, and half-typed faces must not stand in their way.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.matches(".odds")) ctx.request.body.delete("faces");
  if (Tray.summons?.tray.contains(ctx.sourceElement)) ctx.request.body.set("request", Tray.summons.id);
});

document.addEventListener("reset", ({ target: tray }) => {
  if (!tray.matches(".tray")) return;
  if (tray.contains(document.activeElement)) {
    document.querySelector("[data-opener]:checked")?.focus({ preventScroll: true });
  }
  delete tray.dataset.uiOpen;
  if (Tray.summons?.tray === tray) {
    Tray.summons = null;
    for (const box of document.querySelectorAll("[data-ui-asked], [data-ui-withheld]")) {
      delete box.dataset.uiAsked;
      delete box.dataset.uiWithheld;
    }
    for (const field of tray.elements) if (field.readOnly) field.readOnly = false;
  }
  tray.querySelector(".odds").replaceChildren();
  Requests.clearErrors(tray);
});

document.addEventListener("done", ({ target }) => {
  if (target.matches(".tray, #free-roll")) Tray.open?.reset();
  if (target.matches("#result .undo")) Tray.dismissResult();
});

// Odds for a pool that was refused would be the last pool's.
document.addEventListener("refused", ({ target, detail }) => {
  if (!target.matches(".odds")) return;
  target.replaceChildren();
  if (detail.unanswered) Tray.forecastOn = null; // Ask again once the page is back in touch.
});

document.addEventListener("redrawn", () => {
  Tray.dismissUndone();
  Tray.closeSpent();
  Tray.fill();
  if (Tray.basis() !== Tray.forecastOn) Tray.forecast();
  Tray.greet();
});

document.addEventListener("click", ({ target }) => target.matches("[data-summons]") && Tray.answer(target));

document.addEventListener("click", ({ target }) => target.closest("[data-dismiss]") && Tray.dismissResult());

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  Tray.open?.reset();
  Tray.dismissResult();
});

// Some browsers restore a ticked opener on reload, with its tray shut.
addEventListener("pageshow", () => document.querySelectorAll(".tray").forEach((tray) => tray.reset()));
