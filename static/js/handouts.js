// A page in a dialog over the screen: one that the GM has shown, or has pinned to the dashboard.

const Handouts = {
  TYPING_MS: 2500,
  campaign: document.getElementById("mark-read")?.dataset.campaign,
  met: new Set(),
  waiting: [],
  typed: -Infinity,

  async open(url, query = "") {
    Handouts.busy = true;
    const response = await fetch(`${url}handout/${query}`).catch(() => null);
    const html = response?.ok && !response.redirected && (await response.text());
    Handouts.busy = false;
    if (!html) return Page.toast(Page.words.failed);
    const dialog = (Handouts.dialog ??= Handouts.make());
    dialog.innerHTML = html;
    htmx.process(dialog);
    if (!dialog.open) dialog.showModal();
  },

  make() {
    const dialog = Object.assign(document.createElement("dialog"), { id: "handout" });
    dialog.setAttribute("aria-labelledby", "handout-title");
    dialog.addEventListener("close", () => (Handouts.seen(), Handouts.next()));
    dialog.addEventListener("click", ({ target }) => target.closest("a:not([target])") && Handouts.seen());
    dialog.addEventListener("done", ({ target }) => "closes" in target.dataset && dialog.close());
    return document.body.appendChild(dialog);
  },

  seen() {
    const request = { method: "POST", headers: { "X-CSRFToken": Requests.csrfToken() }, keepalive: true };
    if (Handouts.shown) fetch(document.getElementById("handout-seen").getAttribute("hx-post"), request).catch(() => {});
    Handouts.shown = null;
  },

  next() {
    const item = Handouts.waiting.find(({ id }) => !Handouts.met.has(id));
    // One that is shown again takes the place of its earlier self.
    if (!item || Handouts.busy || (Handouts.dialog?.open && item.url !== Handouts.shown)) return;
    const pause = Handouts.typed + Handouts.TYPING_MS - performance.now();
    if (pause > 0) return void setTimeout(Handouts.next, pause);
    Handouts.met.add(item.id);
    if (item.url !== location.pathname) Handouts.open((Handouts.shown = item.url));
  },
};

document.addEventListener("input", () => (Handouts.typed = performance.now()));

document.addEventListener("waiting", ({ detail }) => {
  Handouts.waiting = detail.filter(({ kind, campaign }) => kind === "page" && campaign === Handouts.campaign);
  // The GM has taken it back, or it has been put away in another tab.
  if (Handouts.shown && !Handouts.waiting.some(({ url }) => url === Handouts.shown)) {
    Handouts.shown = null;
    Handouts.dialog?.close();
  }
  Handouts.next();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-handout]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  link.closest("details").open = false;
  Handouts.open(link.pathname, link.dataset.handout);
});
