// 2d6: a roll takes one stat or one skill, and can be carried from one tray to another.

const TwoD6 = {
  radios: (tray) => [...tray.elements].filter((e) => e.type === "radio" && ["stat", "skill"].includes(e.name)),

  traitOf(tray) {
    const option = tray.querySelector("[data-trait]")?.selectedOptions[0];
    const radio = TwoD6.radios(tray).find((radio) => radio.checked);
    return option ? [option.dataset.field, option.value] : [radio?.name, radio?.value];
  },

  // Stats and skills are two groups of radios. A pick in one clears the other, unless the GM asked for that other.
  keepOneTrait(picked) {
    const radios = picked.form ? TwoD6.radios(picked.form) : [];
    if (!radios.includes(picked)) return;
    const asked = Tray.summons?.input ?? {};
    const kept = asked.stat ? "stat" : asked.skill ? "skill" : picked.name;
    for (const radio of radios) if (radio.name !== kept && radio !== picked) radio.checked = false;
    if (picked.name === kept) return;
    setTimeout(() => {
      picked.checked = false;
      Tray.forecast();
    });
  },

  // A misspelt skill would count as 0, so the GM is offered those that the players have.
  gatherSkills(list) {
    const names = [...document.querySelectorAll(".card:not(:has(.npc)) datalist option")].map((option) => option.value);
    list.replaceChildren(...[...new Set(names)].sort().map((name) => new Option("", name)));
  },

  // What was chosen in the open tray stays chosen in the next.
  open(tray) {
    const from = Tray.open;
    if (from === tray) return;
    const [field, value] = from ? TwoD6.traitOf(from) : [];
    const typed = new FormData(from ?? undefined);
    Tray.show(tray);
    for (const radio of TwoD6.radios(tray)) radio.checked = radio.name === field && radio.value === value;
    for (const option of tray.querySelectorAll(`[data-field="${field}"]`)) option.selected = option.value === value;
    for (const input of tray.querySelectorAll("[name=modifiers], [name=visibility]")) {
      if (typed.has(input.name)) input.checked = typed.getAll(input.name).includes(input.value);
    }
    for (const input of tray.querySelectorAll("[name=modifier], [name=label]")) input.value = typed.get(input.name) ?? "";
    tray.querySelector("[aria-pressed=true], .throw .primary").focus();
    Tray.forecast();
  },

  // A tap on a trait answers a secret challenge with it, where it would have made a public check.
  meetSecretChallenge(picked) {
    const summons = document.querySelector("[data-summons][data-secret][data-tray=tray-answer]");
    if (!summons || picked.form?.id !== "tray-check" || !("opener" in picked.dataset) || Tray.summons?.tray === picked.form) return;
    picked.form.reset();
    Tray.answer(summons);
    for (const option of Tray.open.querySelectorAll(`[data-field="${picked.name}"]`)) option.selected = option.value === picked.value;
    Tray.forecast();
  },

  // The last name or throw may be on its way yet. One that was refused stays in sight instead.
  async finish(button) {
    Saving.saveAll();
    do await new Promise((resume) => setTimeout(resume, 30));
    while (document.querySelector("#sheet [data-ui-busy]:not(#finish)"));
    const unsaved = document.querySelector("#draft-skills [data-ui-dirty]");
    if (unsaved) unsaved.scrollIntoView({ block: "center" });
    else button.dispatchEvent(new Event("saved"));
  },

  // Whoever waits for the other side's throw sees it where they saw their own, or that none will come.
  showReply() {
    const own = document.querySelector("#result [data-throws]");
    if (!own) return;
    const theirs = own.dataset.throws.split(" ").reverse().join(" ");
    const reply = [...document.querySelectorAll(`#log > :not(.undone) [data-throws="${theirs}"]`)].find(
      (entry) => +entry.dataset.seq > +own.dataset.seq,
    );
    const ended = document.querySelector(`#log [data-throws][data-seq="${own.dataset.seq}"]:not([data-reply="${own.dataset.reply}"])`);
    const news = reply ?? ended;
    if (reply) own.closest(".told").dataset.events += ` ${reply.closest("li").id.replace("event-", "")}`;
    if (news) return own.closest(".told").replaceChildren(...news.closest(".told").cloneNode(true).children);
    // Once newer entries have pushed it out of the log, this page would not hear of a refusal.
    const oldest = document.querySelector("#log > li:last-child .permalink")?.textContent.match(/\d+/)[0];
    if (+oldest > +own.dataset.seq) document.querySelector("#result [data-waiting]")?.remove();
  },
};

if (Page.words.system === "two_d6") {
  // Captured, to come before the tray's own listener asks for the odds.
  document.addEventListener("change", ({ target }) => TwoD6.keepOneTrait(target), true);

  document.addEventListener("change", ({ target }) => TwoD6.meetSecretChallenge(target));

  document.addEventListener("focusin", ({ target }) => target.list?.id === "skills-of-party" && TwoD6.gatherSkills(target.list));

  // The GM asks for a stat or for a skill, so each empties the other.
  document.addEventListener("input", ({ target }) => {
    const [stat, skill] = target.closest("[data-stat-or-skill]")?.querySelectorAll("select, input") ?? [];
    if (target === stat) skill.value = "";
    if (target === skill) stat.selectedIndex = skill.value.trim() ? stat.length - 1 : 0;
  });

  // One list offers stats and skills, which the server takes as different fields.
  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    const option = ctx.sourceElement.closest("form")?.querySelector("[data-trait]")?.selectedOptions[0];
    if (option?.dataset.field !== "skill") return;
    ctx.request.body.delete("stat");
    ctx.request.body.set("skill", option.value);
  });

  document.addEventListener("click", ({ target }) => {
    const { opens } = target.dataset;
    if (opens) TwoD6.open(document.getElementById(opens));
    if (target.id === "finish") TwoD6.finish(target);
  });

  document.addEventListener("done", ({ target }) => {
    if (target.matches("[data-closes-result]")) Tray.dismissResult();
    if (target.matches("[data-assigns]")) for (const token of document.querySelectorAll(".token input")) token.checked = false;
    if (target.matches("#restart")) target.closest("details").open = false;
    if (target.matches("#restart, #finish")) scrollTo(0, 0);
  });

  // The next dice are typed after the last.
  document.addEventListener("refused", ({ target, detail }) => {
    const faces = target.elements?.faces;
    if (faces && detail.code === "more_dice_needed") faces.value = `${faces.value.trim()} `;
  });

  document.addEventListener("redrawn", TwoD6.showReply);

  // The sheet knows whether Will's second try still stands, and the result was drawn only once.
  document.addEventListener("redrawn", () => {
    document.querySelector("#result [data-second-try]")?.toggleAttribute("hidden", !document.getElementById("second-try"));
  });
}
