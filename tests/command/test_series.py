"""Trends, restarts and limits."""
import json
import os
import re

from support import KB, MB, Case, fixture, log, one, pair, parse_rows, save, select, summary, text

DETAIL = "series/jdk21.steady-leak.detail.log"
DIFFS = "series/jdk17.steady-leak.detail-diff.log"
SAWTOOTH = "series/jdk17.leak-under-sawtooth.summary.log"
LEAKING = [10000 + 2048 * index for index in range(8)]
STEADY = [10000] * 8


def trend(rows, category):
    row = one(rows, level="category", category=category)
    return row["trend"], row["bytes_per_hour"]


class Trends(Case):
    def test_a_steady_leak(self):
        for name in (DETAIL, DIFFS):
            rows = self.rows(fixture(name))
            leak = one(rows, site="Unsafe_AllocateMemory0", trend="growing")
            self.assertEqual((trend(rows, "Other"), leak["bytes_per_hour"]), (("growing", 12 * MB), 12 * MB))
            self.assertTrue(self.output(fixture(name)).startswith("# direct memory +22.0 MB and growing by 12.0 MB an hour"))
        self.assertEqual(trend(self.rows(fixture(DETAIL)), "Thread"), ("step", None))

    def test_a_leak_under_a_sawtooth_comes_first_in_text(self):
        rows = self.rows(fixture(SAWTOOTH))
        self.assertEqual(select(rows, level="category")[0]["category"], "Other")
        self.assertEqual((trend(rows, "Metaspace")[0], trend(rows, "Other")[0]), ("growing", "churn"))
        self.assertRegex(self.output("-q", fixture(SAWTOOTH)).splitlines()[1], r" Metaspace +growing +\d+  ▁[▁-█]{22}█$")
        self.assertNotIn("direct buffers", self.output(fixture(SAWTOOTH)))

    def test_no_leak(self):
        self.assertFalse(select(self.rows(fixture("series/jdk25.idle.summary.log")), trend="growing"))
        self.assertEqual(trend(self.rows(fixture("series/jdk17.busy-no-leak.summary.log")), "Other"), ("churn", None))

    def test_arena_chunk_stays_out_of_the_headline(self):
        path = save("".join(summary({"Arena Chunk": size}) for size in LEAKING))
        self.assertRegex(self.output("--fail-on-leak", path), r"\A# no sign of a leak.*or 0 KB without Arena Chunk")

    def test_rates_need_times_or_an_interval(self):
        untimed = save(log(LEAKING, start=None))
        self.assertEqual(trend(self.rows(untimed), "Other"), ("growing", None))
        self.assertIn("give --interval", self.output(untimed))
        self.assertEqual(trend(self.rows("--interval=30s", untimed), "Other"), ("growing", 240 * MB))
        self.assertEqual(trend(self.rows("--interval=30s", save(log(LEAKING))), "Other"), ("growing", 12 * MB))

    def test_times_that_go_backwards(self):
        path = save(log(LEAKING[:4]) + log(LEAKING[4:]))
        self.assertEqual(trend(self.rows(path, warning="report.txt:23: warning: time goes backwards"), "Other"), ("growing", None))

    def test_five_samples_have_no_trend(self):
        self.assertEqual(trend(self.rows(save(log(LEAKING[:5]))), "Other"), (None, None))

    def test_a_last_report_that_is_still_being_written(self):
        for name in (DETAIL, SAWTOOTH):
            whole = text(name)
            last = whole.rindex("Total:")
            expected = self.rows(save(whole[:last]))
            for end in (last + 20, last + 900, whole.find("Virtual memory map", last), whole.find("Details:", last) + 5000):
                if end > last:
                    self.assertEqual(self.rows(save(whole[:end]), warning="cut short"), expected)

    def test_a_diff_that_comes_first_supplies_its_baseline(self):
        result = json.loads(self.output("-f", "json", fixture(DIFFS)))
        self.assertEqual([each["kind"] for each in result["inputs"]], ["baseline"] + ["detail.diff"] * 12)
        printed = [int(size) * KB for size in re.findall(r"Other \(reserved=(\d+)KB", text(DIFFS))]
        self.assertEqual(one(result["rows"], level="category", category="Other")["samples"], printed[:1] + printed)
        self.assertEqual(select(result["rows"], site="Unsafe_AllocateMemory0")[0]["samples"], printed[:1] + [None] + printed[1:])

    def test_five_diffs_and_their_baseline_have_a_rate(self):
        output = self.output(save("".join(re.split(r"(?m)^(?=\d{10}$)", text(DIFFS))[:6])))
        self.assertIn("growing by 12.0 MB an hour, in Other", output)
        self.assertNotIn("--interval", output)

    def test_a_long_sawtooth_does_not_alias_in_a_sparkline(self):
        output = self.output("-q", save(log([10000 + 5000 * (index % 10) for index in range(254)])))
        self.assertTrue(output.endswith("\u2581" * 24 + "\n"), output)

    def test_a_baseline_takes_its_sites_from_the_latest_of_its_own_diffs(self):
        def diff(delta, frame):
            figures = f"100KB +{delta}KB"
            return (f"Total: reserved={figures}, committed={figures}\n- GC (reserved={figures}, committed={figures})\n(malloc={figures} #1)\n"
                    f"[0x00000010] a+0x1\n(malloc=9KB type=GC +1KB #1)\n[0x00000020] a+0x2\n(malloc=9KB type=GC +1KB #1)\n[0x{frame:08}] f{frame}+0x1\n(malloc=50KB type=GC +{delta}KB #1)\n")
        rows = self.rows(save(diff(10, 1) + summary({"GC": 100}) + diff(10, 3) + diff(40, 2)))
        self.assertEqual([one(rows, site=f"f{frame}")["committed_before"] for frame in (1, 2, 3)], [None, None, 40 * KB])

    def test_samples(self):
        output = self.output("-f", "csv", "--samples", save(log([5, 7, 6])))
        self.assertEqual(output.splitlines()[0], "sample,time,level,category,part,committed,reserved,count,site,stack")
        self.assertEqual([(row["sample"], row["time"], row["committed"]) for row in select(parse_rows(output), level="category")],
                         [(1, "2026-03-02T09:00:00Z", 5 * KB), (2, "2026-03-02T09:10:00Z", 7 * KB), (3, "2026-03-02T09:20:00Z", 6 * KB)])


class Restarts(Case):
    def test_a_short_run_does_not_hide_the_leak_before_it(self):
        path = save(log(LEAKING) + log([900, 910], pid=8, start=1772450000))
        warning = r"restarted .*process #1 \(pid 7, 8 reports, outside Java Heap \+14.0 MB\), process #2 \(pid 8, 2 reports, outside Java Heap \+10 KB\); only #1"
        self.assertEqual(trend(self.rows("--fail-on-leak", path, warning=warning, code=1), "Other"), ("growing", 12 * MB))

    def test_the_latest_long_run_is_compared_unless_another_is_chosen(self):
        path = save(log(LEAKING) + log(STEADY, pid=8, start=1772450000))
        self.assertEqual(trend(self.rows(path, warning="only #2"), "Other")[0], "flat")
        self.assertEqual(trend(self.rows("--run=1", path), "Other")[0], "growing")
        self.refused("no such process", "--run=3", path)
        self.refused("processes in a series", "--run=2", *pair("jdk21"))

    def test_several_lower_peaks_prove_a_restart(self):
        def peaks(*categories):
            return save("".join(summary(dict.fromkeys(categories, size), pid=1).replace("#1)", "#1) (at peak)") for size in LEAKING + [900]))
        self.output(peaks("Other", "Class"), warning="process #2 .pid 1, 1 report")
        self.output(peaks("Other"))

    def test_moved_addresses_prove_a_restart(self):
        names = ["restart/jdk11/healthy.detail.txt", "restart/jdk11/leaking.detail.txt", "captured/jdk11/after.detail.txt"]
        path = save("".join(re.sub(r"\A\d+:", "1:", text(name)) for name in names))
        rows = self.rows(path, warning="process #3 .*all are compared, with no trends")
        self.assertEqual(select(rows, level="site")[0]["committed_delta"], 48 * MB)


class Limits(Case):
    PAIR = pair("jdk21")

    def test_fail_on_leak(self):
        for name in (DETAIL, DIFFS, SAWTOOTH):
            self.assertIn(" total ", self.output("--fail-on-leak", fixture(name), code=1, warning=r"\A(nmtdiff: limit exceeded: [\w ]+ is growing.*\n)+\Z"))
        for name in ("jdk25.idle", "jdk17.busy-no-leak"):
            self.output("--fail-on-leak", fixture(f"series/{name}.summary.log"))
        self.output("--fail-on-leak=23MB", fixture(DETAIL))

    def test_a_limit_is_exceeded_only_above_it(self):
        for option, holds, trips in [
            ("max-growth=Other", "48MB", "49151KB"), ("max-growth=other", "1200%", "1199.9%"), ("max-growth=classes", "303", "302"),
            ("max-growth=threads", "21", "20"), ("max-committed=Other", "52MiB", "53247k"), ("max-committed=Other+Other-Java_Heap", "38M", "37.9M"),
        ]:
            with self.subTest(option):
                self.output(f"--{option}={holds}", *self.PAIR)
                self.output(f"--{option}={trips}", *self.PAIR, code=1, warning=r"\Anmtdiff: limit exceeded: .* over the limit of .*\n\Z")

    def test_rounding_between_units_is_no_growth(self):
        self.output("--max-growth=0", save(summary({"GC": 5}, "MB")), save(summary({"GC": 5 * KB + 500})))

    def test_a_late_leak_in_a_long_log_counts_from_its_start(self):
        path = save(log([10000 + 200 * max(0, index - 600) for index in range(1440)]))
        rows = self.rows("--fail-on-leak=100MB", path, code=1, warning="Other is growing")
        self.assertEqual(trend(rows, "Other"), ("growing", 1200 * KB))

    def test_limits_see_what_is_filtered_from_view(self):
        self.output("-c", "GC", "--max-growth=1MB", "--max-growth=Other=0", *self.PAIR, code=1, warning="Total grew by.*\n.*Other grew by 49152 KB")

    def test_a_known_category_in_no_report_is_a_warning(self):
        self.output("--max-growth=Wisp=1MB", *self.PAIR, warning="none of the reports has Wisp")

    def test_a_limit_that_cannot_be_judged(self):
        before, after = self.PAIR
        megabytes = fixture("captured/jdk21/after.summary.mb.txt")
        small, large = save(summary({"GC": 5})), save(summary({"GC": 5, "Other": 9}))
        restarted = save(log(LEAKING[:5]) + log(STEADY, pid=8, start=1772450000))
        holed = save(log(STEADY, start=None) + "Total: reserved=10000KB, committed=10000KB\n- GC (reserved=1KB, committed=1KB)\n" + log(STEADY, start=None))
        for cause, *arguments in [
            ("no category 'Thread_Stack'", "--max-growth=Thread_Stack=1GB", before, after),
            ("no category ''", "--max-growth=Total-=1GB", before, after),
            ("summary is cut short", "--max-growth=1GB", before, save(after.read_text()[:1500])),
            ("a summary is cut short", "--fail-on-leak", holed),
            ("out of order", "--max-growth=1GB", after, before),
            ("repeated", "--max-growth=1GB", after, after),
            ("smaller than the reports' unit, MB", "--max-growth=512KB", before, megabytes),
            ("smaller than the reports' unit, KB", "--max-growth=GC=10%", small, large),
            ("value before is 0", "--max-growth=Other=10%", small, large),
            ("no figure for resident", "--max-growth=resident=1GB", before, fixture("resident/mixed-jdk21/after.txt")),
            ("no figure for threads", "--max-growth=threads=99", small, after),
            ("no figure for classes", "--max-growth=classes=99", before, small),
            ("one report shows no growth", "--max-growth=1GB", after),
            ("out of order", "--max-growth=1GB", *(f"{fixture(DETAIL)}@{number}" for number in (12, 6, 1))),
            ("repeated", "--max-growth=1GB", os.path.relpath(after), f"./{os.path.relpath(after)}"),
            ("last report is cut short", "--max-growth=1GB", save(log(STEADY)[:-9])),
            ("last report is cut short", "--max-committed=1GB", save(log(STEADY) + "Total: reserved=1")),
            ("too few samples", "--fail-on-leak", save(log(LEAKING[:5]))),
            ("in process #1, too few samples", "--fail-on-leak", restarted),
            ("limit exceeded.*\n.*too few samples", "--max-growth=0", "--fail-on-leak", before, after),
        ]:
            with self.subTest(cause):
                self.output(*arguments, code=2, warning=cause)
        self.output("--fail-on-leak", "--run=2", restarted)
        self.output("--max-committed=1GB", "--max-committed=Safepoint=0", megabytes, warning="none of the reports has Safepoint")
