"""The gate follows from the verdict, on logs of many shapes."""
import json
import random
import re

from support import KB, MB, Case, fixture, fixtures, log, run, save, split_log, summary, text

CATEGORIES = ["Java Heap", "Class", "Metaspace", "Thread", "Code", "GC", "GCCardSet", "Compiler", "Internal", "Other", "Symbol", "Module",
              "Synchronization", "Arena Chunk", "Native Memory Tracking", "Object Monitors", "Tracing", "Odd"]
OUTSIDE_THE_GATE = ("mapped_files", "limit")


def fault(name):
    return fixture(f"faults/judgement/{name}")


def sizes(chance, count, level=6):
    """In KB: level, steady, a warm-up, a step or a sawtooth, from 100 KB to 500 MB high. level is the odds of the first."""
    base, height, turn = chance.choice([100, 5000, 200000]), 100 * 5000 ** chance.random(), chance.randrange(1, count)
    shape = chance.choice([lambda i: 0] * level + [lambda i: i / count, lambda i: min(i / turn, 1), lambda i: i >= turn, lambda i: i % 5 / 5, lambda i: 1 - i / count / 2])
    return [base + int(height * shape(index)) + chance.randrange(30) for index in range(count)]


def made_log(chance):
    """Summaries of JDK 8 or later, with counts of classes and threads, and perhaps a resident total."""
    count = chance.randint(6, 24)
    columns = {name: sizes(chance, count) for name in chance.sample(CATEGORIES, chance.randint(2, 10))}
    classes, threads, resident = (sizes(chance, count) for _ in range(3))
    later, has_resident = chance.choice(["", "( instance classes #9, array classes #1)\n"]), chance.random() < 0.3
    reports = []
    for index in range(count):
        report = summary({name: column[index] for name, column in columns.items()}, pid=7, when=1772442000 + 600 * index)
        report = re.sub(r"- Class .*\n", rf"\g<0>(classes #{classes[index] // 10})\n{later}", report)
        report = re.sub(r"- Thread .*\n", rf"\g<0>(thread #{threads[index] // 100})\n", report)
        reports.append(report + f"VmRSS: {resident[index]} kB\n" * has_resident)
    return "".join(reports)


def captured_log(chance, captures):
    """A real detail log with smaps, in which anonymous memory, a file and shared memory each take a shape."""
    first, count = chance.randrange(len(captures) - 12), chance.randint(6, 12)
    columns = [sizes(chance, count, level=0) for _ in range(3)]
    return "".join(re.sub(r"(?m)^(?=[0-9a-f]+-[0-9a-f]+ [-r])", "".join(
        f"{number + 1}0000000-{number + 2}0000000 {mode} 0 00:00 0 {name}\nRss: {column[index]} kB\n"
        for number, (column, (mode, name)) in enumerate(zip(columns, [("rw-p", ""), ("r--s", "/data/index"), ("rw-s", "/dev/shm/x")]))), capture, count=1)
        for index, capture in enumerate(captures[first:first + count]))


class Agreement(Case):
    def check(self, content):
        """Returns whether the gate failed."""
        result = run("--fail-on-leak", "-f", "json", "-n0", "-", stdin=content.encode())
        answer = json.loads(result.stdout)
        suspects = [each for each in answer["findings"] if each["suspect"]]
        judged = [each for each in answer["findings"] if " and growing" in each["text"] and each["kind"] not in OUTSIDE_THE_GATE and not each["text"].startswith("the Java heap")]
        growing = [each for each in judged if each["suspect"]]
        self.assertEqual(result.returncode, 1 if growing else 2 if judged else 0, (result.stderr, answer["findings"]))
        if not judged:
            self.assertEqual(answer["limits"][0]["reason"].count("is a suspect, but"), sum(each["kind"] != "limit" for each in suspects))
        return bool(growing)

    def test_made_logs(self):
        failed = 0
        for seed in range(600):
            with self.subTest(seed=seed):
                failed += self.check(made_log(random.Random(seed)))
        self.assertTrue(100 < failed < 500, failed)

    def test_logs_with_smaps(self):
        captures = split_log(text("soak/healthy/shop-jdk25-smaps.log"))
        failed = 0
        for seed in range(40):
            with self.subTest(seed=seed):
                failed += self.check(captured_log(random.Random(seed), captures))
        self.assertTrue(0 < failed < 30, failed)

    def test_real_logs(self):
        for name in fixtures("soak/*/") + fixtures("series/") + fixtures("faults/judgement/*.log"):
            with self.subTest(name):
                self.check(text(name))

    def test_a_leak_beside_a_warm_up_is_not_taken_for_part_of_it(self):
        for category in ("Internal", "Symbol"):
            line = self.first_line("--fail-on-leak", fault(f"{category.lower()}-in-warm-up.log"), code=1, warning=f"{category} is growing")
            self.assertRegex(line, f"^# (?=.*{category}).* and growing")

    def test_the_first_line_does_not_clear_what_a_finer_limit_or_another_run_fails(self):
        self.assertRegex(self.first_line("--fail-on-leak=100KB", save(log(range(9000, 9800, 100))), code=1, warning="exceeded"), "^# --fail-on-leak=100KB fails: Other")
        path = save(log(range(9000, 12000, 500)) + log([9000] * 6, pid=8, start=1772450000))
        self.assertRegex(self.first_line("--fail-on-leak", path, code=1, warning="in process #1, Other is growing"), "^# cannot tell: .*#1 .* has a suspect, direct memory")


class Creep(Case):
    @staticmethod
    def creeping(category, loaders=0):
        """It gains 2% of itself."""
        def listed(count):
            return "ClassLoader Parent CLD* Classes ChunkSz BlockSz Type\n" + "0x01 0x02 0x03 1 1024 512 app.Loader\n" * count + f"Total = {count} {count} {1024 * count} {512 * count}\n"
        return save("".join(summary({category: 200 * KB + 400 * index}) + listed(1 + loaders * index) for index in range(12)))

    def test_it_passes_only_the_default_gate(self):
        for category in ("Class", "Metaspace", "GC"):
            self.assertEqual(self.suspects("--fail-on-leak", self.creeping(category)), [])
            self.output("--fail-on-leak=2MB", self.creeping(category), code=1, warning=f"{category} is growing")
        self.output("--fail-on-leak", self.creeping("Symbol"), code=1, warning="Symbol is growing")

    def test_not_while_the_loaders_grow(self):
        self.output("--fail-on-leak", self.creeping("Metaspace", loaders=3), code=1, warning="class loaders is growing: it gained 33, in Metaspace")


class Doubt(Case):
    def test_what_was_measured_comes_first(self):
        self.assertEqual([(each["kind"], each["suspect"]) for each in self.findings(fault("direct-leak-jfr-jdk25.json"))], [("direct_memory", True), ("untracked", False)])

    def test_a_rise_after_a_dip(self):
        # Resident memory rises by 14 MB a minute from its dip on, while committed memory is level.
        self.assertAlmostEqual(self.suspects(fault("resident-dip.log"))[0]["bytes_per_hour"], 14 * 60 * MB, delta=MB)

    def test_a_suspect_says_when_it_rests_on_nmt_alone(self):
        files = [fixture(f"faults/causes/suspect-hides-gap.{side}.txt") for side in ("before", "after")]
        self.assertIn("NMT alone", self.suspects(*files)[0]["next"])
        self.assertNotIn("NMT alone", self.output("--rss=1GB,1GB", *files))
