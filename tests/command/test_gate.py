"""The gate on real servers, and on logs that hold several processes."""
import json
import random
import re

from support import KB, MB, ROOT, Case, fixture, fixtures, log, one, run, save, select, split_log, summary, text

LEAKING = [10000 + 2048 * index for index in range(24)]


def fault(name):
    return fixture(f"faults/runs/{name}")


def prefixed(report, prefix):
    return "".join(f"{prefix} {line}\n" for line in report.splitlines())


class Soaks(Case):
    def test_servers_with_no_native_leak_pass(self):
        for name in fixtures("soak/healthy/") + ["soak/leaking/heap-jdk17.log"]:
            with self.subTest(name):
                self.assertRegex(self.output("--fail-on-leak", fixture(name)), r"(?s)\A# no sign of a leak.*--fail-on-leak passes: ")

    def test_leaks_fail_at_their_rates(self):
        for name, limit, kind, rate in [("direct-jdk17", "10MB", "direct_memory", 50 * MB), ("inflater-jdk25", "1MB", "untracked", 120 * MB)]:
            (finding,) = self.suspects(f"--fail-on-leak={limit}", fixture(f"soak/leaking/{name}.log"), code=1, warning="is growing")
            self.assertEqual(finding["kind"], kind)
            self.assertAlmostEqual(finding["bytes_per_hour"], rate, delta=rate / 4)

    def test_a_leak_in_bursts_still_points_to_netty(self):
        self.assertIn("Netty", self.first_line(fixture("soak/leaking/netty-jdk25.log")))

    def test_a_pass_names_the_suspects_that_it_leaves_out(self):
        self.assertRegex(self.prose("--fail-on-leak", fixture("soak/leaking/netty-jdk25.log")), r"passes: .*direct memory \+64\.0 MB is a suspect, but stopped growing")
        self.assertNotIn("leaves out", self.output("--fail-on-leak", save(log([1000] * 2 + [90000] * 22))))

    def test_what_creeps_on_a_healthy_spark_passes(self):
        self.assertEqual(self.suspects("--fail-on-leak", fixture("soak/long/spark-jdk21.summary.log")), [])

    def test_the_recipe_in_the_manual(self):
        options = re.search(r"nmtdiff (--from=.*) nmt.log", (ROOT / "docs/series.md").read_text())[1].split()
        self.output(*options, fixture("soak/leaking/inflater-jdk25.log"), code=1, warning="untracked resident memory is growing")
        for name in fixtures("soak/healthy/") + fixtures("soak/long/") + fixtures("soak/activemq"):
            self.assertEqual(run(*options, fixture(name)).returncode, 0, name)

    def test_one_zgc_process_is_one_run(self):
        self.assertEqual(len(json.loads(self.output("-f", "json", fixture("soak/activemq-jdk25-zgc.log")))["inputs"]), 411)


class Shapes(Case):
    def test_times_that_repeat_do_not_hide_a_leak(self):
        path = save("".join(summary({"Other": size}, when=f"2026-03-02 09:0{index > 2:d}:00") for index, size in enumerate(LEAKING)))
        self.output("--fail-on-leak", path, code=1, warning=r"it gained 46\.0 MB \(")
        self.output("--fail-on-leak", "--interval=1h", path, code=1, warning=r"at 2\.0 MB an hour")

    def test_a_staircase_fails_wherever_its_steps_fall(self):
        for period in (4, 5, 6, 7):
            for phase in range(period):
                with self.subTest(period=period, phase=phase):
                    self.output("--fail-on-leak", save(log([10000 + (index + phase) // period * 4096 for index in range(24)])), code=1, warning="Other is growing")

    def test_a_staircase_that_has_ended_passes(self):
        self.output("--fail-on-leak", save(log([10000 + min(index // 4, 3) * 4096 for index in range(24)])))

    def test_resident_noise_and_a_step_pass(self):
        # The untracked MB of a healthy Tomcat on JDK 25, as the JIT's arenas came and went.
        sizes = [14, 16, 17, 14, 11, 16, 19, 15, 18, 18, 18, 18, 17, 18, 18, 17, 14, 14, 26, 24, 27, 20, 20, 26]
        self.output("--fail-on-leak=resident=1MB", save("".join(summary({"GC": 100}) + f"VmRSS: {size * KB} kB\n" for size in sizes)))

    def test_an_early_spike_hides_no_later_step(self):
        (suspect,) = self.suspects(save(log([100, 300 * KB] + [100] * 10 + [256 * KB + 100] * 12)))
        self.assertEqual(suspect["bytes"], 256 * MB)

    def test_a_large_early_step_is_named(self):
        self.assertIn("direct memory rose by 2.00 GB in the first third", self.first_line(save(log([100] + [2 * KB * KB] * 5))))

    def test_a_clock_that_was_set_back_does_not_make_a_pass(self):
        path = save(summary({"Other": 10000}, when="2026-10-25 02:50:00") + summary({"Other": 90000}, when="2026-10-25 02:10:00"))
        self.output("--max-growth=10MB", path, code=2, warning="clock was set back")


class MissingSmaps(Case):
    def setUp(self):
        self.reports = split_log(text("soak/leaking/inflater-jdk25.log"))

    @staticmethod
    def bare(report):
        return re.split(r"(?m)^[0-9a-f]+-[0-9a-f]+ [r-][w-]", report)[0]

    def test_a_leak_leads_when_the_first_report_has_none(self):
        path = save(self.bare(self.reports[0]) + "".join(self.reports[1:]))
        self.assertRegex(self.first_line("--fail-on-leak", path, code=1, warning="untracked"), "^# untracked memory .* growing")

    def test_a_pass_does_not_rest_on_the_first_few(self):
        self.output("--fail-on-leak=1GB", save("".join(self.reports[:8] + list(map(self.bare, self.reports[8:])))), code=2, warning="too few samples have a whole smaps")

    def test_given_sizes_do_not_hide_them(self):
        self.output("--fail-on-leak", "--rss=200MB,400MB", save("".join(self.reports)), code=2, warning="--rss replaces the smaps")


class Names(Case):
    def test_what_is_bounded_is_left_out_unless_it_is_named(self):
        for category in ("Java Heap", "Arena Chunk", "Compiler", "Code", "Native Memory Tracking"):
            path = save("".join(summary({category: size, "Other": 5}) for size in LEAKING))
            self.output("--fail-on-leak", path)
            self.output(f"--fail-on-leak=Other+{category}=1MB", path, code=1, warning=f"{category} is growing")

    def test_gc_counts_when_it_far_outgrows_the_heap(self):
        path = save("".join(summary({"Java Heap": 60000 + 1024 * (index > 0), "GC": size}) for index, size in enumerate(LEAKING)))
        self.output("--fail-on-leak", path, code=1, warning="GC is growing")

    def test_gc_counts_only_while_the_heap_stands_still(self):
        self.output("--fail-on-leak", save("".join(summary({"Java Heap": 20 * size, "GC": size}) for size in LEAKING)))
        self.output("--fail-on-leak", save("".join(summary({"Java Heap": MB, "GC": size}) for size in LEAKING)), code=1, warning="GC is growing")

    def test_sizes_and_rates(self):
        path = save(log(LEAKING))
        for holds, trips in [("47MB", "46MB"), ("12.1MB/h", "11.9MB/h"), ("Other=1GB/d", "Other=200MB/d"), ("Total-Other=1MB", "Total=1MB")]:
            self.output(f"--fail-on-leak={holds}", path)
            self.output(f"--fail-on-leak={trips}", path, code=1, warning="Other is growing: it gained 46.0 MB, at 12.0 MB an hour")
        self.assertIn("Other comes closest, growing by 46.0 MB of the 47.0 MB allowed", self.output("--fail-on-leak=47MB", path))
        self.output("--fail-on-leak=1GB/h", save(log(LEAKING, start=None)), code=2, warning="give --interval")
        self.refused("such as 20MB/h", "--fail-on-leak=5MB/week", path)

    def test_threads_and_resident_memory(self):
        self.output("--fail-on-leak=classes=1000", fixture("series/jdk17.leak-under-sawtooth.summary.log"), code=1, warning="classes is growing: it gained 5750")
        self.output("--fail-on-leak=resident=1MB", save(log(LEAKING)), code=2, warning="no figure for resident")


class Window(Case):
    PATH = save(log([1000 * number for number in range(1, 11)]))

    def test_numbers_and_times(self):
        for options, ends in [("--from=3", (3, 10)), ("--from=-4", (7, 10)), ("--to=-2", (1, 9)), ("--from=15m --to=1h", (3, 7)), ("--from=-99 --to=99", (1, 10))]:
            total = self.rows(*options.split(), self.PATH)[0]
            self.assertEqual((total["committed_before"], total["committed_after"]), tuple(1000 * KB * end for end in ends))

    def test_it_narrows_every_run(self):
        path = save(log(LEAKING[:8] + [30000] * 8) + log(LEAKING[:8] + [30000] * 8, pid=8, start=1772460000))
        self.output("--max-growth=1MB", path, code=1, warning="in process #1, .*\n.*in process #2, ")
        self.output("--max-growth=1MB", "--from=-8", path, warning="restarted")

    def test_mistakes(self):
        self.refused("leaves no report", "--from=5", "--to=4", self.PATH)
        self.refused("such as 5 or -24", "--from=0", self.PATH)
        self.refused("give a report's number, or --interval", "--from=5m", save(log(LEAKING, start=None)))


class Runs(Case):
    def test_no_fault_passes_by_accident(self):
        for name, limit, code, warning in [
            ("leak-then-restart.log", "--max-growth=50MB", 1, "in process #1, Total grew by 409600 KB"),
            ("two-pids.log", "--max-growth=20MB", 1, "alternate: process #1 .pid 18209.*process #2 .pid 18210"),
            ("two-pods.log", "--fail-on-leak", 1, r"process #1 .\[pod/app-abcde/app], 6 reports, outside Java Heap .80.0 MB"),
            ("newest-first.csv", "--max-growth=50MB", 1, "grew by 81920 KB"),
            ("first-total-damaged.log", "--max-growth=50MB", 2, "lost its Total"),
            ("last-total-lost.log", "--max-growth=50MB", 2, "lost its Total"),
            ("wrong-smaps.log", "--fail-on-leak", 2, "too few samples have a whole smaps"),
            ("detail-then-summary.log", "--max-growth=100MB", 0, None),
        ]:
            with self.subTest(name):
                self.output(limit, fault(name), code=code, warning=warning)
        self.assertIn("#1 is not shown and has a suspect, direct memory +400.0 MB", self.first_line(fault("leak-then-restart.log"), warning="restarted"))
        self.output("--max-growth=50MB", "--from=2", fault("first-total-damaged.log"), code=2, warning="one report shows no growth")

    def test_other_processes_are_named_as_such(self):
        self.assertIn("from two processes", self.output(fault("one-jcmd-two-jvms.txt")))
        self.assertEqual([each["pid"] for each in json.loads(self.output("-f", "json", fault("pid-on-heading.txt")))["inputs"]], [41, 52])
        self.output(fault("heap-limit-differs.txt"), warning="several processes")

    def test_times(self):
        self.assertIn("newest first", self.output(fault("newest-first.csv")))
        result = json.loads(self.output("-f", "json", *map(fixture, fixtures("faults/runs/times-in-names/"))))
        self.assertEqual([each["time"][11:16] for each in result["inputs"][1:]], ["09:00", "10:00", "18:00"])
        self.assertIn("times in their names", result["notes"][0])
        self.assertEqual(one(self.rows(fault("zone-change.log")), level="category", category="Other")["bytes_per_hour"], 6 * MB)
        unknown_zone = save(fault("zone-change.log").read_text().replace("EST", "IST"))
        self.assertFalse([row for row in self.rows(unknown_zone) if row["bytes_per_hour"]])

    def test_two_operands_keep_their_order_whatever_their_names(self):
        files = save(summary({"GC": 9}), "nmt-20260302-1000.txt"), save(summary({"GC": 5}), "nmt-20260302-0900.txt")
        self.assertEqual(self.rows(*files, warning="its time is earlier")[0]["committed_delta"], -4 * KB)

    def test_a_prefix_that_names_a_thread_is_one_process(self):
        chance = random.Random(3)
        for threads in (2, 5, 100):
            path = save("".join(prefixed(summary({"Other": size}, pid=1), f"09:{number:02}:00.123 [worker-{chance.randrange(threads)}] INFO")
                                for number, size in enumerate(LEAKING)))
            self.assertEqual(len(select(self.rows(path), trend="growing", level="category")), 1)

    def test_two_healthy_pods_pass(self):
        chance = random.Random(4)
        path = save("".join(prefixed(summary({"Other": size + chance.randrange(200)}, pid=1), f"[pod/app-{size}]") for _ in range(24) for size in (20000, 50000)))
        self.output("--fail-on-leak", path, warning="alternate")

    def test_a_leak_in_any_run_never_passes(self):
        for seed in range(300):
            chance = random.Random(seed)
            count, in_pods, alternate = chance.randint(2, 4), chance.random() < 0.5, chance.random() < 0.5
            leaker, reports = chance.randrange(count), []
            for number in range(count):
                base = chance.randrange(10000, 90000)
                for index in range(chance.randint(8, 24) if number == leaker else chance.randint(1, 24)):
                    when = 1772442000 + 600 * index + (number if alternate else 20000 * number)
                    report = summary({"Class": base, "Other": 9000 + chance.randrange(100) + 3000 * index * (number == leaker)}, pid=1 if in_pods else 7 + number, when=when)
                    reports.append((when, number, prefixed(report, f"[pod/app-{'abcd'[number]}]") if in_pods else report))
            reports.sort()
            for harm in chance.sample(["shuffle", "swap", "reverse", "drop", "damage", "cut"], chance.randint(0, 2)):
                reports = self.harmed(reports, harm, leaker, chance)
            with self.subTest(seed=seed):
                self.assertIn(run("--fail-on-leak", "-", stdin="".join(report for _, _, report in reports).encode()).returncode, (1, 2))

    @staticmethod
    def harmed(reports, harm, leaker, chance):
        if harm in ("shuffle", "reverse"):
            return chance.sample(reports, len(reports)) if harm == "shuffle" else reports[::-1]
        if harm == "swap":
            middle = chance.randrange(len(reports))
            return reports[middle:] + reports[:middle]
        spoil = {"drop": lambda report: "", "damage": lambda report: report.replace("committed=", "comm", 1), "cut": lambda report: report[:report.index("(malloc")] + "\n"}[harm]
        return [(when, number, spoil(report) if number != leaker and "(malloc" in report and chance.random() < 0.3 else report) for when, number, report in reports]
