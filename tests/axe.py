"""Axe's accessibility rules, on an open page."""

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# Measuring every text's contrast would be two thirds of a scan, and most repeat their neighbours.
# So of the same elements in the same ink on the same ground, only the first is measured.
SCAN = """async ({ contrast, selectors }) => {
  const looks = new Map();
  const gather = (element, ground) => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    const off = element.matches(":disabled, [aria-disabled=true], [inert]");
    const paint = [style.backgroundColor, style.backgroundImage, style.opacity, off].join();
    if (paint !== "rgba(0, 0, 0, 0),none,1,false") ground += paint;
    const worded = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const field = element.matches("input, select, textarea");
    if ((worded || field) && element.checkVisibility({ visibilityProperty: true })) {
      const kinds = [element, element.parentElement].map((e) => [e.tagName, e.type, e.classList]);
      const look = [kinds, style.color, style.fontSize, style.fontWeight, ground].join("|");
      if (!looks.has(look)) looks.set(look, element);
    }
    for (const child of element.children) gather(child, ground);
  };
  if (contrast) gather(document.body, "");
  for (const element of looks.values()) element.setAttribute("data-measured", "");
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-measured]" }] });
  const { violations } = await axe.run({ resultTypes: ["violations"], selectors });
  for (const element of looks.values()) element.removeAttribute("data-measured");
  return violations;
}"""


def violations(page, *, contrast=True):
    """Axe's report on the page, or "" if all its rules pass.

    `Axe().run` takes up to twice as long: it loads axe for each scan, and brings back every pass.
    """
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    if not page.evaluate(SCAN, {"contrast": contrast, "selectors": False}):
        return ""
    found = page.evaluate(SCAN, {"contrast": contrast, "selectors": True})
    return AxeResults({"violations": found}).generate_report()
