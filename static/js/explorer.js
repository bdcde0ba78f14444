// The odds explorer: its chart follows its form, and the address follows both, ready to share.

const Explorer = {
  form: document.getElementById("explore"),
  chart: document.getElementById("chart"),

  async redraw() {
    const { form, chart } = Explorer;
    const search = `?${new URLSearchParams(new FormData(form))}`;
    Explorer.asking?.abort();
    const { signal } = (Explorer.asking = new AbortController());
    chart.ariaBusy = true;
    try {
      const response = await fetch(`${search}&only=chart`, { signal });
      if (!response.ok) return Requests.showErrors(form.elements.chart, await response.json());
      chart.innerHTML = await response.text();
    } catch {
      return signal.aborted || Page.toast(Page.words.failed);
    }
    chart.ariaBusy = false;
    Page.readdress(search);
    Explorer.hideIdleSwitches();
  },

  hideIdleSwitches() {
    const { form, chart } = Explorer;
    const idle = chart.querySelector("[data-idle-switches]").dataset.idleSwitches.split(" ");
    for (const field of form.querySelectorAll("[name^='house_rules.']")) {
      (field.closest("fieldset") ?? field.closest("label")).hidden = idle.includes(field.name.split(".")[1]);
    }
    form.hidden = !form.querySelector(":is(input, select):not([type=hidden], [hidden] > *, [hidden] > * > *)");
  },
};

Explorer.hideIdleSwitches();
Explorer.form.addEventListener("input", Explorer.redraw);
Explorer.form.addEventListener("submit", (event) => event.preventDefault());
