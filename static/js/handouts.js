// A page in a dialog over the screen: one that the GM has shown, or has pinned to the dashboard.

const Handouts = {
  campaign: document.getElementById("mark-read")?.dataset.campaign,
  met: new Set(),
  waiting: [],

  async open(url, query = "") {
    if (!Handouts.dialog) {
      Handouts.dialog = document.body.appendChild(Object.assign(document.createElement("dialog"), { id: "handout" }));
      Handouts.dialog.setAttribute("aria-labelledby", "handout-title");
      Handouts.dialog.addEventListener("close", () => setTimeout(Handouts.next));
      Handouts.dialog.addEventListener("done", ({ target }) => "closes" in target.dataset && Handouts.dialog.close());
    }
    Handouts.busy = true;
    const response = await fetch(`${url}handout/${query}`).catch(() => null);
    Handouts.busy = false;
    if (!response?.ok || response.redirected) return Page.toast(Page.words.failed);
    Handouts.dialog.innerHTML = await response.text();
    htmx.process(Handouts.dialog);
    Handouts.dialog.showModal();
  },

  next() {
    if (Handouts.busy || Handouts.dialog?.open) return;
    const item = Handouts.waiting.find(({ id }) => !Handouts.met.has(id));
    if (!item) return;
    Handouts.met.add(item.id);
    if (item.url !== location.pathname) Handouts.open(item.url);
  },
};

document.addEventListener("waiting", ({ detail }) => {
  Handouts.waiting = detail.filter(({ kind, campaign }) => kind === "page" && campaign === Handouts.campaign);
  Handouts.next();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-handout]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  link.closest("details").open = false;
  Handouts.open(link.pathname, link.dataset.handout);
});
