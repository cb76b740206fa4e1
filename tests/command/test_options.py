"""The command line, and what each option shows."""
import os
import json
import re
import signal
import subprocess
import unittest

from support import KB, MB, PROGRAM, Case, fixture, log, one, pair, save, select, summary

PAIR = pair("jdk21")


def data_lines(output):
    return [line.split() for line in output.splitlines() if not line.startswith("#")]


class Operands(Case):
    def test_standard_input(self):
        self.assertEqual(self.rows(PAIR[0], "-", stdin=PAIR[1].read_bytes()), self.rows(*PAIR))
        self.assertEqual(self.rows("-@2", stdin=log([1, 2, 3]).encode())[0]["committed_after"], 2 * KB)
        self.refused("only once", "-", "-", stdin=PAIR[1].read_bytes())

    def test_a_report_by_number(self):
        path = save(log([10, 20, 40, 80]))
        self.assertEqual(self.rows(f"{path}@2", f"{path}@-1")[0]["committed_delta"], 60 * KB)
        self.assertEqual(self.rows(f"{path}@1", path, warning="has 4 reports")[0]["committed_delta"], 70 * KB)
        self.refused("no report @5: the file has 4", f"{path}@5")
        self.refused("no report @0", f"{path}@0")

    def test_a_file_that_has_such_a_name_wins(self):
        path = save(log([10, 20]), "nmt")
        path.with_name("nmt@1").write_text(log([99]))
        self.assertEqual(self.rows(f"{path}@1")[0]["committed_after"], 99 * KB)

    def test_globs_are_put_in_numeric_order(self):
        folder = save("").parent
        for number in range(1, 12):
            (folder / f"nmt-{number}.txt").write_text(summary({"Other": number}))
        names = [f"nmt-{number}.txt" for number in range(1, 12)]
        for order in (sorted(names), sorted(names, key=lambda name: re.sub(r"\W", "", name))):
            self.assertIn("nmt-1.txt -> nmt-11.txt", self.output(*order, cwd=folder))
        self.assertIn("nmt-3.txt -> nmt-2.txt", self.output("nmt-3.txt", "nmt-10.txt", "nmt-2.txt", cwd=folder))
        self.assertIn("nmt-10.txt -> nmt-9.txt", self.output("nmt-10.txt", "nmt-9.txt", cwd=folder))

    def test_options_stand_anywhere(self):
        expected = self.output("--format=tsv", "--top=3", "--quiet", *PAIR)
        self.assertEqual(self.output(PAIR[0], "--format", "TSV", "-qn", "3", PAIR[1]), expected)
        self.assertEqual(self.output("-ftsv", "-n=3", "-q", "--", *PAIR), expected)
        self.refused("-q: error: cannot open", "--", "-q")


class Mistakes(Case):
    def test_each_says_what_would_be_right(self):
        for arguments, advice in [
            (["--formt=csv"], "did you mean --format"), (["--leak"], "did you mean --fail-on-leak"), (["--zebra"], "--help lists"), (["-x"], "option -x"),
            (["--format=xml"], "text, csv, tsv, json, folded or html"), (["--scale=TB"], "B, KB, MB or GB"), (["--top=-1"], "whole number, or all"),
            (["--min=5"], "with its unit"), (["--min=1,5MB"], "with its unit"), (["--min=99999999999TB"], "with its unit"),
            (["--interval=10"], "30s, 10m or 1h"), (["--run=0"], "from 1"), (["--all=yes"], "takes no value"), (["--top"], "needs a value: --top=N"),
            (["--samples"], "needs --format=csv"), (["-c", "Othr"], "no category 'Othr'.*Other"), (["--max-growth=threads=5MB"], "whole number"),
        ]:
            with self.subTest(arguments):
                self.refused(advice, *PAIR, *arguments)

    def test_no_operand(self):
        self.refused("^Usage: nmtdiff")

    def test_help_opens_with_examples_and_fits_two_screens(self):
        lines = self.output("--help").splitlines()
        self.assertIn("nmtdiff before.txt after.txt", lines[1])
        self.assertLessEqual(len(lines), 48)
        self.assertLessEqual(max(map(len, lines)), 80)
        self.assertRegex(self.output("--version"), r"\Anmtdiff \d+\.\d+\.\d+\n\Z")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_failed_write(self):
        for arguments in (PAIR, ["-f", "json", *PAIR], ["--help"], ["--version"], ["--max-growth=0", *PAIR]):
            with open("/dev/full", "wb") as full:
                self.refused("cannot write the output", *arguments, stdout=full)

    def test_a_closed_pipe_ends_it_quietly(self):
        with subprocess.Popen([PROGRAM, "-f", "json", *PAIR], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", -signal.SIGPIPE))


class Filters(Case):
    def test_top(self):
        for count in (0, 3):
            self.assertEqual(len(select(self.rows("-n", str(count), *PAIR), level="site")), count)
        self.assertEqual(sum(fields[5] == "site" for fields in data_lines(self.output("-n20", *PAIR))), 20)
        every = [fields for fields in data_lines(self.output("-n", "all", *PAIR)) if fields[5] == "site"]
        hidden = sum(int(fields[0]) for fields in every[20:])
        self.assertIn(f"# {len(every) - 20} more functions changed by {hidden / 1024:+.1f} MB in all", self.output("-n", "20", *PAIR))

    def test_category(self):
        def shown(*names):
            return {row["category"] for row in self.rows(*(f"--category={name}" for name in names), *PAIR)}
        self.assertEqual(shown("other", "JAVA_heap"), {"Other", "Java Heap"})
        self.assertEqual(shown("Class+Metaspace"), {"Class", "Metaspace"})
        self.assertEqual(shown("Total"), {"Total"})
        self.assertEqual({row["category"] for row in self.rows(*PAIR)} - shown("Total-Java Heap-GC"), {"Java Heap", "GC"})
        self.output("-c", "Wisp", *PAIR, warning="none of the reports has Wisp")
        self.assertIn("with no category", self.output("-c", "Internal", *pair("jdk7u161")))

    def test_grep_searches_every_frame(self):
        expected = [row for row in select(self.rows(*PAIR), level="site") if "ClassLoaderDataGraph::add" in row["stack"]]
        self.assertGreater(len({row["site"] for row in expected}), 2)
        self.assertEqual(select(self.rows("--grep=ClassLoaderDataGraph::add", *PAIR), level="site"), expected)

    def test_min(self):
        everything, rows = self.rows(*PAIR), self.rows("--min=0.25m", *PAIR)
        self.assertEqual(select(rows, level="site"), [row for row in select(everything, level="site") if abs(row["committed_delta"]) >= MB / 4])
        self.assertFalse(select(rows, category="Symbol"))

    def test_a_category_stays_if_one_of_its_sites_does(self):
        before = PAIR[0].read_text()
        sizes = re.findall(r"\(malloc=\d+KB type=GC ", before)[:1]
        after = before.replace(sizes[0], "(malloc=5999KB type=GC ", 1)
        self.assertEqual(one(self.rows("--min=1MB", PAIR[0], save(after), warning="far more"), level="category")["status"], "same")
        self.assertEqual([fields[6] for fields in data_lines(self.output(PAIR[0], save(after), warning="far more"))], ["Total", "GC", "GC", "GC"])

    def test_sort(self):
        for key, column in [("delta", "committed_delta"), ("committed", "committed_after"), ("reserved", "reserved_delta"), ("count", "count_delta")]:
            for level in ("category", "site"):
                ranks = [-1 if row[column] is None else abs(row[column]) for row in select(self.rows(f"--sort={key}", *PAIR), level=level)]
                self.assertEqual(ranks, sorted(ranks, reverse=True), (key, level))
        sizes = [row["reserved_after"] for row in select(self.rows("--sort=reserved", PAIR[1]), level="site")]
        self.assertEqual(sizes, sorted(sizes, reverse=True))

    def test_by_function(self):
        stacks, functions = (select(self.rows(f"--by={by}", *PAIR), level="site") for by in ("stack", "function"))
        self.assertLess(len(functions), len(stacks))
        for row in functions:
            members = select(stacks, category=row["category"], part=row["part"], site=row["stack"])
            self.assertEqual(row["committed_after"], sum(member["committed_after"] for member in members))


class Text(Case):
    def test_fields_match_the_csv(self):
        for operands in (PAIR, PAIR[:1], [fixture("series/jdk17.steady-leak.detail-diff.log")]):
            rows = self.rows("--by=function", *operands)
            lines = data_lines(self.output("-qa", "--scale=B", *operands))
            self.assertEqual(len(lines), len(rows))
            side = "delta" if rows[0]["status"] else "after"
            columns = ["committed_delta", "committed_before", "committed_after", f"reserved_{side}", f"count_{side}", "level", "category"]
            columns += ["trend", "bytes_per_hour"] * bool(rows[0]["trend"])
            expected = [["-" if row[column] is None else str(row[column]).replace(" ", "_") for column in columns]
                        + [(row["site"] or row["part"] or "").replace(" ", "_")] * bool(row["part"]) for row in rows]
            self.assertCountEqual([fields[:len(columns)] + fields[-1:] * (fields[5] not in ("total", "category")) for fields in lines], expected)

    def test_unchanged_rows_and_parts_need_all(self):
        self.assertNotRegex(self.output(*PAIR), "Safepoint| part ")
        self.assertRegex(self.output("-a", *PAIR), " part +Safepoint +mmap")

    def test_columns_line_up(self):
        lines = [line for line in self.output(*PAIR).splitlines() if re.match(r"(#  change| ).{30,}? (level|total|category|site) ", line)]
        self.assertEqual(len({re.search(r"  [a-z]", line[45:]).start() for line in lines}), 1)

    def test_stacks(self):
        self.assertRegex(self.output("-s", *PAIR), r"Unsafe_AllocateMemory0\n# +Unsafe_AllocateMemory0\+0x\w+\n# +0x0000\w{12}\n")

    def test_quiet(self):
        self.assertNotIn("#", self.output("-qs", *PAIR))
        self.assertEqual(self.output("-qf", "csv", *PAIR), self.output("-f", "csv", *PAIR).split("\n", 1)[1])

    def test_the_headline_names_the_largest_change(self):
        def headline(heap, other, code):
            sizes = ({"Java Heap": 4000 * KB, "Other": 1000 * KB, "Code": 1000 * KB}, {"Java Heap": heap * KB, "Other": other * KB, "Code": code * KB})
            return "# " + json.loads(self.output("-f", "json", *(save(summary(each)) for each in sizes)))["headline"][1]
        self.assertEqual(headline(4000, 1090, 1010), "# committed +100.0 MB (+1.7%), from 5.86 GB to 5.96 GB, largest change Other +90.0 MB; outside Java Heap +100.0 MB (+5.0%)")
        self.assertRegex(headline(3920, 1090, 1090), r"GB, largest change \w+ \+90.0 MB; outside Java Heap \+180.0 MB")
