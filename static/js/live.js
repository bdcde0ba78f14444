// Keeps #live in step with the server. A connection begins with the whole of it, so nothing is missed.

const Live = {
  SILENCE_MS: 40000,
  root: document.getElementById("live"),
  flowing: false,
  failures: 0,

  // What the page has chosen, and its stream must keep to.
  query: () => document.querySelector("[data-query]")?.dataset.query,

  // Among several sessions a reload must keep to it too, since what was typed comes back.
  keepAddress() {
    const asked = new URLSearchParams(location.search);
    const several = document.querySelector("[data-among-several]");
    if (asked.get("session") || location.search === `?${Live.query()}`) return;
    if (several || asked.has("shown")) Page.readdress(several ? `?${Live.query()}` : "");
  },

  url(mode) {
    const url = new URL(location.href);
    for (const pair of new URLSearchParams(Live.query())) url.searchParams.set(...pair);
    url.searchParams.set("live", mode);
    return url;
  },

  // A form that has something of the user's, which a drawing must leave alone.
  holds: (form) => (form.matches("[data-save]") ? Saving.held(form) : form.querySelector("[data-ui-error], [data-ui-draft] [name=base]")),

  async draw(pieces) {
    const { draft, fill } = Pieces.parse(pieces);
    draft.id = Live.root.id;
    const asServed = Pieces.served && Pieces.served === draft.innerHTML.trim() && ![...document.forms].some(Live.holds);
    Pieces.served = null;
    const steps = asServed ? [] : (!Live.undrawn && Live.draft && Live.differing(Live.draft, draft)) || [() => Live.morph(draft)];
    fill();
    Object.assign(Live, { undrawn: null, pieces, draft });
    await Promise.all(steps.map((step) => step()));
    Live.root.dispatchEvent(new Event("redrawn", { bubbles: true }));
    Live.keepAddress();
    if (Live.flowing && Live.query() !== Live.queried) Live.connect();
  },

  // Steps that mend the innermost elements with an id that differ. Null if that takes one further out.
  differing(old, now) {
    if (old.isEqualNode(now)) return [];
    const shown = now instanceof HTMLElement && now.id && now.id === old.id && now.tagName === old.tagName && document.getElementById(now.id);
    if (now.matches?.("[hx-morph-skip]")) return null;
    if (!old.cloneNode().isEqualNode(now.cloneNode()) || now.matches("form")) return shown ? [() => Live.morph(now, "outer")] : null;
    const shifted = now.matches("ol[id]") && Live.shifted(old, now);
    if (shifted) return shifted;
    const paired = old.childNodes.length === now.childNodes.length;
    const inner = paired ? [...now.childNodes].map((child, place) => Live.differing(old.childNodes[place], child)) : [null];
    if (!inner.includes(null)) return inner.flat();
    return shown ? [() => Live.morph(now)] : null;
  },

  // The same for a list that has gained items at its top, as the log does. Morphing would visit them all.
  shifted(old, now) {
    const list = document.getElementById(now.id);
    const [was, items, shown] = [old, now, list].map((each) => [...(each?.children ?? [])]);
    const added = items.findIndex((item) => item.id === was[0]?.id);
    const stayed = items.slice(added);
    const inStep = (some) => some.every((item, place) => item.id && item.id === was[place]?.id);
    if (added < 1 || shown.length !== was.length || !inStep(shown) || !inStep(stayed)) return null;
    const inner = stayed.map((item, place) => Live.differing(was[place], item));
    if (inner.includes(null)) return null;
    const shift = () => {
      for (const gone of shown.slice(stayed.length)) gone.remove();
      for (const item of items.slice(0, added)) {
        const local = document.importNode(item, true);
        Page.localise(local);
        htmx.process(list.insertBefore(local, shown[0]));
      }
    };
    return [shift, ...inner.flat()];
  },

  async morph(part, side = "inner") {
    const target = document.getElementById(part.id);
    // Times are put in the viewer's zone first, so that unchanged entries compare equal.
    const local = part.cloneNode(true);
    Page.localise(local);
    await htmx.swap({ text: local[`${side}HTML`], target, swap: `${side}Morph`, sourceElement: Live.root });
    // Morphing sets a choice's default. A reset makes it show.
    for (const form of [target, ...target.querySelectorAll("form")]) if (form.matches("[data-save]") && !Saving.held(form)) form.reset();
  },

  // Without a stream, ask. Says whether the page is still open to this viewer.
  async refetch() {
    const asked = (Live.asked = Symbol());
    try {
      const response = await fetch(Live.url("once"), { signal: AbortSignal.timeout?.(10000) });
      if ([401, 403, 404].includes(response.status)) return false;
      const html = await response.text();
      if (response.ok && !response.redirected && !Live.flowing && asked === Live.asked) Live.draw([html]);
    } catch {
      // Still offline. The notice says so.
    }
    return true;
  },

  connect() {
    Live.disconnect();
    const source = (Live.source = new EventSource(Live.url("stream")));
    Live.queried = Live.query();
    let pieces = [];
    source.onmessage = ({ data }) => {
      Live.heard();
      pieces = Pieces.after(pieces, JSON.parse(data));
      Live.draw(pieces);
    };
    source.addEventListener("ping", Live.heard);
    source.addEventListener("inbox", Inbox.hear);
    source.onerror = Live.lost;
    // A proxy that buffers streams never lets the first message through. Asking still works.
    Live.timer = setTimeout(Live.lost, 5000);
  },

  disconnect() {
    clearTimeout(Live.timer);
    Live.source?.close();
    Live.flowing = false;
  },

  heard() {
    Live.flowing = true;
    Live.failures = 0;
    Live.root.dataset.uiLive = "";
    document.getElementById("offline").hidden = true;
    clearTimeout(Live.timer);
    Live.timer = setTimeout(Live.lost, Live.SILENCE_MS);
  },

  async lost() {
    Live.disconnect();
    delete Live.root.dataset.uiLive;
    const source = Live.source;
    const notice = setTimeout(() => (document.getElementById("offline").hidden = Live.flowing), 300);
    if (await Live.refetch()) {
      const wait = Math.min(500 * 2 ** Live.failures++, 4000);
      if (source === Live.source && !document.hidden) Live.timer = setTimeout(Live.connect, wait);
    } else if (document.querySelector("[data-ui-dirty]")) {
      clearTimeout(notice);
      document.getElementById("offline").hidden = true;
      document.getElementById("shut-out").hidden = false;
    } else if (!document.querySelector("[data-ui-busy]")) {
      location.reload();
    }
  },
};

htmx.registerExtension("undisturbed", {
  htmx_before_morph_node(node, { newNode }) {
    if (!node.matches?.("form") || !Live.holds(node)) return true;
    Live.undrawn = Live.pieces;
    // What was typed stays, but it must go to the session that the page now shows.
    const [session, now] = [node, newNode].map((form) => form.querySelector("[type=hidden][name=session]"));
    if (session && now) session.value = now.value;
    return false;
  },
});

if (Live.root) {
  Live.keepAddress();
  document.addEventListener("done", ({ target }) => {
    // What was held back is older than this save. The next drawing then morphs the whole page.
    if (target.matches("[data-save]")) Live.undrawn = Live.draft = Pieces.served = null;
    if (!Live.flowing) Live.refetch();
  });

  // A script may have changed a form for a save that then did not happen.
  for (const type of ["kept", "refused"]) {
    document.addEventListener(type, ({ target }) => target.matches("[data-save]") && (Live.undrawn = Live.pieces));
  }

  // Catch up on what was held back from a form once it is let go.
  for (const type of ["focusout", "reset", "cleared", "kept"]) {
    document.addEventListener(type, ({ target }) => {
      if (!Live.undrawn || (type === "reset" && target.matches("[data-save]"))) return;
      setTimeout(() => Live.undrawn && Live.draw(Live.undrawn));
    });
  }
}

if (Live.root && "stream" in Live.root.dataset) {
  // A browser allows six connections to a server, so tabs in the background give theirs up.
  const follow = () => (document.hidden ? Live.disconnect() : Live.connect());
  document.addEventListener("visibilitychange", follow);
  addEventListener("online", follow);
  addEventListener("offline", Live.lost);
  addEventListener("pagehide", Live.disconnect);
  addEventListener("pageshow", follow);
}
