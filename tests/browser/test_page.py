"""The html page in a real browser. Run with: python3 tests/browser/test_page.py"""
import sys
import unittest
from pathlib import Path

from chromium import Chromium

sys.path.append(str(Path(__file__).resolve().parent.parent / "command"))
from support import Case, fixture, fixtures, incident, pair, save, summary  # noqa: E402

SOAK = ["--memory-limit=512MB", fixture("soak/leaking/direct-jdk17.log")]
SIDES = [*map(fixture, fixtures("runs/jdk17")), "--vs", *map(fixture, fixtures("runs/jdk25"))]

# Every two pieces of text whose boxes intersect, and every piece that leaves the window.
CLASHES = """(() => {
  const boxes = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const range = document.createRange();
    range.selectNode(node);
    if (node.data.trim() && node.parentElement.checkVisibility())
      for (const box of range.getClientRects()) boxes.push([node.data, box]);
  }
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
  return boxes.flatMap(([text, box], i) => [
    ...(box.left < 0 || box.right > innerWidth ? [text] : []),
    ...boxes.slice(0, i).filter(([, other]) => meet(box, other)).map(([name]) => name + ' / ' + text)]);
})()"""


class Page(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium().__enter__()
        cls.addClassCleanup(cls.browser.__exit__)

    def open(self, *operands, width=1200, height=900, dark=False):
        page = save(self.output("-f", "html", *operands), "page.html")
        self.browser.open(page, width, height, dark=dark)
        return page

    def shown(self, selector):
        return self.browser.evaluate(f"document.querySelector({selector!r}).innerText")

    def test_the_leak_has_a_row_a_chart_and_a_stack(self):
        page = self.open(fixture("series/jdk21.steady-leak.detail.log"))
        self.assertIn("direct memory +22.0 MB and growing by 12.0 MB an hour", self.shown("h1"))
        self.assertRegex(self.shown("figure"), r"\AOther growing \+12.0 MB/h\s+(\d+ MB\s+){3}09:00\s+09:55\s+10:50")
        self.assertGreater(self.browser.evaluate("document.querySelector('figure .line').getBoundingClientRect().height"), 30)
        self.assertRegex(self.shown("#sites tbody tr"), r"\AUnsafe_AllocateMemory0\s+Other .*\s+\+22.0 MB")
        self.assertNotIn("+0x", self.shown("#sites details"))
        self.browser.click("#sites summary")
        self.assertIn("Unsafe_AllocateMemory0+0x", self.shown("#sites details"))
        self.assertEqual([event["request"]["url"] for event in self.browser.events_of("Network.requestWillBeSent")], [page.as_uri()])

    def test_the_first_screen_has_the_findings_and_their_chart(self):
        for operands, names in [(incident("jetty-jdk8-inflater"), ["ImportCursor", "[B"]), (SOAK, ["Unsafe_AllocateMemory0", "hours"])]:
            for width, height in ((1200, 700), (360, 640)):
                self.open(*operands, width=width, height=height)
                seen = self.browser.evaluate("[...document.querySelectorAll('h1, .finding, figure')].filter(each => each.getBoundingClientRect().bottom <= innerHeight)"
                                             ".map(each => each.tagName + ' ' + each.innerText).join()")
                for name in [*names, "FIGURE"]:
                    self.assertIn(name, seen)

    def test_a_command_never_breaks_at_a_hyphen(self):
        self.open(*incident("tomcat-jdk25-freed"), width=360)
        heights = self.browser.evaluate("[...document.querySelectorAll('.advice code span')].map(word => word.getBoundingClientRect().height)")
        self.assertGreater(len(heights), 10)
        self.assertEqual(len(set(heights)), 1)

    def test_print_keeps_the_wide_layout_and_the_top_stacks(self):
        self.open(*pair("jdk21"), width=700)
        self.browser.call("Emulation.setEmulatedMedia", media="print")
        self.assertRegex(self.shown("#sites tbody tr"), r"(?s)Unsafe_AllocateMemory0\+0x.*\+48.0 MB\s+4.0 MB\s+52.0 MB")

    def test_markup_in_a_report_is_text(self):
        self.open(save(summary({"GC": 9}) + "[0x00000010] Holder<b id=x>::get</style>+0x1\n(malloc=5KB type=GC +5KB #1)\n", "a\"b'.txt"))
        self.browser.click("#sites summary")
        self.assertEqual(self.shown("#sites li"), "Holder<b id=x>::get</style>+0x1")
        self.assertIn("a\"b'.txt", self.shown("header"))
        self.assertIsNone(self.browser.evaluate("document.getElementById('x')"))

    def test_no_text_overlaps_or_is_cut_off(self):
        resident = [fixture(f"resident/mixed-jdk21/{side}.txt") for side in ("before", "after")]
        upgrade = [pair(jdk)[1] for jdk in ("jdk11", "jdk21")]
        for operands in [[fixture(name)] for name in fixtures("series/")] + [resident, resident[1:], upgrade, SOAK, SIDES, incident("tomcat-jdk17-loader")]:
            for width in (1200, 850, 360):
                with self.subTest(operands=operands, width=width):
                    self.open(*operands, width=width)
                    self.assertEqual(self.browser.evaluate(CLASHES), [])

    def test_light_and_dark(self):
        colours = set()
        for dark in (False, True):
            self.open(*pair("jdk21", "summary"), dark=dark)
            colours.add(self.browser.evaluate("getComputedStyle(document.body).backgroundColor"))
        self.assertEqual(len(colours), 2)


if __name__ == "__main__":
    unittest.main()
