"""Damage is named for what it is, and never becomes a change."""
import gzip
import re
import resource

from support import KB, LEAK, MB, SCRATCH, Case, fixture, fixtures, one, pair, run, save, select, summary, text

BEFORE, AFTER = pair("jdk21")
SUMMARY = text("captured/jdk21/after.summary.txt")


def up_to(report, marker):
    return report[:report.index(marker)]


class Cuts(Case):
    def assert_no_change(self, rows):
        self.assertEqual({row["status"] for row in rows}, {"same", "unknown"})

    def test_a_cut_summary(self):
        cut = up_to(SUMMARY, "-                     Other")
        rows = self.rows(save(SUMMARY), save(cut), warning=rf"report.txt:{cut.count(chr(10)) - 1}: warning: the report is cut short")
        self.assert_no_change(rows)
        other = one(rows, level="category", category="Other")
        self.assertEqual((other["status"], other["committed_before"], other["committed_after"]), ("unknown", 53248 * KB, None))

    def test_a_cut_among_the_sites_keeps_what_came_before(self):
        cut = "".join(AFTER.read_text().partition("Details:")[:2]) + AFTER.read_text().partition("Details:")[2][:3000]
        sites = select(self.rows(BEFORE, save(cut), warning="cut short.*call sites"), level="site")
        self.assertEqual(sites[0]["committed_delta"], LEAK)
        self.assertFalse(select(sites, status="gone"))
        self.assertRegex(self.output("-n20", BEFORE, save(cut), warning="cut short"), r"\d+ more functions are unknown")

    def test_in_megabytes_a_cut_among_the_last_sites_is_found(self):
        whole = text("captured/jdk17/after.detail.mb.txt")
        self.assert_no_change(self.rows(save(whole), save(up_to(whole, "(reserved=4MB, committed=1MB Type=GC)")), warning="cut short"))

    def test_a_busy_jvm_falls_short_with_no_cut(self):
        def busy(report):
            return save(re.sub(r"(Total: .*committed=)(\d+)", lambda match: f"{match[1]}{int(match[2]) + 500}", report))
        self.assertFalse(select(self.rows(pair("jdk21", "summary")[0], busy(SUMMARY)), level="category", status="unknown"))
        self.output(busy(AFTER.read_text()))

    def test_a_large_shortfall_is_never_a_busy_jvm(self):
        self.output(save(re.sub(r"- +Other \(.*\n.*\n", "", AFTER.read_text())), warning="cut short")

    def test_a_large_site_lost_whole_gets_a_note(self):
        lost = save(re.sub(r"(\[0x.*\n)+ +\(malloc=53248KB type=Other.*\n", "", AFTER.read_text()))
        self.assertIn("in AFTER leave most of the malloc in Other unexplained", self.output(BEFORE, lost))

    def test_lines_lost_from_the_middle(self):
        whole = AFTER.read_text()
        for pattern, warning in [
            (r"- +Other \(.*\n.*\n", "cut short"),
            (r"- +Code \(.*\n", "cut short"),
            (r" +\(stack: .*\n", "lines under Thread do not add up"),
            (r" +\(malloc=53248KB type=Other.*\n", "lost its figures"),
        ]:
            with self.subTest(pattern):
                self.assert_no_change(self.rows(AFTER, save(re.sub(pattern, "...\n", whole, count=1)), warning=warning))

    def test_an_unreadable_line(self):
        whole = AFTER.read_text()
        for good in ("(malloc=53248KB #", "Other (reserved=53248KB", "(malloc=53248KB type=Other"):
            with self.subTest(good):
                line = up_to(whole, good).count("\n") + 1
                damaged = save(whole.replace(good, good.replace("53248", "53,248")))
                self.assert_no_change(self.rows(AFTER, damaged, warning=f"txt:{line}: warning: cannot read this line: expected"))

    def test_a_category_that_lost_its_name(self):
        self.assert_no_change(self.rows(save(SUMMARY), save(SUMMARY.replace(" Other (", " (")), warning="expected a category's name"))

    def test_a_paste_that_leaves_out_the_map(self):
        without_map = re.sub(r"(?s)Virtual memory map:.*(?=Details:)", "", AFTER.read_text())
        self.assertEqual(self.rows(BEFORE, save(without_map)), self.rows(BEFORE, AFTER))
        self.output(save(without_map[:-2000]), warning="cut short")

    def test_a_total_that_cannot_be_read_starts_no_report(self):
        broken = summary({"GC": 5}).replace("committed=5KB\n", "comm\n", 1)
        self.assertEqual(self.rows(save(summary({"Other": 9}) + broken), warning=":4: warning: cannot read this Total")[0]["committed_after"], 9 * KB)

    def test_many_damaged_reports_give_few_warnings(self):
        result = run(save((summary({"GC": 9}) + "(arena=x)\n(arena=y)\n") * 50))
        self.assertEqual(result.stderr.count("and 1 more like it"), 10)
        self.assertIn("40 more reports have problems", result.stderr)


class NotReports(Case):
    def test_the_fixtures(self):
        ways_out = {"bad-scale": "scale=KB", "baseline": "baseline command prints no figures", "baseline-jdk8": "baseline command prints no figures",
                    "detail-not-enabled": "ask for summary", "no-baseline": "baseline first", "no-process": "jcmd -l",
                    "not-enabled": "-XX:NativeMemoryTracking=", "statistics": "statistics command"}
        self.assertEqual(len(ways_out), len(fixtures("not-reports/")))
        for name, way_out in ways_out.items():
            self.refused(rf"\Anmtdiff: \S+{name}.txt:2: error: .*{way_out}.*\n\Z", BEFORE, fixture(f"not-reports/{name}.txt"))

    def test_every_other_answer(self):
        for answer, cause in [
            ("", "only a process id"), ("Successfully baselined.", "prints no figures"), ("Baseline failed", "failed to store"),
            ("No detail baseline for comparison", "detail.diff needs a baseline"), ("No baseline to compare to, run 'baseline' command first", "needs a baseline"),
            ("At most one of the following option can be specified: summary, detail", "two sub-commands"), ("No command to execute", "no sub-command"),
            ("Native memory tracking has been turned off", "turned off"), ("Native memory tracking has been shutdown by user", "shut down earlier"),
            ("Shutdown is in progress, it will take a few moments to completely shutdown", "being shut down"),
            ("This option is deprecated and will be ignored.", "ignores the shutdown"), ("Tracking level has been downgraded due to lack of resources", "gave up detail"),
            ("VM.native_memory\nPrint native memory usage", "help text"),
            ("OpenJDK 64-Bit Server VM warning: PrintNMTStatistics is disabled, because native memory tracking is not enabled", "PrintNMTStatistics prints nothing"),
            ("java.lang.IllegalArgumentException: Unknown argument 'sumary' in diagnostic command.", "unknown argument"),
            ("java.lang.IllegalArgumentException: Unknown diagnostic command", "does not know that diagnostic command"),
            ("java.io.IOException: No such process", "no such process"), ("java.io.IOException: Premature EOF", "died while it answered"),
            ("(malloc=12KB, count=3)", "GraalVM"), ("# JRE version: 21", "crash log"),
            ("(malloc=5KB #1)", "include the lines above"), ("Native Memory Tracking:", "cut short before"), ("hello", "no line has"),
        ]:
            with self.subTest(answer[:60]):
                self.refused(cause, save(f"4711:\n{answer}\n"))

    def test_files_that_are_not_text(self):
        self.refused("the file is empty", save(b""))
        self.refused("cannot read: .*folder", SCRATCH)
        self.refused(r"missing\?\[2J: error: cannot open", "missing\x1b[2J")
        self.refused(r"compressed \(gzip\); pass <\(zcat \S+nmt.gz\)", save(gzip.compress(SUMMARY.encode()), "nmt.gz"))


class Limits(Case):
    def site(self, frames, address=0x7f0000000000):
        return "".join(f"[0x{address + depth:016x}]\n" for depth in range(frames)) + "(malloc=1KB +1KB #1)\n"

    def test_frames(self):
        self.output(save(summary({"GC": 1}) + self.site(64)))
        self.refused(":69: error: .*more than 64 frames", save(summary({"GC": 1}) + self.site(65)))

    def test_categories(self):
        self.output(save(summary({f"C{number}": 1 for number in range(1000)})))
        self.refused("1,000 categories", save(summary({f"C{number}": 1 for number in range(1001)})))
        self.refused("1,000 categories", save("".join(summary({f"C{number}": 1}) for number in range(1001))))

    def test_reports(self):
        self.output("-@-1", stdin=summary({"GC": 1}).encode() * 100_000)
        self.refused("100,000 reports", "-", stdin=summary({"GC": 1}).encode() * 100_001)

    def test_sites(self):
        types = "".join(f"[0xAAAAAAAA]\n(malloc=1KB type=T{number})\n" for number in range(1000))
        sites = "".join(types.replace("AAAAAAAA", f"{number:08x}") for number in range(2001))
        self.refused("2 million distinct call sites", "-", stdin=(summary({"GC": 1}) + sites).encode())

    def test_sums(self):
        self.refused("add up to more than", save(summary({"GC": 2**61, "Code": 2**61}, "")))


class Memory(Case):
    def setUp(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (128 * MB, 128 * MB))
        self.capped = {"preexec_fn": cap}
        if run("--version", **self.capped).returncode != 0:
            self.skipTest("a sanitizer's build cannot start under the cap")

    def test_an_endless_line_is_refused(self):
        self.refused("longer than 64 MB", "/dev/zero", **self.capped)

    def test_a_report_after_a_long_line_is_read(self):
        self.assertEqual(self.rows(save("x" * 8 * MB + "\n" + SUMMARY), **self.capped), self.rows(save(SUMMARY)))

    def test_running_out_is_a_message(self):
        sites = "".join(f"[0x{number:016x}] {'f' * 50_000}+0x{number:x}\n(malloc=1KB +1KB)\n" for number in range(3000))
        self.refused("out of memory", "-", stdin=(summary({"GC": 1}) + sites).encode(), **self.capped)
