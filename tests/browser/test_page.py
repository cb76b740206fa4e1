"""The html page in a real browser. Run with: python3 tests/browser/test_page.py"""
import sys
import unittest
from pathlib import Path

from chromium import Chromium

sys.path.append(str(Path(__file__).resolve().parent.parent / "command"))
from support import Case, fixture, fixtures, pair, save, summary  # noqa: E402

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

    def open(self, *operands, width=1200, dark=False):
        page = save(self.output("-f", "html", *operands), "page.html")
        self.browser.open(page, width, dark=dark)
        return page

    def shown(self, selector):
        return self.browser.evaluate(f"document.querySelector({selector!r}).innerText")

    def test_the_leak_has_a_row_a_chart_and_a_stack(self):
        page = self.open(fixture("series/jdk21.steady-leak.detail.log"))
        self.assertIn("direct memory +22.0 MB and growing by 12.0 MB an hour", self.shown("h1"))
        self.assertRegex(self.shown("figure"), r"\AOther growing \+12.0 MB/h\s+(\d+ MB\s+){3}0 min\s+55 min\s+110 min")
        self.assertGreater(self.browser.evaluate("document.querySelector('figure .line').getBoundingClientRect().height"), 30)
        self.assertRegex(self.shown("#sites details"), r"\AUnsafe_AllocateMemory0\s+Other .*\s+\+22.0 MB")
        self.assertNotIn("+0x", self.shown("#sites details"))
        self.browser.click("#sites summary")
        self.assertIn("Unsafe_AllocateMemory0+0x", self.shown("#sites details"))
        self.assertEqual([event["request"]["url"] for event in self.browser.events_of("Network.requestWillBeSent")], [page.as_uri()])

    def test_markup_in_a_report_is_text(self):
        self.open(save(summary({"GC": 9}) + "[0x00000010] Holder<b id=x>::get</style>+0x1\n(malloc=5KB type=GC +5KB #1)\n", "a\"b'.txt"))
        self.browser.click("#sites summary")
        self.assertEqual(self.shown("#sites li"), "Holder<b id=x>::get</style>+0x1")
        self.assertIn("a\"b'.txt", self.shown("header"))
        self.assertIsNone(self.browser.evaluate("document.getElementById('x')"))

    def test_no_text_overlaps_or_is_cut_off(self):
        resident = [fixture(f"resident/mixed-jdk21/{side}.txt") for side in ("before", "after")]
        upgrade = [pair(jdk)[1] for jdk in ("jdk11", "jdk21")]
        for operands in [[fixture(name)] for name in fixtures("series/")] + [resident, resident[1:], upgrade]:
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
