"""Which samples the operands make, in what order, and of which processes."""
import json
import re

from support import KB, MB, Case, captured, fixture, log, one, printed_categories, run, save, split_log, summary, text
from test_java import dump
from test_recordings import chunks, recording
from test_without_nmt import sections

START = 1772442000
RISING = [10000 + 40 * KB * index for index in range(8)]
NMT, SMAPS = ([fixture(f"process/maps-jdk25/{side}.{kind}") for side in ("before", "after")] for kind in ("nmt.txt", "smaps"))
CAPTURES = captured("no-nmt/zstd-streams-jdk25")
RIGHT_ORDER = "before its own sections, as in a.nmt a.smaps b.nmt b.smaps"


def report(size, seconds=None, pid=7):
    return summary({"Other": size}, pid=pid, when=None if seconds is None else START + seconds)


def status(size, seconds=None):
    return ("" if seconds is None else f"{START + seconds}\n") + f"VmRSS: {size} kB\n"


def without_peaks(content):
    return re.sub(r" ?\((?:at peak|peak=[^)]*)\)|, (?:at peak|peak=\d+KB)", "", content)


class SampleCase(Case):
    def inputs(self, *arguments, **options):
        return json.loads(self.output("-f", "json", *arguments, **options))["inputs"]

    def growth(self, *arguments, **options):
        return self.rows(*arguments, **options)[0]["committed_delta"]


class Sections(SampleCase):
    def test_they_join_a_report_of_the_same_minute(self):
        for seconds in (None, -60, 0, 60):
            with self.subTest(seconds):
                rows = self.rows(save(report(100, 0)), save(status(5000, seconds)))
                self.assertEqual((rows[0]["committed_after"], one(rows, level="resident")["committed_after"]), (100 * KB, 5000 * KB))

    def test_another_time_starts_a_sample(self):
        first, last = save(report(100, 0)), save(report(200, 7200))
        for between in (save(status(5000, 61)), save(f"{START + 61}\n" + dump("main"))):
            self.assertEqual([each["kind"] for each in self.inputs(first, between, last)], ["summary", "none", "summary"])
        self.refused("within a minute", first, save(status(5000, 61)))

    def test_the_time_in_a_name_counts(self):
        nmt = save(report(100), "nmt-20260302-0900.txt")
        self.assertEqual(len(self.inputs(nmt, save(status(5000), "status-20260302-0900.txt"))), 1)
        self.refused("within a minute", nmt, save(status(5000), "status-20260302-1000.txt"))

    def test_all_reports_before_all_sections(self):
        self.assertEqual(len(self.inputs(NMT[0], SMAPS[0], NMT[1], SMAPS[1])), 2)
        self.refused(f"after.smaps:.*{RIGHT_ORDER}", *NMT, *SMAPS)
        self.refused(RIGHT_ORDER, *map(save, (report(100, 0), report(200, 3600), status(5000, 0), status(6000, 3600))))
        names = [f"{kind}-20260302-{clock}.txt" for kind in ("nmt", "status") for clock in ("0900", "1000")]
        self.refused(RIGHT_ORDER, *map(save, (report(100), report(200), status(5000), status(6000)), names))

    def test_a_stray_thread_dump_does_not_hide_the_captures(self):
        threads = save(sections(CAPTURES[1])[2], "jstack.txt")
        self.assertTrue(self.suspects(*CAPTURES))
        for operands in ([*CAPTURES, threads], [CAPTURES[0], threads, CAPTURES[1]], [save(CAPTURES[0].read_text() + CAPTURES[1].read_text() * 2), threads]):
            self.refused(r"jstack.txt:\d+: error: these sections belong to no report", *operands)

    def test_a_stray_file_is_no_run_of_a_side(self):
        runs = [save(report(100 + pid, pid=pid) + status(5000)) for pid in range(2, 10)]
        self.refused("belong to no report", *runs[:4], "--vs", *runs[4:], save(status(5000)))

    def test_a_partial_last_sample_passes_no_limit(self):
        operands = [save(report(100, seconds) + status(5000)) for seconds in (0, 600)] + [save(status(5000, 1200), "status.txt")]
        self.assertEqual(len(self.inputs(*operands)), 3)
        self.output("--max-growth=resident=1GB", *operands, code=2, warning="status.txt, has only some of the sections")
        self.output("--max-growth=resident=1GB", "--to=2", *operands)

    def test_files_of_equal_sections_are_a_series(self):
        self.assertEqual(one(self.rows(*(save(status(size)) for size in (5000, 6000, 8000))), level="resident")["committed_delta"], 3000 * KB)


class TwoLogs(SampleCase):
    @staticmethod
    def rotated(at, **options):
        return save(log(RISING[:at], **options)), save(log(RISING[at:], **{"start": START + 600 * at, **options}))

    def test_they_equal_the_whole_log_wherever_it_was_rotated(self):
        for options in ({}, {"pid": None}, {"start": None}):
            whole = self.rows(save(log(RISING, **options)))
            for at in range(1, len(RISING)):
                with self.subTest(options=options, at=at):
                    self.assertEqual(self.rows(*self.rotated(at, **options)), whole)
        self.output("--max-growth=100MB", *self.rotated(6), code=1, warning=f"grew by {RISING[-1] - RISING[0]} KB")

    def test_a_real_log(self):
        name = "series/jdk21.steady-leak.detail.log"
        reports = split_log(text(name))
        self.assertEqual(self.rows(save("".join(reports[:9])), save("".join(reports[9:]))), self.rows(fixture(name)))

    def test_two_processes_in_each_log(self):
        turns = [report(size, 600 * index) + report(500, 600 * index, pid=8) for index, size in enumerate(RISING)]
        self.assertEqual(self.growth(save("".join(turns[:6])), save("".join(turns[6:])), warning="alternate"), (RISING[-1] - RISING[0]) * KB)

    def test_a_number_still_picks_one_report(self):
        self.assertEqual(self.growth(*(f"{path}@-1" for path in self.rotated(6))), (RISING[-1] - RISING[5]) * KB)

    def test_otherwise_the_last_of_each_is_taken(self):
        first = save(log(RISING[:4]))
        for title, before, after in [
            ("two reports each", save(log(RISING[2:4])), save(log(RISING[6:], start=START + 9000))),
            ("another id", first, save(log(RISING, pid=8, start=START + 9000))),
            ("an older copy", first, save(log(RISING))),
            ("no sign of one process", save(log(RISING[:4], pid=None)), save(log(RISING, pid=None, start=START + 90000))),
        ]:
            with self.subTest(title):
                self.assertEqual(self.growth(before, after, warning=r"\A(.* the last is taken.*\n){2}\Z"), (RISING[-1] - RISING[3]) * KB)

    def test_a_restart_with_the_same_id(self):
        reports = [re.sub(r"\A.*\n", "", each) for each in split_log(text("soak/healthy/tomcat-jdk17-g1.log"))]
        self.assertEqual(len(self.inputs(save("".join(reports[:9])), save("".join(reports[:5])), warning="the last is taken")), 2)

    def test_swapped_logs_pass_no_limit(self):
        self.output("--max-growth=1GB", *reversed(self.rotated(4)), code=2, warning="swap the operands")

    def test_recordings(self):
        parts = list(chunks(recording("jdk25-chunks")))
        self.assertEqual(self.rows(save(b"".join(parts[:3])), save(b"".join(parts[3:]))), self.rows(save(b"".join(parts))))


class Order(SampleCase):
    def test_a_process_id_makes_no_difference(self):
        for pids in ((7, 7, 7), (None, None, None), (7, None, 7), (None, 7, 7)):
            early, middle, late = (report(size, seconds, pid) for size, seconds, pid in zip(RISING, (0, 600, 1200), pids))
            with self.subTest(pids):
                self.output("--max-growth=10MB", save(late), save(middle), code=2, warning="its time is earlier")
                self.output("--max-growth=10MB", save(late), save(early), save(middle), code=2, warning="time goes backwards")
                self.output("--max-growth=10MB", save(late + middle + early), code=1, warning=f"grew by {RISING[2] - RISING[0]} KB")
                self.output("--max-growth=1GB", save(late + middle), code=2, warning="clock was set back")

    def test_times_in_names_show_a_swap(self):
        for pid in (7, None):
            files = save(report(900, pid=pid), "nmt-20260302-1000.txt"), save(report(500, pid=pid), "nmt-20260302-0900.txt")
            self.assertEqual(self.growth(*files, warning="its time is earlier"), -400 * KB)

    def test_two_processes_may_come_in_either_order(self):
        self.output("--max-growth=1MB", "--match=name", save(report(900, 600, None)), save(report(500, 0, None)))
        self.output("--max-growth=1MB", save(report(900, 600, 7)), save(report(500, 0, 8)))


class Defects(SampleCase):
    def test_a_cut_or_lost_chunk_passes_no_limit(self):
        parts = list(chunks(recording("jdk25-chunks")))
        whole = b"".join(parts)
        for limit in ("--fail-on-leak=1GB", "--max-growth=1GB"):
            self.output(limit, save(whole))
            for operands in ([whole[:-1]], [b"".join(parts[:2] + parts[3:])], [*parts[:2], parts[2][:-1], *parts[3:]]):
                self.output(limit, *map(save, operands), code=2, warning="a chunk of the recording is cut short or lost")

    def test_a_cut_recording_can_still_fail_one(self):
        self.output("--max-growth=Other=1MB", save(recording("jdk25-chunks")[:-1]), code=1, warning="Other grew by")

    def test_what_is_left_out_is_no_defect(self):
        self.output("--max-growth=1GB", "--to=5", save(recording("jdk25-chunks")[:-1]), warning="cut short")

    def test_too_few_runs(self):
        runs = [save(report(100 + pid, pid=pid)) for pid in range(2, 10)]
        self.output("--max-committed=1GB", *runs[:4], "--vs", *runs[4:])
        self.output("--max-committed=1GB", *runs[:3], "--vs", *runs[4:], code=2, warning="too few (runs|processes)")

    def test_a_cut_in_a_run_that_is_not_shown(self):
        cut = "Total: reserved=10000KB, committed=10000KB\n- GC (reserved=1KB, committed=1KB)\n"
        path = save(log([10000] * 3, start=None) + cut + log([10000] * 3, start=None) + log([500] * 8, pid=8, start=None))
        self.output("--max-growth=1GB", path, code=2, warning="process #1.*a summary is cut short")
        self.output("--max-growth=1GB", "--run=2", path)


class Restarts(SampleCase):
    @staticmethod
    def leaking(reports):
        """With no times or peaks, and 9 MB more of Other in each report."""
        def add(match, extra):
            return re.sub(r"(reserved|committed|malloc)=(\d+)", lambda size: f"{size[1]}={int(size[2]) + extra}", match[0])
        return "".join(re.sub(r"(?m)^Total: .*|^- +Other \(.*\n.*", lambda match, extra=9 * KB * index: add(match, extra), without_peaks(each.split("\n", 1)[1]))
                       for index, each in enumerate(reports))

    def test_one_id_and_no_peaks(self):
        for name in ("h2-jdk11-g1", "tomcat-jdk17-g1", "shop-jdk25-smaps"):
            reports = [each.split("Virtual memory map")[0] for each in split_log(text(f"soak/healthy/{name}.log"))[:9]]
            growth = printed_categories(reports[8])["Other"][0] - printed_categories(reports[0]).get("Other", [0])[0] + 72 * MB
            with self.subTest(name):
                path = save("".join(self.leaking(reports[:count]) for count in (9, 9, 2)))
                self.output("--max-growth=Other=50MB", path, code=1, warning=rf"(?s)#3 \([^)]*2 reports.*#1, Other grew by {growth // KB} KB.*#2, Other grew by {growth // KB} KB")

    def test_two_pods_with_one_id_and_no_prefix(self):
        def pod(size, peak):
            return summary({"Other": size, "Class": peak, "GC": peak}, pid=1).replace(f"={peak}KB #1)", f"={peak}KB #1) (at peak)")
        path = save("".join(pod(10000 + 2 * KB * index, 90000) + pod(500, 20000) for index in range(8)))
        self.output("--max-growth=10MB", path, code=1, warning=rf"(?s)alternate.*in process #1, Total grew by {14 * KB} KB")

    def test_a_report_with_no_id_stays_in_its_run(self):
        path = save("".join(report(size, 600 * index, pid=7 if index % 3 else None) for index, size in enumerate(RISING)))
        self.assertEqual(len(self.inputs(path)), len(RISING))

    def test_thousands_of_processes(self):
        reports = (report(100 + 90 * KB * late * (pid == 3000), pid=pid) for pid in range(2, 4002) for late in (0, 1))
        result = run("--max-growth=50MB", save("".join(reports)), timeout=60)
        self.assertEqual((result.returncode, re.findall(r"in process #(\d+)", result.stderr)), (1, ["2999"]))
