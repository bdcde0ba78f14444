// The story: it opens where its reader stopped, and notes how far they get.

const Story = {
  mark: document.getElementById("mark-place"),

  // An entry is read once its end has come into sight.
  look() {
    if (document.hidden) return;
    const read = [...document.querySelectorAll("#story > [data-seq]")].filter((entry) => entry.getBoundingClientRect().bottom <= innerHeight + 1);
    const { dataset } = Story.mark;
    const [told, seq] = [dataset.place, read.at(-1)?.dataset.seq];
    if (!(Number(seq) > Number(told))) return;
    dataset.place = seq;
    const request = { method: "POST", body: new URLSearchParams({ seq, session: dataset.session }), headers: { "X-CSRFToken": Requests.csrfToken() } };
    fetch(Story.mark.getAttribute("hx-post"), { ...request, keepalive: true }).catch(() => (dataset.place = told));
  },

  lookSoon() {
    clearTimeout(Story.pause);
    Story.pause = setTimeout(Story.look, 800);
  },
};

for (const type of ["scroll", "redrawn", "visibilitychange"]) document.addEventListener(type, Story.lookSoon);
addEventListener("pagehide", Story.look);
if (!location.hash) document.getElementById("new")?.scrollIntoView();

// Those who were ticked must not make a whisper of what is no longer one.
document.addEventListener("change", ({ target }) => {
  if (target.id === "whisper" && !target.checked) for (const box of target.form.querySelectorAll("[name=to]")) box.checked = false;
});

// Another's post must not push the box from under the fingers.
const boxTop = () => document.getElementById("post").getBoundingClientRect().top + scrollY;
for (const type of ["focusin", "toggle"]) addEventListener(type, () => (Story.top = boxTop()), true);
document.addEventListener("redrawn", () => {
  if (document.activeElement?.closest("#composer")) scrollBy(0, boxTop() - Story.top);
  Story.top = boxTop();
});

// The roll is that of whoever speaks.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const [roller, speaker] = [ctx.sourceElement.closest("#roll-first")?.dataset.roller, document.getElementById("voice")?.value];
  if (roller && speaker) ctx.request.action = ctx.request.action.replace(roller, speaker);
});
