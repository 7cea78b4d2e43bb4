"""Checks a screen with axe-core, and lays it out sideways, zoomed and with large text."""

from tests.helpers import ROOT

AXE = (ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8")
SERIOUS = """async () => (await axe.run({ resultTypes: ['violations'], preload: false })).violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""
# What sticks out or is cut off, and a game that has been squeezed out by anything but a request.
MISFITS = """async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const { clientWidth } = document.documentElement, main = document.querySelector('main');
    const cut = [...document.querySelectorAll('#page *:not(svg *, .name *, .unseen)')].filter((node) =>
        node.getBoundingClientRect().right > clientWidth + 1
        || (node.matches('button, .big, input[inputmode]') && node.scrollWidth > node.clientWidth + 1));
    const page = main.parentNode, least = document.querySelector('.request') ? 0 : 100;
    const squeezed = main.clientHeight < Math.min(main.scrollHeight, least)
        || page.scrollHeight > page.clientHeight + 1;
    return [...cut.map((node) => node.outerHTML.slice(0, 150)), ...squeezed ? ['squeezed'] : []];
}"""
# Each is a width and a height in CSS pixels, and the browser's text size.
SHAPES = {
    "sideways": (568, 320, 16),
    "zoomed": (180, 320, 16),  # 360x640 at 200%
    "zoomed-sideways": (400, 240, 16),
    "large-text": (360, 640, 32),
}


def reshape(page, width, height, text):
    if not hasattr(page, "devtools"):
        page.devtools = page.context.new_cdp_session(page)
        page.devtools.send("Page.enable")
    page.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
    page.set_viewport_size({"width": width, "height": height})


class Audit:
    """Call it with each screen."""

    def __init__(self, shapes=tuple(SHAPES)):
        self.shapes, self.faults = {name: SHAPES[name] for name in shapes}, []

    def __call__(self, page, name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE)
        self.faults += [(name, fault) for fault in page.evaluate(SERIOUS)]
        page.evaluate("document.activeElement.blur()")  # or a new size means the keyboard
        scrolled = page.locator("main").evaluate("main => main.scrollTop")
        for shape, size in (self.shapes | {"usual": (*page.viewport_size.values(), 16)}).items():
            reshape(page, *size)
            self.faults += [(name, shape, fault) for fault in page.evaluate(MISFITS)]
        page.locator("main").evaluate("(main, to) => main.scrollTo(0, to)", scrolled)
