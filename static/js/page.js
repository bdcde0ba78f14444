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
    const now = new Date();
    const [clock, date, year] = [{ hour: "numeric", minute: "2-digit" }, { day: "numeric", month: "short" }, { year: "numeric" }];
    const [short, near, far, day] = (Page.timeFormats ??= [{ timeStyle: "short" }, { ...date, ...clock }, { ...date, ...year, ...clock }, { ...date, ...year }].map(
      (parts) => new Intl.DateTimeFormat(document.documentElement.lang, parts),
    ));
    for (const time of root.querySelectorAll("time")) {
      const moment = new Date(time.dateTime);
      const long = moment.getFullYear() === now.getFullYear() ? near : far;
      time.textContent = ("day" in time.dataset ? day : moment.toDateString() === now.toDateString() ? short : long).format(moment);
    }
  },

  // What a reload, Back or a change of language comes back to.
  readdress(search) {
    history.replaceState(null, "", location.pathname + search + location.hash);
    document.querySelector(".language [name=next]").value = location.pathname + search;
  },

  // Changes a field as a person would.
  set(input, value) {
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  },
};

Page.localise(document);

document.getElementById("toast").addEventListener("click", ({ target }) => target.matches("#toast") && target.replaceChildren());
