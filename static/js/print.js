document.getElementById("print").addEventListener("click", () => print());

// Every page after the first is headed by the name.
const whose = CSS.escape(document.querySelector(".paper h1:not(:has(small))")?.textContent ?? "");
document.documentElement.style.setProperty("--whose", `"${whose}"`);
