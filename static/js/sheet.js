// A sheet on a phone: its three views, and news of the table in the two that do not show it.

const Views = {
  scrolls: {},

  get current() {
    return document.body.dataset.view ?? "sheet";
  },

  show(view) {
    if (view === Views.current) return;
    Reading.tell();
    Views.scrolls[Views.current] = scrollY;
    document.body.dataset.view = view;
    for (const button of document.querySelectorAll("#views button")) button.ariaCurrent = button.value === view ? "true" : null;
    if (document.getElementById("views").getClientRects().length) scrollTo(0, view === "table" ? 0 : (Views.scrolls[view] ?? 0));
    if (view !== "sheet") Tray.dismissResult();
    News.gather();
    Reading.tell();
  },
};

const News = {
  SHOWN_MS: 7000,
  MOST: 99,
  badge: document.getElementById("unread"),
  place: document.getElementById("news"),

  gather() {
    if (!News.badge) return;
    const [entries, count] = [Reading.entries(), News.badge.querySelector("b")];
    const fresh = entries.filter(({ dataset }) => +dataset.seq > +News.badge.dataset.head);
    if (fresh.length) News.badge.dataset.head = fresh[0].dataset.seq;
    const news = fresh.filter((entry) => entry.matches(".story") && entry.dataset.actor !== Page.words.user);
    const unread = Reading.inSight ? 0 : Math.min(+count.textContent + news.length, News.MOST);
    count.textContent = unread;
    News.badge.hidden = !unread;
    if (Reading.inSight) News.place.replaceChildren();
    // A request to this character has a banner already.
    else news.filter(({ id }) => !document.getElementById(id.replace("event", "summons"))).slice(0, 2).reverse().forEach(News.show);
  },

  show(entry) {
    const notice = Object.assign(document.createElement("div"), { className: "story" });
    notice.append(...[...entry.querySelectorAll(":scope > .portrait, .by, :scope > .told")].map((part) => part.cloneNode(true)));
    for (const link of notice.querySelectorAll("a")) link.replaceWith(...link.childNodes);
    News.place.append(notice);
    while (News.place.children.length > 2) News.place.firstChild.remove();
    setTimeout(() => notice.remove(), News.SHOWN_MS);
  },
};

document.getElementById("views").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) Views.show(button.value);
});
// A tap puts a notice away, and must not reach whatever it covers.
News.place.addEventListener("click", ({ target }) => target.closest(".story")?.remove());
document.addEventListener("opened", () => Views.show("sheet"));
document.addEventListener("redrawn", News.gather);
if (location.hash === "#feed") Views.show("table");

// What else sticks to the top stands under the calls.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--calls", `${target.offsetHeight}px`);
}).observe(document.getElementById("calls"));

// The choices that an unclear name in the roll box gets.
document.addEventListener("click", ({ target }) => {
  if (!target.dataset.means) return;
  const box = target.form.elements.expression;
  Page.set(box, target.dataset.means);
  box.focus();
});
