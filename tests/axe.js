// One scan by axe. Its contrast rule maps the whole page first, so only doubtful texts go to it.
{
  const CLEAR = "rgba(0, 0, 0, 0)";
  const PLACED = ["absolute", "fixed", "sticky"];

  // WCAG's, of an opaque colour. Of any other it is NaN.
  const luminance = (colour) => {
    const [r, g, b] = (colour.match(/^rgb\((\d+), (\d+), (\d+)\)$/) ?? []).slice(1).map((c) => {
      c /= 255;
      return c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };

  const standsOut = (ink, ground) => {
    const both = [ink, ground].map((colour) => luminance(colour) + 0.05);
    return Math.max(...both) / Math.min(...both) >= 4.5;
  };

  const worded = (element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());

  // The first text of each look, unless it is solid ink that stands out on a solid ground.
  // `ground` is all that lies under it, back to the last solid colour, and `veil` what fades it.
  const doubtful = (element, ground = "", veil = "", found = new Map()) => {
    const style = getComputedStyle(element);
    const off = element.matches(":disabled, [aria-disabled=true], [inert]");
    if (style.display === "none" || off) return found;
    const { backgroundColor: paint, backgroundImage: image, opacity } = style;
    if (paint.startsWith("rgb(")) ground = paint;
    // What is placed by hand may lie over anything.
    else if (PLACED.includes(style.position)) ground += ` ${element.tagName}.${element.classList}`;
    if (paint !== CLEAR && ground !== paint) ground += paint;
    if (image !== "none") ground += image;
    if (opacity !== "1") veil += opacity + ground;
    if (worded(element) && element.checkVisibility({ visibilityProperty: true })) {
      if (veil || !standsOut(style.color, ground)) {
        const kinds = [element, element.parentElement].map((e) => [e.tagName, e.type, e.classList]);
        const look = [kinds, style.color, style.fontSize, style.fontWeight, ground, veil].join("|");
        if (!found.has(look)) found.set(look, element);
      }
    }
    for (const child of element.children) doubtful(child, ground, veil, found);
    return found;
  };

  window.scan = async (selectors) => {
    const texts = [...doubtful(document.documentElement).values()];
    if (selectors || !window.axe) loadAxe(); // Only a new one forgets `noHtml`.
    for (const element of texts) element.setAttribute("data-measured", "");
    axe.configure({
      noHtml: !selectors,
      rules: [{ id: "color-contrast", selector: "[data-measured]" }],
    });
    const { violations } = await axe.run({ resultTypes: ["violations"], selectors });
    for (const element of texts) element.removeAttribute("data-measured");
    return violations;
  };
}
