"""Thread dumps, lists of class loaders and histograms."""
import collections
import json
import re

from support import FIXTURES, Case, incident, one, save, select, summary, without_java
from test_dressings import ENCODINGS, PREFIXES

NAMES = sorted(path.name for path in (FIXTURES / "incidents").iterdir())
BEFORE, AFTER = incident("tomcat-jdk17-loader")
REPORT = summary({"GC": 5})
HEADING = " num     #instances         #bytes  class name (module)\n"


def sections(path):
    """The report, smaps, threads, loaders and histogram."""
    whole = path.read_text()
    starts = [re.search(pattern, whole, re.MULTILINE).start()
              for pattern in (r"\A", r"^\w+-\w+ [-rwxps]{4} ", r"^\d+:\n.*\nFull thread", r"^\d+:\nClassLoader", r"^\d+:\n+ num ")]
    return [whole[start:end] for start, end in zip(starts, starts[1:] + [None])]


def dump(*names):
    headings = "".join(f'"{name}" #{number} prio=5 os_prio=0 tid=0x00007f01 nid=0x1a runnable [0x00007f02]\n' for number, name in enumerate(names))
    return f"Full thread dump OpenJDK 64-Bit Server VM (17 mixed mode):\n{headings}JNI global refs: 1\n"


def counts(rows, part):
    return {row["site"]: row["count_after"] for row in select(rows, part=part)}


class Rows(Case):
    def test_every_jdk_gives_its_printed_figures(self):
        for name in NAMES:
            with self.subTest(name):
                path = incident(name)[1]
                _, _, threads, loaders, histogram = sections(path)
                rows = self.rows(path)
                self.assertEqual(sum(counts(rows, "thread_group").values()), threads.count(" nid="))
                self.assertEqual(counts(rows, "loader_class"), collections.Counter(re.findall(r"(?m)^0x(?:\w+ +){6}(.*?) *$", loaders)))
                classes = select(rows, part="heap_class")
                self.assertEqual([sum(row[column] for row in classes) for column in ("count_after", "committed_after")],
                                 [int(number) for number in histogram.split("Total")[-1].split()])

    def test_sizes_agree_with_nmt(self):
        rows = self.rows(BEFORE, AFTER)
        metadata = sum(one(rows, part=part)["committed_delta"] for part in ("metadata", "class_space"))
        self.assertAlmostEqual(select(rows, part="loader_class")[0]["committed_delta"], metadata, delta=metadata * 0.05)
        rows = self.rows(*incident("jetty-jdk8-timers"))
        self.assertEqual(one(rows, site="Timer-*")["committed_delta"], one(rows, level="part", part="stack")["committed_delta"])

    def test_names_are_made_alike(self):
        names = ["pool-1-thread-12", "pool-22-thread-3", "feed /10.0.0.1:443", "feed /10.0.3.77:80", "job 3f2a9c1e-1b2c-4d5e-8f90-a1b2c3d4e5f6",
                 "job 00000000-aaaa-4d5e-8f90-ffffffffffff", "Worker@6d06d69c", "Worker@abcdef12", "C2 CompilerThread0", "facade"]
        self.assertEqual(counts(self.rows(save(REPORT + dump(*names))), "thread_group"),
                         {"pool-*-thread-*": 2, "feed /*": 2, "job *": 2, "Worker@*": 2, "C2 CompilerThread*": 1, "facade": 1})

    def test_a_name_is_only_text(self):
        names = ['=cmd("x")', "<script>\x1b[2J", 'a" tid=0x1 nid=0x2 b', "Total: reserved=9KB, committed=9KB", "x (malloc=9KB #1)", "JNI global refs"]
        path = save(REPORT + dump(*names) + HEADING + "1: 1 8 <img>`x`\nTotal 1 8\n")
        self.assertEqual(sum(counts(self.rows(path), "thread_group").values()), len(names))
        self.assertIn("'=cmd(\"x\")", counts(self.rows(path), "thread_group"))
        self.assertIn('=cmd("x")', [row["site"] for row in json.loads(self.output("-f", "json", path))["rows"]])
        self.assertNotRegex(self.output("-a", "-f", "html", path), "<script|<img|\x1b")
        self.assertNotIn("\x1b", self.output("-a", path))

    def test_too_many_names(self):
        rows = "".join(f"{rank}: 1 8 C{rank}\n" for rank in range(1, 2_000_002))
        self.refused("2 million distinct names", "-", stdin=(REPORT + HEADING + rows).encode())

    def test_a_series(self):
        path = save("".join(REPORT + dump("main", *["job-1"] * 10 * number) for number in range(1, 9)))
        self.assertEqual({row["site"]: row["trend"] for row in select(self.rows(path), level="java")}, {"job-*": "growing", "main": "flat"})


class Histograms(Case):
    ROWS = "   1:   900000   600000000  [B\n   2:   900000   21600000  org.demo.Ticket\n   3:   5000   120000  java.lang.String\n"

    def test_one_gives_its_total_and_the_largest_classes_outside_the_jdk(self):
        line = self.first_line(save(HEADING + self.ROWS + "Total 1805000 621720000\n"))
        self.assertIn("Java objects 592.9 MB; largest outside the JDK: org.demo.Ticket (20.6 MB, 900000 instances)", line)
        self.assertIn("Java objects at least 592.9 MB", self.first_line(save(HEADING + self.ROWS)))

    def test_rows_with_no_heading(self):
        for times in (1, 2):
            self.assertEqual(self.rows(save(self.ROWS * times)), self.rows(save((HEADING + self.ROWS) * times)))
        self.assertEqual(self.rows(BEFORE, save(re.sub(r".*#instances.*\n", "", AFTER.read_text()))), self.rows(BEFORE, AFTER))

    def test_other_numbered_lines_are_no_histogram(self):
        for line in ("worker 1: 5 4096 a.txt", "1: 5 4096 files read.", "1: 500 16 a.B", "11: 5 4096 a.B"):
            self.refused("no report", save(line + "\n"))

    def test_a_class_that_a_cut_histogram_lacked(self):
        """It had at most the 30 MB of the last row."""
        def top(*rows):
            return save(HEADING + "".join(f"{rank}: 1000 {size << 20} {name}\n" for rank, (size, name) in enumerate(rows, 1)))
        before = top((100, "[B"), (30, "[I"))
        self.assertIn("led by a.Ticket (at least +270.0 MB", self.first_line(before, top((300, "a.Ticket"), (100, "[B"))))
        self.assertIn("the largest part is byte[] (+60.0 MB", self.first_line(before, top((160, "[B"), (70, "a.Ticket"))))


class Placing(Case):
    def test_any_order_prefix_or_encoding(self):
        clean = self.output("-f", "csv", BEFORE, AFTER)
        report, *others = sections(AFTER)
        self.assertEqual(self.output("-f", "csv", BEFORE, save(report + "".join(reversed(others)))), clean)
        for title, dress in {**PREFIXES, **ENCODINGS}.items():
            with self.subTest(title):
                self.assertEqual(self.output("-f", "csv", BEFORE, save(dress(AFTER.read_text()))).splitlines(), clean.splitlines())

    def test_operands_of_their_own(self):
        files = [save(section) for path in (BEFORE, AFTER) for section in sections(path)]
        self.assertEqual(self.rows(*files), self.rows(BEFORE, AFTER))
        self.assertEqual(self.rows(*files[:2]), self.rows(*without_java([BEFORE])))
        self.refused("name each report before its own sections", files[2], files[0])
        self.assertEqual({row["status"] for row in select(self.rows(AFTER, files[-1]), part="heap_class")}, {"same"})

    def test_a_dump_of_another_process(self):
        path = save(summary({"GC": 5}, pid=7) + "8:\n" + dump("main"))
        self.assertFalse(select(self.rows(path, warning="from another process"), level="java"))


class Damage(Case):
    def test_a_cut_or_missing_section_is_unknown(self):
        parts = sections(AFTER)
        for index, part in ((2, "thread_group"), (3, "loader_class")):
            lines = parts[index].splitlines(keepends=True)
            holed = re.sub(r'(?m)^("main"|0x.*<boot).*\n' if index == 3 else r'(?m)^".* #\d+ .*\n', "", parts[index])
            for damaged, warning in (("".join(lines[:len(lines) // 2]), "is cut short"), (holed, "lost or damaged lines"), ("", None)):
                rows = self.rows(AFTER, save("".join(parts[:index] + [damaged] + parts[index + 1:])), warning=warning)
                self.assertEqual({row["status"] for row in select(rows, part=part)}, {"unknown"})
                self.assertEqual({row["status"] for row in rows}, {"same", "unknown"})

    def test_the_top_of_a_histogram(self):
        *others, histogram = sections(AFTER)
        path = save("".join(others + histogram.splitlines(keepends=True)[:13]))
        self.assertEqual({row["status"] for row in select(self.rows(AFTER, path), part="heap_class")}, {"same", "unknown"})
        self.assertIn("histogram stops early", self.output(AFTER, path))
