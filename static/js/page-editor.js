// Editing a page: names are offered after [[, and an uploaded picture goes where the cursor is.

const Names = {
  bar: document.getElementById("names"),

  // What has been typed of a name, if the cursor is in one.
  typed: (box) => box.value.slice(Math.max(0, box.selectionStart - 210), box.selectionStart).match(/\[\[([^[\]|\n]{0,200})$/)?.[1],

  async offer(box) {
    const [q, asked] = [Names.typed(box), (Names.asked = Symbol())];
    if (q === undefined) return Names.bar.replaceChildren();
    const response = await fetch(`${Names.bar.dataset.url}?${new URLSearchParams({ q })}`).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    if (asked !== Names.asked) return;
    Names.bar.innerHTML = html;
    Names.box = box;
  },

  take(name) {
    const { box } = Names;
    const typed = Names.typed(box);
    if (typed === undefined) return Names.bar.replaceChildren();
    // In a link that is already closed, the rest of the old name gives way and its caption stays.
    const rest = box.value.slice(box.selectionStart).match(/^([^[\]|\n]*)(?=(\|[^[\]\n]*)?\]\])/)?.[1];
    insert(box, rest === undefined ? `${name}]]` : name, box.selectionStart - typed.length, box.selectionStart + (rest?.length ?? 0));
    Names.asked = null;
    Names.bar.replaceChildren();
  },
};

function insert(box, text, start, end) {
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => target.matches("[data-links]") && Names.offer(target));
document.addEventListener("focusout", ({ target }) => {
  if (!target.matches("[data-links]")) return;
  target.cursor = target.selectionEnd;
  Names.asked = null;
  Names.bar.replaceChildren();
});

// The box keeps the focus, and a phone its keyboard.
Names.bar.addEventListener("mousedown", (event) => event.preventDefault());
Names.bar.addEventListener("click", ({ target }) => target.closest("button") && Names.take(target.closest("button").value));

document.addEventListener("keydown", (event) => {
  const lit = Names.bar.querySelector(".lit");
  const step = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (!lit || !(step || ["Enter", "Tab", "Escape"].includes(event.key))) return;
  event.preventDefault();
  if (event.key === "Escape") return Names.bar.replaceChildren();
  if (!step) return Names.take(lit.value);
  lit[step]?.classList.add("lit");
  lit.classList.toggle("lit", !lit[step]);
  lit[step]?.scrollIntoView({ inline: "nearest", block: "nearest" });
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { into } = ctx.sourceElement.dataset;
  if (!into || ctx.response.status >= 400) return;
  const box = document.querySelector(`textarea[name=${into}]`);
  const at = Math.min(box.cursor ?? Infinity, box.value.length);
  insert(box, `${at ? "\n\n" : ""}${ctx.text}\n\n`, at, at);
  box.cursor = box.selectionEnd;
  Saving.save(box.form);
});

// The removed page's own screen would be shut, so the browser leaves it first.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const { then } = ctx.sourceElement.dataset;
  if (!then || ctx.response.status >= 400) return;
  ctx.leaving = true;
  location.href = then;
});
