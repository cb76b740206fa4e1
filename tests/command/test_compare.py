"""Whole, clean reports of one process."""
import itertools
import re

from support import JDKS, KB, LEAK, MB, Case, fixture, fixtures, identity, one, pair, parse_rows, printed_categories, run, save, select, summary, text


class Pairs(Case):
    def test_the_planted_leak_is_the_first_site(self):
        for jdk in JDKS:
            with self.subTest(jdk):
                leak = select(self.rows(*pair(jdk)), level="site")[0]
                self.assertEqual((leak["committed_delta"], leak["count_delta"], leak["status"]), (LEAK, 48, "changed"))
                first = next(line.split() for line in self.output(*pair(jdk)).splitlines() if " site " in line and line[0] != "#")
                self.assertEqual(first[:6], ["49152", "4096", "53248", "49152", "48", "site"])

    def test_rows_add_up_and_swapping_negates_every_delta(self):
        groups = [fixtures(f"captured/{jdk}/") for jdk in JDKS]
        pairs = [each for names in groups for each in zip(names, names[1:] + names[:1])]
        pairs += itertools.combinations([f"captured/{jdk}/after.detail.txt" for jdk in JDKS if jdk != "jdk25-bytes"], 2)
        others = fixtures("restart/*/") + fixtures("embedded/") + fixtures("resident/*/*.txt") + fixtures("series/")
        pairs += zip(others, others[1:])
        opposite = {"new": "gone", "gone": "new"}
        for names in pairs:
            with self.subTest(names):
                files = [fixture(name) for name in names]
                forward = self.rows(*files, warning=".*")
                backward = {identity(row): row for row in self.rows(*reversed(files), warning=".*")}
                self.assertEqual(len(forward), len(backward))
                for row in forward:
                    mirror = backward[identity(row)]
                    self.assertEqual(mirror["status"], opposite.get(row["status"], row["status"]))
                    for column in ("committed_delta", "reserved_delta", "count_delta"):
                        self.assertEqual(mirror[column], row[column] and -row[column])

    def test_in_bytes_everything_adds_up_exactly(self):
        rows = self.rows(*pair("jdk25-bytes"))
        categories = select(rows, level="category")
        self.assertEqual(sum(row["committed_delta"] for row in categories), rows[0]["committed_delta"])
        for category in categories:
            parts = select(rows, level="part", category=category["category"])
            self.assertEqual(sum(row["reserved_after"] for row in parts), category["reserved_after"])

    def test_sites_with_no_category_are_pooled(self):
        rows = self.rows(*pair("jdk8u144"))
        self.assertEqual({row["category"] for row in select(rows, level="site")}, {None})
        self.assertEqual(sorted(row["part"] for row in select(rows, level="rest")), ["malloc", "mmap"])

    def test_what_a_whole_report_lacks_is_zero(self):
        rows = self.rows(save(summary({"GC": 5, "Odd, new": 9})), save(summary({"GC": 5, "Other": 70})))
        self.assertEqual([(row["category"], row["status"], row["committed_delta"], row["count_delta"]) for row in select(rows, level="category")],
                         [("Other", "new", 70 * KB, 1), ("Odd, new", "gone", -9 * KB, -1), ("GC", "same", 0, 0)])

    def test_sizes_are_64_bit(self):
        rows = self.rows(save(summary({"GC": 1}, "")), save(summary({"GC": 2**58 + 3}, "")))
        self.assertEqual(rows[0]["committed_delta"], 2**58 + 2)

    def test_a_summary_against_a_detail_report_compares_no_sites(self):
        files = pair("jdk21", "summary")[0], pair("jdk21")[1]
        self.assertFalse(select(self.rows(*files), level="site"))
        self.assertIn("No call sites are compared: BEFORE is a summary", self.output(*files))

    def test_rounding_between_units_is_no_change(self):
        files = fixture("captured/jdk21/after.summary.txt"), fixture("captured/jdk21/after.summary.mb.txt")
        # The JIT freed its scratch space between the two captures.
        self.assertEqual([row["category"] for row in select(self.rows(*files), level="category") if row["status"] != "same"], ["Arena Chunk"])
        self.assertIn("different units (KB and MB)", self.output(*files))


class Snapshots(Case):
    def test_every_report_gives_its_printed_figures(self):
        for name in fixtures("captured/*/[ab]") + fixtures("embedded/") + fixtures("restart/*/"):
            with self.subTest(name):
                rows = self.rows(fixture(name))
                found = {row["category"]: row["committed_after"] for row in rows if row["level"] in ("total", "category")}
                printed = {category: size for category, (size, _) in printed_categories(text(name)).items()}
                self.assertEqual({category: size for category, size in found.items() if size or category in printed}, printed)
                self.assertEqual({(row["status"], row["committed_before"], row["committed_delta"]) for row in rows}, {(None, None, None)})

    def test_parts_and_information(self):
        rows = self.rows(fixture("captured/jdk25/after.summary.txt"))
        expected = {
            ("info", "Total", "malloc"): (79844, None, 33106),
            ("info", "Total", "mmap"): (129428, 1720280, None),
            ("info", "Class", "array_classes"): (None, None, 144),
            ("info", "Class", "metadata"): (2304, 65536, None),
            ("info", "Class", "class_space_waste"): (548, None, None),
            ("info", "Class", "malloc_peak"): (742, None, 9411),
            ("info", "Thread", "threads"): (None, None, 41),
            ("info", "Thread", "arena_peak"): (110, None, 78),
            ("info", "Shared class space", "mmap_peak"): (14080, None, None),
            ("info", "Shared class space", "readonly"): (0, None, None),
            ("part", "Thread", "stack"): (3180, 41984, None),
            ("part", "Thread", "arena"): (46, 46, 78),
            ("part", "Native Memory Tracking", "overhead"): (582, 582, None),
            ("category", "Thread", None): (3325, 42129, 249),
        }
        for (level, category, part), (committed, reserved, count) in expected.items():
            row = one(rows, level=level, category=category, part=part)
            self.assertEqual((row["committed_after"], row["reserved_after"], row["count_after"]),
                             (committed and committed * KB, reserved and reserved * KB, count), row)


class Diffs(Case):
    def test_a_diff_alone_gives_the_deltas_that_the_jvm_printed(self):
        for name in fixtures("captured/*/jvm."):
            with self.subTest(name):
                rows = self.rows(fixture(name))
                printed = printed_categories(text(name))
                if "jdk7" in name and "Thread" in printed:
                    printed["Thread"] = (printed["Thread"][0] + 41984 * KB, printed["Thread"][1] + 20480 * KB)
                found = {row["category"]: (row["committed_after"], row["committed_delta"]) for row in rows if row["level"] in ("total", "category")}
                self.assertEqual({category: found[category] for category in printed}, printed)

                figures = re.findall(r"^\[0x.*\n +\((?:malloc=|mmap: .*committed=|)\d+KB(?: type=[A-Za-z ]+?)?(?: ([-+]\d+)KB)?[,) ](?![-+a-z]|[A-Z][a-z]+ )", text(name), re.MULTILINE)
                sites = select(rows, level="site")
                self.assertEqual(len(figures) > 20, "detail" in name)
                self.assertEqual(sum(row["committed_delta"] for row in sites), sum(int(delta or 0) for delta in figures) * KB)

    def test_a_site_that_a_diff_does_not_list_is_unknown(self):
        for name in fixtures("captured/*/jvm.detail"):
            with self.subTest(name):
                sites = select(self.rows(fixture(name.replace("jvm.detail.diff", "before.detail")), fixture(name)), level="site")
                self.assertEqual(sites[0]["committed_delta"], LEAK)
                self.assertTrue(select(sites, status="unknown"))
                listed_as_gone = len(re.findall(r"\((?:malloc=)?0KB", text(name)))
                self.assertLessEqual(len(select(sites, status="gone")), listed_as_gone)
                self.assertEqual({(row["committed_after"], row["committed_delta"]) for row in select(sites, status="unknown")}, {(None, None)})

    def test_a_wrapped_counter_is_negative(self):
        report = ("Total: reserved=900KB +40KB, committed=900KB +40KB\n- Compiler (reserved=900KB +40KB, committed=900KB +40KB)\n"
                  f"(malloc=1000KB +10KB #4)\n(arena={2**54 - 100}KB +30 #2)\n")
        arena = one(self.rows(save(report), warning=r"report.txt:4: warning: .* wrapped"), part="arena")
        self.assertEqual((arena["committed_after"], arena["committed_delta"]), (-100 * KB, 30 * KB))


class Order(Case):
    def test_the_same_operand_twice(self):
        self.output(*[pair("jdk21")[0]] * 2, warning="given twice")

    def test_swapped_operands_show_in_the_peaks(self):
        for kind in ("detail", "summary"):
            self.output(*reversed(pair("jdk21", kind)), warning="older than BEFORE .its peaks are lower.*--match=symbol")
        self.output(*reversed(pair("jdk21")), "--match=symbol")

    def test_swapped_operands_show_in_the_times(self):
        early, late = (save(summary({"GC": MB}, pid=7, when=when)) for when in (1772442000, 1772445600))
        self.output(late, early, warning="its time is earlier")
        self.output(late, save(summary({"GC": MB}, pid=8, when=1772442000)))

    def test_different_runs_are_in_no_order(self):
        healthy, leaking = (fixture(f"restart/jdk21/{name}.detail.txt") for name in ("healthy", "leaking"))
        self.assertEqual(parse_rows(self.output("-f", "csv", leaking, healthy))[0]["status"], "changed")

    def test_strict_makes_a_warning_an_error(self):
        self.refused("--strict", "--strict", *reversed(pair("jdk21")))
        self.assertEqual(run("--strict", *pair("jdk21")).returncode, 0)
