"""Growth has nowhere to hide: inputs for which a wrong verdict is easy to give. fixtures/README.md has their truth."""
import json
import re

from scoring import blames, breaches
from support import KB, LEAK, MB, Case, fixture, fixtures, log, one, pair, parse_rows, run, save, select, truths


def case(name):
    return fixture(f"verdicts/{name}")


def sides(before, after):
    return [*map(fixture, fixtures(f"verdicts/{before}")), "--vs", *map(fixture, fixtures(f"verdicts/{after}"))]


def megabytes_in(line):
    """The sizes that a line gives in MB, with their signs."""
    return [float(size) for size in re.findall(r"([-+]?\d+(?:\.\d+)?) MB", line)]


class Judged(Case):
    """Its helpers allow warnings, since these tests are about the answer."""

    def stdout(self, *arguments):
        result = run(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def answer(self, *arguments):
        return json.loads(self.stdout("-f", "json", *arguments))

    def opening(self, *arguments):
        return self.stdout(*arguments).splitlines()[0]


class Verdicts(Judged):
    def test_a_whole_capture_after_smaps_alone_still_shows_the_native_leak(self):
        answer = self.answer(case("before.smaps"), case("capture-after.txt"))
        self.assertEqual(answer["verdict"], "suspect")
        self.assertEqual(answer["findings"][0]["kind"], "untracked")
        self.assertAlmostEqual(answer["findings"][0]["bytes"], 102.9 * MB, delta=MB)

    def test_a_suspect_stays_one_when_another_category_grows_too(self):
        before, after = case("two-grow-before.txt"), case("two-grow-after.txt")
        level = save(after.read_text().replace("117760KB", "102400KB").replace("134144KB", "118784KB"))
        for title, last in [("Metaspace stays level", level), ("Metaspace grows", after)]:
            with self.subTest(title):
                suspects = select(self.answer(before, last)["findings"], suspect=True)
                self.assertEqual([each["bytes"] for each in suspects if "Internal" in each["text"]], [15 * MB])

    def test_a_heap_that_shrinks_does_not_hide_a_rise_outside_nmt(self):
        self.assertIn(self.answer(case("heap-shrinks.txt"))["verdict"], ("suspect", "unclear"))

    def test_the_first_line_names_a_large_early_step(self):
        line = self.opening(case("early-step.log"))
        self.assertIn("direct memory", line)
        self.assertIn(250, megabytes_in(line))

    def test_a_larger_heap_after_a_restart_is_unclear_and_not_harmless(self):
        files = case("restart.before.txt"), case("restart.after.txt")
        self.assertEqual(self.answer(*files)["verdict"], "unclear")
        self.assertNotRegex(self.stdout(*files), "(?i)harmless.*Java heap")

    def test_one_capture_is_unclear_and_opens_with_its_largest_parts(self):
        path = case("direct-leak.one-capture.txt")
        self.assertEqual(self.answer(path)["verdict"], "unclear")
        self.assertRegex(self.opening(path), "native memory.*Java heap")

    def test_an_upgrade_leads_with_resident_memory(self):
        line = self.opening(*sides("upgrade/jdk17-", "upgrade/jdk25-"))
        self.assertIn("resident", line)
        self.assertAlmostEqual(megabytes_in(line)[0], -110, delta=1)

    def test_an_upgrade_has_one_row_for_the_library_of_both_jvms(self):
        rows = select(self.answer(*sides("upgrade/jdk17-", "upgrade/jdk25-"))["rows"], level="resident", part="library")
        self.assertEqual([row["status"] for row in rows if row["site"].endswith("libjvm.so")], ["changed"])

    def test_the_breakdown_on_jdk_8_has_the_direct_memory_of_the_finding(self):
        answer = self.answer(*pair("jdk8u144"))
        self.assertAlmostEqual(one(answer["findings"], kind="direct_memory")["bytes"], LEAK, delta=MB)
        self.assertAlmostEqual(one(answer["breakdown"], part="direct")["change"], LEAK, delta=MB)
        self.assertRegex(self.stdout(*pair("jdk8u144")), r"(?m)^# +direct memory .*%.*\+48(\.0)? MB")

    def test_a_resident_size_of_zero_is_refused_on_either_side(self):
        for sizes in ("0,200MB", "200MB,0"):
            with self.subTest(sizes):
                self.refused("--rss", f"--rss={sizes}", *pair("jdk21", "summary"))


class Each(Judged):
    def test_a_leak_before_a_restart_is_not_ok(self):
        (row,) = parse_rows(self.stdout("--each", "-f", "csv", case("leak-then-restart.log")))
        self.assertIn(row["verdict"], ("suspect", "unclear"))

    def test_a_crash_with_no_size_keeps_its_columns(self):
        path = fixture("crashes/made-no-thread.log")
        self.assertEqual(self.stdout("-q", "--each", path).split()[:3], ["suspect", "-", "out_of_memory"])


class Gate(Judged):
    def assert_fails(self, path, words):
        """The default gate exits 1, with a breach that matches the pattern."""
        result = run("--fail-on-leak", path)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex("\n".join(line for line in breaches(result) if "is growing" in line), words)

    def test_a_large_change_that_the_runs_cannot_confirm_is_undecided(self):
        result = run("--max-growth=50MB", "-f", "json", *sides("vs/old-", "vs/new-"))
        self.assertEqual(result.returncode, 2)
        self.assertEqual([limit["verdict"] for limit in json.loads(result.stdout)["limits"]], ["unjudged"])

    def test_resident_memory_far_beyond_what_is_committed_fails(self):
        self.assert_fails(case("rss-leak.jfr"), "resident|outside NMT")

    def test_a_steady_leak_in_a_large_metaspace_fails(self):
        for name in ("metaspace.log", "metaspace-with-loaders.log"):
            with self.subTest(name):
                self.assert_fails(case(name), "Metaspace")
                finding = json.loads(run("-f", "json", case(name)).stdout)["findings"][0]
                self.assertAlmostEqual(finding["bytes_per_hour"], 126 * MB, delta=2 * MB)

    def test_growing_shared_memory_fails(self):
        self.assert_fails(case("gate-shm-mapped.log"), "shared memory")

    def test_growing_java_objects_fail(self):
        self.assert_fails(case("sessions.heap-captures.log"), "Java (objects|[Hh]eap)")

    def test_a_thread_leak_without_nmt_fails(self):
        self.assert_fails(fixture("recordings/thread-leak-serial-jdk25/log.txt"), "(?i)thread")
        passed = run("--fail-on-leak=Total-Thread", fixture("recordings/thread-leak-serial-jdk25/log.txt"))
        self.assertEqual((passed.returncode, "this option leaves it out" in passed.stdout), (0, True))

    def test_a_few_threads_that_start_during_warm_up_do_not_fail(self):
        result = run("--fail-on-leak", "-f", "json", case("warm-up-jdk25.log"))
        self.assertIn(result.returncode, (0, 2), result.stderr)
        self.assertIn(json.loads(result.stdout)["limits"][0]["verdict"], ("held", "unjudged"))

    def test_a_gate_does_what_the_option_that_it_prints_does(self):
        path = fixture("soak/long/spark-jdk21.summary.log")
        for option in ("--fail-on-leak", "--fail-on-leak=1MB"):
            with self.subTest(option):
                limits = json.loads(run(option, "-f", "json", "-n0", path).stdout)["limits"]
                self.assertEqual({limit["option"] for limit in limits}, {option})

    def test_long_logs_of_healthy_servers_pass(self):
        names = fixtures("soak/healthy/") + fixtures("soak/long/") + fixtures("soak/activemq")
        self.assertGreaterEqual(len(names), 6)
        for name in names:
            with self.subTest(name):
                result = run("--fail-on-leak", fixture(name))
                self.assertEqual(result.returncode, 0, result.stderr)

    def test_short_logs_of_healthy_servers_never_fail_and_are_seldom_undecided(self):
        names = [f"recordings/{truth['case']}/log.txt" for truth in truths("recordings") if truth["leaks"] == "no"]
        self.assertGreaterEqual(len(names), 9)
        not_passed = {name: status for name in names if (status := run("--fail-on-leak", fixture(name)).returncode) != 0}
        self.assertIn(list(not_passed.values()), ([], [2]), not_passed)

    def test_each_of_hundreds_of_leaking_processes_is_named(self):
        numbers = range(1, 301)
        leaking = {number for number in numbers if number % 10 != 0}
        logs = (log([KB + 5 * KB * sample * (number in leaking) for sample in range(8)], pid=10000 + number, start=1772442000 + 6000 * number)
                for number in numbers)
        result = run("--fail-on-leak", save("".join(logs)))
        self.assertTrue(blames(result, "Other"), result.stderr[:1000])
        # A breach may name a process by its number in the log, or by its id.
        said = "\n".join(breaches(result))
        named = {int(number) for number in re.findall(r"#(\d+)", said)} | {int(pid) - 10000 for pid in re.findall(r"pid (\d+)", said)}
        self.assertEqual(named, leaking)
