// What every page does: local times and notices.

const Page = {
  words: document.body.dataset,

  // What to append to a refusal: a link to the rule behind it, if it has one.
  citation(href) {
    return href ? [" ", Object.assign(document.createElement("a"), { href, textContent: Page.words.rule })] : [];
  },

  toast(text, kind = "bad", rule = "") {
    const toast = document.getElementById("toast");
    toast.replaceChildren(text, ...Page.citation(rule));
    toast.dataset.kind = kind;
    clearTimeout(Page.fading);
    Page.fading = setTimeout(() => toast.replaceChildren(), kind === "bad" ? 8000 : 2000);
  },

  localise(root) {
    const today = new Date().toDateString();
    const [clock, date] = [{ timeStyle: "short" }, { dateStyle: "medium" }];
    const [short, long, day] = (Page.timeFormats ??= [clock, { ...date, ...clock }, date].map(
      (parts) => new Intl.DateTimeFormat(document.documentElement.lang, parts),
    ));
    for (const time of root.querySelectorAll("time")) {
      const moment = new Date(time.dateTime);
      time.textContent = ("day" in time.dataset ? day : moment.toDateString() === today ? short : long).format(moment);
    }
  },

  // Changes a field as a person would.
  set(input, value) {
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  },
};

Page.localise(document);

document.getElementById("toast").addEventListener("click", ({ target }) => target.matches("#toast") && target.replaceChildren());
