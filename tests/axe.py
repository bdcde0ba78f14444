"""Axe's accessibility rules, on an open page. The scan itself is in `axe.js`."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT, AxeResults

# As a script of each new document, it is compiled once for all the pages of a tab.
SCANNER = f"""
window.loadAxe = () => {{ {AXE_SCRIPT} }};
{Path(__file__).with_suffix(".js").read_text()}
void 0;
"""


def violations(page):
    """Axe's report on the page, or "" if all its rules pass."""
    if not page.evaluate("'scan' in window"):
        page.add_init_script(SCANNER)
        page.evaluate(SCANNER)
    # Naming the elements takes long, so only a second scan does it, for the report.
    if not page.evaluate("scan(false)"):
        return ""
    return AxeResults({"violations": page.evaluate("scan(true)")}).generate_report()
