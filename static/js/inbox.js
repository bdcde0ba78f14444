// “Waiting for you”: in the header, on the home page and in the tab's title, with a sound for those who ask.

const Inbox = {
  SHOWN: 20,
  ASK_EVERY_MS: 30000,
  root: document.getElementById("inbox"),
  title: document.title,

  hear: ({ data }) => Inbox.show(data),

  show(json) {
    if (json === Inbox.json) return;
    const items = JSON.parse(json);
    if (Inbox.json && items.some(({ id }) => !Inbox.json.includes(`"${id}"`))) Inbox.alert();
    Inbox.json = json;
    document.title = items.length ? `(${items.length}) ${Inbox.title}` : Inbox.title;
    document.getElementById("waiting-count").textContent = items.length;
    for (const list of document.querySelectorAll("[data-inbox-list]")) list.replaceChildren(...items.slice(0, Inbox.SHOWN).map(Inbox.draw));
    for (const place of document.querySelectorAll("[data-inbox]")) place.hidden = !items.length;
    if (!items.length) Inbox.root.open = false;
    document.dispatchEvent(new CustomEvent("waiting", { detail: items }));
  },

  draw({ text, campaign_name, url }) {
    const item = document.getElementById("waiting-item").content.firstElementChild.cloneNode(true);
    item.querySelector("a").href = url;
    item.querySelector("strong").textContent = text;
    item.querySelector("small").textContent = campaign_name;
    return item;
  },

  wants: (way) => localStorage.getItem(`alert-${way}`) === "on",

  alert(ways = ["sound", "vibration"].filter(Inbox.wants)) {
    if (ways.includes("vibration")) navigator.vibrate?.([150, 80, 150]);
    if (!ways.includes("sound")) return;
    const audio = (Inbox.audio ??= new AudioContext());
    const [tone, volume, now] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio), audio.currentTime];
    tone.frequency.setValueAtTime(880, now + 0.12);
    volume.gain.setValueAtTime(0.2, now).exponentialRampToValueAtTime(0.001, now + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(now + 0.6);
  },

  // A live page's stream carries the inbox. Any other page in sight opens one for it alone.
  follow() {
    Inbox.source?.close();
    if (document.hidden || document.querySelector("#live[data-stream]")) return;
    Inbox.source = new EventSource(`${Inbox.root.dataset.url}?live=stream`);
    Inbox.source.addEventListener("inbox", Inbox.hear);
  },

  // A tab in the background has no stream, and its title is all that shows.
  async ask() {
    if (Live.flowing || Inbox.source?.readyState === EventSource.OPEN) return;
    const response = await fetch(Inbox.root.dataset.url).catch(() => null);
    if (response?.ok) Inbox.show(await response.text());
  },
};

if (Inbox.root) {
  const switches = () => document.querySelectorAll("[data-alert]");
  const showSwitches = () => switches().forEach((box) => (box.checked = Inbox.wants(box.dataset.alert)));
  addEventListener("pageshow", showSwitches);
  addEventListener("pageshow", Inbox.follow);
  addEventListener("pagehide", () => Inbox.source?.close());
  document.addEventListener("visibilitychange", Inbox.follow);
  setInterval(Inbox.ask, Inbox.ASK_EVERY_MS);

  document.addEventListener("change", ({ target: { dataset, checked } }) => {
    if (!dataset.alert) return;
    localStorage.setItem(`alert-${dataset.alert}`, checked ? "on" : "off");
    showSwitches();
    if (checked) Inbox.alert([dataset.alert]);
  });

  // A browser lets a page make sound only once it has been touched.
  document.addEventListener("click", () => Inbox.wants("sound") && (Inbox.audio ??= new AudioContext()).resume());
}
