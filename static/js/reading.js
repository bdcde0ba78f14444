// Tells the server how far the log has been read: on turning away from it, so that a roll costs no more requests.

const Reading = {
  told: 0,

  entries: () => [...document.querySelectorAll("#log[data-newest] li[data-seq]")],

  get inSight() {
    return Boolean(document.querySelector("#log[data-newest]")?.getClientRects().length);
  },

  tell() {
    const address = document.getElementById("mark-read")?.getAttribute("hx-post");
    const seq = Number(Reading.entries()[0]?.dataset.seq);
    if (!address || !Reading.inSight || !(seq > Reading.told)) return;
    Reading.told = seq;
    const request = { method: "POST", body: new URLSearchParams({ seq }), headers: { "X-CSRFToken": Requests.csrfToken() } };
    fetch(address, { ...request, keepalive: true }).catch(() => (Reading.told = 0));
  },
};

document.addEventListener("visibilitychange", () => document.hidden && Reading.tell());
addEventListener("pagehide", Reading.tell);
