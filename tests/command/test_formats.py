"""Every format shows the same rows, and keeps a report's text as text."""
import html.parser
import json
import re

from support import JDKS, KB, MB, Case, fixture, fixtures, incident, log, one, pair, save, select, summary, text

COLUMNS = ("level,category,part,status,committed_before,committed_after,committed_delta,reserved_before,reserved_after,"
           "reserved_delta,count_before,count_after,count_delta,trend,bytes_per_hour,site,stack").split(",")
RESIDENT = [fixture(f"resident/mixed-jdk21/{side}.txt") for side in ("before", "after")]


def with_frames(*frames, name="report.txt"):
    sites = "".join(f"[0x{number:016x}] {frame}+0x1\n(malloc=1KB type=GC +1KB #1)\n" for number, frame in enumerate(frames))
    return save(summary({"GC": 99}) + sites, name)


class Page(html.parser.HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data + "\n"


def words(markup):
    return " ".join(html.unescape(re.sub("<.*?>", " ", markup.replace("<wbr>", ""))).split())


def container(case, *names):
    return [fixture(f"containers/{case}/{name}.txt") for name in names]


def ticks(markup, axis):
    """The labels of the first chart's axis."""
    return [words(label) for label in re.findall("<span.*?</span>", re.search(f'<div class="{axis}">.*?</div>', markup)[0])]


def chart_end(figure):
    """The last value of a chart's line, in the unit of its axis."""
    low, *_, high = (int(label.split()[0]) for label in ticks(figure, "y"))
    return high - (high - low) * int(re.search(r'class="line" d="[^"]* (\d+)"', figure)[1]) / 1000


class Tables(Case):
    def test_json_and_tsv_have_the_rows_of_the_csv(self):
        singles = fixtures("captured/*/") + fixtures("restart/*/") + fixtures("embedded/") + fixtures("series/") + fixtures("resident/*/*.txt")
        for operands in [[fixture(name)] for name in singles] + [pair(jdk) for jdk in JDKS] + [RESIDENT]:
            with self.subTest(operands):
                rows = self.rows(*operands)
                self.assertEqual(list(rows[0]), COLUMNS)
                objects = json.loads(self.output("-f", "json", *operands))["rows"]
                self.assertEqual([{**{key: each[key] for key in COLUMNS}, "stack": each["stack"] and ";".join(each["stack"])} for each in objects], rows)
                self.assertEqual([line.split("\t") for line in self.output("-f", "tsv", *operands).splitlines()],
                                 [COLUMNS] + [["-" if cell is None else str(cell) for cell in row.values()] for row in rows])

    def test_json_has_the_warnings_and_ends_with_the_verdict(self):
        result = json.loads(self.output("-f", "json", "-c", "Wisp", *pair("jdk21"), warning="Wisp"))
        self.assertEqual((list(result)[-2:], result["rows"], len(result["warnings"])), (["verdict", "unchecked"], [], 1))

    def test_no_cell_is_a_formula(self):
        path = with_frames('=HYPERLINK("x","y")', "@SUM", "-2", "+3", 'a,"b"')
        self.assertCountEqual([row["stack"] for row in select(self.rows(path), level="site")],
                              ["'=HYPERLINK(\"x\",\"y\")+0x1", "'@SUM+0x1", "'-2+0x1", "'+3+0x1", 'a,"b"+0x1'])
        self.assertNotRegex(self.output("-f", "tsv", path), r"\t[-=+@][^\t\n]*\+0x1|\t[=@+]")

    def test_no_control_byte_reaches_any_format(self):
        path = with_frames("a\x1b[2Jb\x07\x7f\\", name='\x1b]0;"x"\n\udcff\u00e9.txt')
        for name in ("text", "csv", "tsv", "json", "folded", "html"):
            self.assertNotRegex(self.output("-s", "-f", name, path, path, warning=r"\A[^\x00-\x1f\ufffd]+\n\Z"), r"[\x00-\x08\x0b-\x1f\x7f]")
        self.assertTrue(json.loads(self.output("-f", "json", path))["inputs"][0]["file"].endswith('/?]0;"x"??\u00e9.txt'))

    def test_no_code_that_moves_text_reaches_a_terminal(self):
        for name, shown in [("a\udc9bb", "a?b"), ("a\u202eb", "a???b"), ("a\u2028b", "a???b"), ("a\u2066b", "a???b"), ("caf\u00e9", "caf\u00e9")]:
            self.refused(f"nmtdiff: {re.escape(shown)}: error: cannot open", name)
            self.assertIn(shown, self.output(save(summary({"GC": 5}), name)))
            mapped = RESIDENT[1].read_bytes().replace(b"data1", name.encode(errors="surrogateescape"))
            self.assertIn(f"/srv/app/{shown}.bin", self.output("-f", "csv", save(mapped)))


class Folded(Case):
    def stacks(self, *operands, figures=2):
        lines = [line.rsplit(" ", figures) for line in self.output("-f", "folded", *operands).splitlines()]
        return {path: [int(number) for number in numbers] for path, *numbers in lines}

    def test_frames_run_from_the_outermost(self):
        (leak,) = [(path, sizes) for path, sizes in self.stacks(*pair("jdk21")).items() if "Unsafe_" in path]
        self.assertRegex(leak[0], r"\AOther;malloc;0x\w+;Unsafe_AllocateMemory0\+0x\w+\Z")
        self.assertEqual(leak[1], [4 * MB, 52 * MB])

    def test_the_lines_add_up_to_the_change(self):
        for operands in (pair("jdk25-bytes"), pair("jdk7u161"), pair("jdk21", "summary")):
            sizes = self.stacks(*operands).values()
            self.assertGreaterEqual(min(map(min, sizes)), 0)
            self.assertEqual(sum(after - before for before, after in sizes), sum(row["committed_delta"] for row in select(self.rows(*operands), level="part")))

    def test_a_snapshot_has_one_figure(self):
        self.assertEqual(self.stacks(save(summary({"GC": 5, "Java Heap": 7})), figures=1), {"Java Heap;malloc": [7 * KB], "GC;malloc": [5 * KB]})

    def test_resident_rows_have_a_root_of_their_own(self):
        self.assertEqual(self.stacks(*RESIDENT)["resident;file;/srv/app/data1.bin"], [0, 64 * MB])


class Html(Case):
    def test_the_page_stands_alone(self):
        for operands, sections in [
            (pair("jdk21")[:1], ["Where the memory is", "Categories", "Call sites"]),
            ([fixture("series/jdk21.steady-leak.detail.log")], ["Where the memory is", "Categories", "Call sites", "Over time"]),
            (RESIDENT, ["Where the memory is", "Categories", "Resident memory", "Call sites"]),
        ]:
            markup = self.output("-f", "html", *operands)
            page = Page(markup)
            self.assertEqual(re.findall("<h2>(.*)</h2>", markup), sections)
            self.assertFalse({"script", "link", "img", "iframe"} & set(page.tags) | {"src"} & page.attributes)
            for target in re.findall('href="(.*?)"', markup):
                self.assertEqual((target[0], markup.count(f'id="{target[1:]}"')), ("#", 1))
            self.assertNotIn("url(", markup)
            self.assertLessEqual(page.tags.count("details"), 100)

    def test_a_report_and_a_name_appear_as_text(self):
        path = with_frames("Holder<b id=x>::get</style>", name="a\"b'<i>&.txt")
        page = Page(self.output("-f", "html", "-a", "--max-growth=<u>=1MB", path, path, code=2, warning="twice"))
        for expected in ("Holder<b id=x>::get</style>+0x1", "a\"b'<i>&.txt", "--max-growth=<u>=1MB", "given twice"):
            self.assertIn(expected, page.text)
        self.assertFalse({"i", "u"} & set(page.tags))
        self.assertEqual(page.tags.count("style"), 1)

    def test_words_are_explained_where_they_appear(self):
        markup = self.output("-f", "html", fixture("series/jdk21.steady-leak.detail.log"))
        for word in ("step", "churn", "rest"):
            self.assertIn(f"<b>{word}</b>", markup)
        self.assertNotRegex(self.output("-f", "html", *pair("jdk21", "summary")), "<b>(step|churn|rest)")

    def page(self, *operands):
        return self.output("-f", "html", *operands)

    def test_a_log_of_diffs_has_clock_times(self):
        self.assertEqual(ticks(self.page(fixture("series/jdk17.steady-leak.detail-diff.log")), "x"), ["09:30", "10:00", "10:30", "11:00"])

    def test_ticks_are_round(self):
        sizes = [13 * KB + 900 * index for index in range(12)]
        markup = self.page(save(log(sizes, start=1772442000 + 433)))
        self.assertEqual(ticks(markup, "y"), ["10 MB", "15 MB", "20 MB", "25 MB"])
        self.assertEqual(ticks(markup, "x"), ["09:30", "10:00", "10:30"])
        self.assertEqual(ticks(self.page(save(log(sizes, start=None))), "x"), ["sample 5", "10"])
        self.assertEqual(ticks(self.page(*container("deflater-leak", "log")), "x"), ["0 s", "10 s", "20 s"])

    def test_a_breakdown_says_what_it_measures_and_has_a_total(self):
        report = pair("jdk21", "summary")[1]
        for operands, section, heads, total in [
            ([report], "breakdown", "committed share", "committed 200 MB"),
            (["--rss=300MB", report], "breakdown", "committed share", "resident 300 MB"),
            (incident("tomcat-jdk17-loader"), "breakdown", "resident share change", "resident 242 MB +105 MB"),
            (container("tmpfs-files", "dmesg"), "charge", "charged share", "charged 256 MB"),
        ]:
            table = self.page(*operands).split(f'id="{section}"')[1].split("</table>")[0]
            self.assertEqual(words(re.search("<thead>.*", table)[0]), f"part {heads}")
            self.assertEqual(words(table.split("<tr")[-1].partition(">")[2]), f"Total {total}")

    def test_the_chart_of_class_metadata_leaves_out_the_cds_archive(self):
        path = fixture("series/jdk17.leak-under-sawtooth.summary.log")
        size = sum(one(self.rows(path), level="category", category=name)["committed_after"] for name in ("Class", "Metaspace"))
        self.assertAlmostEqual(chart_end(self.page(path)), size / MB, delta=0.2)

    def test_the_chart_of_a_limit_shows_what_counts_against_it(self):
        for limit, operands in [(512, ["--memory-limit=512MB", fixture("soak/leaking/direct-jdk17.log")]),
                                (256, container("tmpfs-files", "log")),
                                (400, ["--memory-limit=400MB", fixture("series/jdk21.steady-leak.detail.log")])]:
            markup = self.page(*operands)
            (figure,) = [each for each in markup.split("<figure") if '<path class="limit"' in each]
            self.assertAlmostEqual(chart_end(figure), limit - float(re.search(r"([\d.]+) MB to spare", markup)[1]), delta=0.5)

    def test_the_heading_links_to_the_row_with_its_figures(self):
        def runs(**sizes):
            return [save(summary({name: size * KB + run for name, size in sizes.items()}, pid=100 * sum(sizes.values()) + run)) for run in range(5)]

        for operands, row in [
            ([fixture("series/jdk17.leak-under-sawtooth.summary.log")], r"class metadata .* \+46 MB"),
            (incident("tomcat-jdk17-direct"), r"Other \+39.1 MB"),
            (incident("tomcat-jdk25-heap"), r"byte\[\] .* \+69.4 MB"),
            (container("children", "before", "after"), r"other processes \+182.8 MB"),
            (container("tmpfs-files", "log"), r"shared or tmpfs \+150.0 MB"),
            (container("tmpfs-files", "log", "dmesg"), r"shared or tmpfs \+211.3 MB"),
            (container("xmx-too-large", "after"), "All that the container is charged"),
            ([*runs(Other=10, GC=50), "--vs", *runs(Other=90, GC=50)], r"Other \+80.0 MB"),
            ([*map(fixture, fixtures("runs/jdk17")), "--vs", *map(fixture, fixtures("runs/jdk25"))], "All resident memory -2.0 MB"),
        ]:
            markup = self.page(*operands)
            self.assertIn('<h1><a href="#lead">', markup)
            (target,) = re.findall('id="lead">(.*)', markup)
            self.assertRegex(words(target), rf"\A{row}")

    def test_the_first_chart_of_a_kill_is_the_part_that_it_names(self):
        self.assertAlmostEqual(chart_end(self.page(*container("tmpfs-files", "log", "dmesg"))), 211.3, delta=0.5)

    def test_a_warm_up_that_overshoots_is_a_step(self):
        markup = self.page(save(log([1000, 9900, 9000, 9400, 9000, 9300, 9000, 9400, 9100, 9000, 9300, 9000])))
        self.assertIn("<b>step</b>", markup)
        self.assertNotIn("churn", markup)

    def test_a_small_change_has_no_colour(self):
        for pace, has_colour in ((6, False), (600, True)):
            markup = self.page(save(log([100 + pace * index for index in range(12)])))
            self.assertIn(">growing <", markup)
            self.assertEqual(bool(re.search(r'class="[^"]*\b(up|growing)\b', markup)), has_colour)

    def test_a_cut_report_is_marked_at_its_table(self):
        markup = self.output("-f", "html", save(pair("jdk21")[1].read_text()[:-2000]), warning="cut short")
        self.assertEqual(["Cut short" in section for section in markup.split("<section")[1:]], [False, False, True])

    def test_split_categories_are_one_row(self):
        titles = re.findall(r'<th scope="row">([^<]+)', self.output("-f", "html", *(pair(jdk, "summary")[1] for jdk in ("jdk11", "jdk21"))))
        self.assertEqual([title for title in titles if "Class" in title or "Metaspace" in title], ["Class + Metaspace + Shared class space"])

    def test_the_longest_bar_of_a_snapshot_is_the_most_committed(self):
        widths = [int(width) for width in re.findall(r'<rect x="0" width="(\d+)"', self.output("-f", "html", pair("jdk21", "summary")[1]))]
        self.assertEqual((widths[0], widths), (1000, sorted(widths, reverse=True)))

    def test_bars_stand_to_either_side_of_zero_and_the_smallest_is_visible(self):
        markup = self.page(save(summary({"Other": 100 * KB, "GC": 200 * KB, "Code": 5})), save(summary({"Other": 400 * KB, "GC": 100 * KB, "Code": 6})))
        bars = re.findall(r'<rect x="(\d+)" width="(\d+)"', markup.split('id="categories"')[1])
        self.assertEqual(bars, [("250", "750"), ("0", "250"), ("250", "4")])

    def test_thinning_keeps_a_single_spike_and_dip(self):
        values = [5000] * 3000
        values[1234], values[2345] = 9000, 1000
        line = re.search(r'(?s)<figure.*?class="line" d="([^"]*)"', self.output("-f", "html", save(log(values))))[1]
        heights = [int(height) for height in re.findall(r"[ML]\d+ (\d+)", line)]
        self.assertLessEqual(len(heights), 240)
        self.assertEqual([heights.count(height) for height in (min(heights), max(heights))], [1, 1])

    def test_a_page_of_1400_detail_reports_is_under_1_mb(self):
        reports = [text(f"captured/jdk8u472-stripped/{side}.detail.txt") for side in ("before", "after")]
        markup = self.output("-f", "html", "-a", "-", stdin="".join(reports).encode() * 700)
        self.assertEqual(markup.count("<details>"), 100)
        self.assertLess(len(markup.encode()), MB)
