"""Several runs a side."""
import itertools
import json
import random
import statistics

from support import KB, MB, Case, fixture, fixtures, log, one, pair, printed_categories, save, select, summary

OLD, NEW = ([fixture(name) for name in fixtures(f"runs/{jdk}-")] for jdk in ("jdk17", "jdk25"))
SIDES = [*OLD, "--vs", *NEW]


def made(before, after):
    return [*(save(summary({"Other": size})) for size in before), "--vs", *(save(summary({"Other": size})) for size in after)]


def counted_p(before, after):
    """The share of all ways to split the values whose U is at least as far from its mean."""
    def distance(first, second):
        return abs(sum((a > b) - (a < b) for a in first for b in second))
    values = before + after
    splits = [distance([values[i] for i in picked], [value for i, value in enumerate(values) if i not in picked])
              for picked in itertools.combinations(range(len(values)), len(before))]
    return sum(split >= distance(before, after) for split in splits) / len(splits)


class Verdicts(Case):
    def test_an_upgrade(self):
        rows = self.rows(*SIDES)
        self.assertEqual(list(rows[0])[-4:], ["difference", "p", "spread_before", "spread_after"])
        for category, difference in [("GC", "real"), ("Code", "real"), ("Internal", "real"), ("Thread", "noise"), ("Arena Chunk", "noise")]:
            before, after = ([printed_categories(path.read_text())[category][0] for path in side] for side in (OLD, NEW))
            row = one(rows, level="category", category=category)
            self.assertEqual((row["difference"], row["committed_delta"], row["spread_after"]),
                             (difference, statistics.median(after) - statistics.median(before), max(after) - min(after)))
            self.assertAlmostEqual(float(row["p"]), counted_p(before, after), places=6)
        self.assertRegex(self.first_line(*SIDES), r"^# no sign of a leak.*; Total .* is noise; real differences: GC -3.8 MB, Code \+2.3 MB, Internal \+2.0 MB")
        verdicts = [row["difference"] for row in select(rows, level="category")]
        self.assertEqual(verdicts, sorted(verdicts, reverse=True))
        self.assertTrue(all(select(rows, level=level, difference="real") for level in ("site", "resident")))

    def test_p_agrees_with_a_count_ties_included(self):
        chance = random.Random(5)
        for _ in range(40):
            before, after = ([100 + chance.randrange(6) + shift for _ in range(chance.randint(4, 7))] for shift in (0, chance.randrange(4)))
            self.assertAlmostEqual(float(self.rows(*made(before, after))[0]["p"]), counted_p(before, after), places=6)

    def test_p_agrees_with_the_tables(self):
        # The two-sided 5% critical value of U is 127 for 20 a side, and 317 for 30.
        for size, critical, slack in ((20, 127, 0), (30, 317, 1)):
            for u, difference in ((critical - slack, "real"), (critical + 1, "noise")):
                above = [u // size + (index < u % size) for index in range(size)]
                before = [1000 * count + index + 1 for index, count in enumerate(above)]
                self.assertEqual(self.rows(*made(before, [1000 * (index + 1) for index in range(size)]))[0]["difference"], difference)

    def test_only_real_rows_make_findings(self):
        self.assertEqual(self.suspects(*made([100, 200, 90000, 91000, 300], [150, 92000, 95000, 400, 93000])), [])
        self.assertEqual(self.suspects(*made([100, 200, 300, 400], [90000, 91000, 92000, 93000]))[0]["kind"], "direct_memory")

    def test_a_real_difference_is_no_warm_up(self):
        sides = [*map(fixture, fixtures("faults/sides/old-")), "--vs", *map(fixture, fixtures("faults/sides/code-"))]
        self.assertEqual([(each["kind"], each["bytes"]) for each in self.suspects(*sides)], [("jit", 120 * MB)])

    def test_a_leak_in_some_runs_is_unclear(self):
        sides = [*map(fixture, fixtures("faults/sides/old-")), "--vs", *map(fixture, fixtures("faults/sides/some-"))]
        line = self.first_line("--max-growth=50MB", *sides, code=2, warning="not in enough runs.*capture more")
        self.assertRegex(line, r"^# cannot tell: direct memory \+400.\d MB.*too few runs")

    def test_groups_get_a_verdict(self):
        sides = [[save(pair(jdk, "summary")[1].read_text()) for _ in range(4)] for jdk in ("jdk11", "jdk21")]
        output = self.prose(*sides[0], "--vs", *sides[1])
        self.assertRegex(output, r"class metadata = Class \+ Metaspace[^:]*: real")
        self.assertIn("real differences: Class + Metaspace + Shared class space +8.5 MB", output)

    def test_every_format(self):
        fields = one([{"line": line.split(), "gc": " category  GC " in line} for line in self.output("-q", *SIDES).splitlines()], gc=True)["line"]
        self.assertEqual(fields[7:9], ["real", "27"])
        self.assertEqual(one(json.loads(self.output("-f", "json", *SIDES))["rows"], level="category", category="GC")["p"], round(2 / 924, 8))
        self.assertIn("GC;mmap;", self.output("-f", "folded", *SIDES))
        self.assertEqual(self.output("-f", "html", "-n0", "-c", "Thread", *SIDES).split('id="categories"')[1].split("</table>")[0].count("h0"), 12)

    def test_each_operand_gives_its_last_report(self):
        self.assertEqual(self.rows(*[save(log([1, 5 + number])) for number in range(4)], "--vs", *[save(log([9, 9, 20])) for _ in range(4)])[0]["committed_delta"], 13.5 * KB)


class Limits(Case):
    def test_only_a_real_difference_fails(self):
        self.output("--max-growth=Code=1MB", *SIDES, code=1, warning="Code grew by 2324 KB")
        self.assertIn("which is noise", self.output("--max-growth=Arena_Chunk=0", "--max-growth=Code+GC=0", "--max-growth=resident=0", *SIDES))

    def test_the_median_is_what_is_committed(self):
        sides = made([1] * 4, [KB, 2 * KB, 4 * KB, MB])
        self.output("--max-committed=3MB", *sides)
        self.output("--max-committed=2.9MB", *sides, code=1, warning="Total is 3072 KB")

    def test_three_runs_give_no_verdict(self):
        few = [*OLD[:3], "--vs", *NEW[:3]]
        self.assertEqual({row["difference"] for row in self.rows(*few, warning="4 processes a side")}, {None})
        self.assertRegex(self.output("--max-growth=1GB", *few, code=2, warning="too few runs"), r"\A# cannot tell")

    def test_mistakes(self):
        self.refused("both sides", *OLD, "--vs")
        self.refused("given twice", *SIDES, "--vs", OLD[0])
        self.refused("cannot be used with", "--from=2", *SIDES)
