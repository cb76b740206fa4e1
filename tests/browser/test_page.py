"""The html page in a real browser. Run with: python3 tests/browser/test_page.py"""
import sys
import unittest
from pathlib import Path

from chromium import Chromium

sys.path.append(str(Path(__file__).resolve().parent.parent / "command"))
from support import Case, captured, fixture, fixtures, incident, log, pair, save, summary  # noqa: E402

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

# Every word that a line break divides between two letters.
BROKEN_WORDS = """(() => {
  const broken = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    for (const word of node.parentElement.checkVisibility() ? node.data.matchAll(/[A-Za-z]{2,36}/g) : []) {
      const range = document.createRange();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      if (word[0].length < 36 && range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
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
        self.assertRegex(self.shown("figure"), r"\Adirect memory \+22.0 MB growing \+12.0 MB/h\s+(\d+\sMB\s+){4}09:00\s+09:30\s+10:00\s+10:30")
        self.assertGreater(self.browser.evaluate("document.querySelector('figure .line').getBoundingClientRect().height"), 30)
        self.assertRegex(self.shown("#sites tbody tr"), r"\AUnsafe_AllocateMemory0\s+Other .*\s+\+22.0 MB")
        self.assertNotIn("+0x", self.shown("#sites details"))
        self.browser.click("#sites summary")
        self.assertIn("Unsafe_AllocateMemory0+0x", self.shown("#sites details"))
        self.assertEqual([event["request"]["url"] for event in self.browser.events_of("Network.requestWillBeSent")], [page.as_uri()])

    def test_the_first_screen_has_the_findings_and_their_chart(self):
        for operands, names in [(incident("jetty-jdk8-inflater"), ["ImportCursor", "byte[]"]), (SOAK, ["Unsafe_AllocateMemory0", "hours"])]:
            for width, height in ((1200, 700), (360, 640)):
                self.open(*operands, width=width, height=height)
                seen = self.browser.evaluate("[...document.querySelectorAll('h1, .finding, figure')].filter(each => each.getBoundingClientRect().bottom <= innerHeight)"
                                             ".map(each => each.tagName + ' ' + each.innerText).join()")
                for name in [*names, "FIGURE"]:
                    self.assertIn(name, seen)

    def style(self, selector, name):
        return self.browser.evaluate(f"getComputedStyle(document.querySelector({selector!r}))[{name!r}]")

    def test_the_heading_leads_to_its_site_or_row(self):
        for operands, name in ((pair("jdk21"), "Unsafe_AllocateMemory0"), (pair("jdk21", "summary"), "Other"), (incident("tomcat-jdk17-inflater"), "Untracked native memory")):
            self.open(*operands)
            self.browser.click("h1 a")
            self.assertRegex(self.shown(":target"), rf"\A{name}")

    def test_the_rows_that_a_finding_rests_on(self):
        self.open(*incident("tomcat-jdk17-inflater"))
        self.assertRegex(self.shown("header #evidence"), r"(?s)Shop\$Session.*\+1500 instances.*zip.Inflater.*\+1500 instances")
        self.open(*incident("tomcat-jdk25-executor"))
        self.assertRegex(self.shown("#evidence"), r"(?s)pool-\*-thread-\*.*such as .pool-\d+-thread-\d+")

    def test_the_first_chart_rises_by_what_the_heading_says(self):
        self.open(fixture("series/jdk17.leak-under-sawtooth.summary.log"))
        self.assertIn("class metadata +45.8 MB", self.shown("h1"))
        bottom, *_, top = (int(label.split()[0]) for label in self.shown("figure .y").splitlines())
        share = self.browser.evaluate("document.querySelector('figure .line').getBBox().height / 1000")
        self.assertAlmostEqual(share * (top - bottom), 45.8, delta=0.5)

    def test_what_is_no_growth_does_not_look_like_it(self):
        self.open(fixture("series/jdk17.leak-under-sawtooth.summary.log"))
        self.assertRegex(self.shown(".chance"), r"(?s)Other.*\+60.0 MB.*churn")
        self.assertNotEqual(self.style(".chance .main", "color"), self.style(".up .main", "color"))
        self.open(*SOAK)
        self.assertRegex(self.shown("#categories .total"), r"(?s)-3.0 MB.*up after a fall")
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('.down.growing').length"), 0)
        self.open(*SIDES)
        self.assertRegex(self.shown("#categories .total"), r"noise\s+p 0\.\d\d\s*\Z")
        self.assertLess(int(self.style(".chance .main", "fontWeight")), int(self.style(".up .main", "fontWeight")))

    def test_axes_give_dates_across_midnight_and_the_limit(self):
        self.open(save(log(range(1000, 99000, 9000), start=1772494200)))
        self.assertRegex(self.shown("figure .x"), r"\A03-02 23:30\s03-03 00:00\s03-03 00:30\s03-03 01:00\Z")
        self.open(*SOAK)
        self.assertIn("the limit of 512.0 MB", self.shown("header figure + figure"))

    def test_ticks_do_not_touch_on_a_small_phone(self):
        # Each series is just under four steps long, where the ticks are closest. Sizes in KB make the widest labels.
        for count, seconds, start in ((12, 10, 1772442000), (12, 650, 1772494200), (12, 15000, 1772494200), (1999, 0, None)):
            reports = (summary({"Other": 4000000 + index * 900 // count}, pid=7, when=start and start + seconds * index) for index in range(count))
            self.open(save("".join(reports)), width=320)
            gaps = self.browser.evaluate("[...document.querySelectorAll('.x span + span')].map(tick =>"
                                         " tick.getBoundingClientRect().left - tick.previousSibling.getBoundingClientRect().right)")
            self.assertGreater(min(gaps), 3)
            self.assertEqual(self.browser.evaluate(CLASHES), [])

    def test_a_cut_is_marked_on_the_table_that_lacks_figures(self):
        before, after = incident("tomcat-jdk17-inflater")
        content = after.read_text()
        page = save(self.output("-f", "html", before, save(content[:content.index("Details:") + 30000]), warning="cut short"), "page.html")
        self.browser.open(page, 1200)
        self.assertEqual(self.browser.evaluate("[...document.querySelectorAll('section .warning')].map(note => note.parentElement.id)"), ["resident", "sites"])

    def test_on_a_phone_stacks_and_names_have_the_width(self):
        for operands in (incident("tomcat-jdk17-inflater"), SOAK, SIDES, captured("libraries/zstd-streams-jdk21")):
            self.open(*operands, width=360)
            self.browser.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            self.assertEqual(self.browser.evaluate(BROKEN_WORDS), [])
            self.assertTrue(self.browser.evaluate("[...document.querySelectorAll('details ol')].every(stack => stack.offsetWidth > 300)"))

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
        for operands in [[fixture(name)] for name in fixtures("series/")] + [resident, resident[1:], upgrade, SOAK, SIDES, incident("tomcat-jdk17-loader"),
                                                                              captured("libraries/rocksdb-iterators-series-jdk21"), [fixture("crashes/made-heap-full.log")]]:
            for width in (1200, 850, 320):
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
