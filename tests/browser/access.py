"""What every page owes its readers: WCAG 2.2 AA, and no sideways scrolling."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser import DESKTOP, PHONE

LOOKS = [(size, scheme) for size in (PHONE, DESKTOP) for scheme in ("light", "dark")]

_AXE = """async () => {
  const rules = {"target-size": {enabled: true}};  // WCAG 2.2's rule is off by default
  const {violations} = await axe.run({rules, resultTypes: ["violations"]});
  return violations.map(({id, nodes}) => `${id}: ${nodes[0].target} (${nodes[0].failureSummary})`);
}"""


_ON_A_PHONE = """() => {
  const typedIn = "select, textarea, input:not([type=hidden], [type=radio], [type=checkbox])";
  const faults = [...document.querySelectorAll(typedIn)]
    .filter(field => field.type !== "range" && parseFloat(getComputedStyle(field).fontSize) < 16)
    .map(field => `iOS zooms in on ${field.name || field.id}, which is under 16 px`);
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth) faults.push("scrolls sideways on a phone");
  page.style.fontSize = "200%";
  if (page.scrollWidth > innerWidth) faults.push("scrolls sideways with large text");
  page.style.fontSize = "";
  return faults;
}"""


def faults_on_a_phone(page):
    page.set_viewport_size(PHONE)
    return page.evaluate(_ON_A_PHONE)


def faults(page):
    """As the page is now."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # A colour that is halfway through a change has no contrast to speak of.
    page.emulate_media(reduced_motion="reduce")
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return page.evaluate(_AXE) + ["scrolls sideways"] * is_too_wide


def faults_in_every_look(page, looks=LOOKS):
    found = faults_on_a_phone(page)
    for size, scheme in looks:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        found += [f"{size['width']} px, {scheme}: {fault}" for fault in faults(page)]
    return found
