"""The promise to scripts: what the manual of release 1.2.0 documented still holds, apart from the breaks in
docs/changelog.md, and each upgrade step there works. Every expected figure comes from the input.

The class Manual120 also passes with NMTDIFF set to a build of 1.2.0. The steps for nmt-capture need a JVM, and are in tests/live.
"""
import json
import re
import statistics
import subprocess
from pathlib import Path

from support import KB, MB, PROGRAM, ROOT, Case, fixture, incident, log, one, pair, parse_rows, printed_categories, save, select, summary

PAIR = pair("jdk21")
PRINTED = [{name: size for name, (size, _) in printed_categories(path.read_text()).items()} for path in PAIR]
BEFORE, AFTER = (sizes["Other"] for sizes in PRINTED)
BLOCKS = [int(re.search(r"Other \(.*\s+\(malloc=\d+KB #(\d+)", path.read_text())[1]) for path in PAIR]
INFLATER = incident("tomcat-jdk17-inflater")
# In KB and ten minutes apart, so it grows by 12 MB an hour.
RISING = [10000 + 2048 * index for index in range(12)]
STEADY = [10000] * 12
COLUMNS = ("level,category,part,status,committed_before,committed_after,committed_delta,reserved_before,reserved_after,"
           "reserved_delta,count_before,count_after,count_delta,trend,bytes_per_hour,site,stack").split(",")
FINDING_KEYS = ["kind", "suspect", "bytes", "bytes_per_hour", "names", "text", "next"]
OLD_SCOPE = "--fail-on-leak=Total-Java_Heap-shared-container-resident"


def runs(*sizes):
    """One file for each run, in which Other has that size in KB."""
    return [save(summary({"Other": size}, pid=size)) for size in sizes]


def rss(size):
    return f"Name:\tjava\nVmRSS:\t{size} kB\n"


def fields(output):
    return [line.split() for line in output.splitlines() if not line.startswith("#")]


def starts(keys, expected):
    """Later releases may append columns and keys."""
    return list(keys)[:len(expected)] == expected


class Promise(Case):
    def json(self, *arguments, **options):
        return json.loads(self.output("-f", "json", *arguments, **options))

    def other(self, *arguments, **options):
        return one(self.rows(*arguments, **options), level="category", category="Other")

    def ends(self, *arguments, **options):
        """The first and last size of Other, in KB."""
        row = self.other(*arguments, **options)
        return [row["committed_before"] // KB, row["committed_after"] // KB]

    def limit(self, code, *arguments):
        """The one limit's json. Its verdict must agree with the exit status."""
        (limit,) = self.json(*arguments, code=code, warning=[".*", "limit exceeded", "error"][code])["limits"]
        self.assertEqual(limit["verdict"], ["held", "exceeded", "unjudged"][code])
        return limit


class Manual120(Promise):
    def test_operands(self):
        path = save(log(RISING))
        self.assertEqual(self.ends(path), [RISING[0], RISING[-1]])
        self.assertEqual(self.ends(f"{path}@2", f"{path}@-2"), [RISING[1], RISING[-2]])
        self.assertEqual(self.ends("-", stdin=log(RISING[:2]).encode()), RISING[:2])
        self.assertEqual(self.ends(*(save(summary({"Other": size})) for size in (5, 6, 9))), [5, 9])
        snapshot = self.other(PAIR[1])
        self.assertEqual([snapshot[key] for key in ("status", "committed_before", "committed_after", "committed_delta")], [None, None, AFTER, None])
        diff = fixture("captured/jdk21/jvm.detail.diff.txt")
        size, delta = printed_categories(diff.read_text())["Other"]
        self.assertEqual(self.ends(diff), [(size - delta) // KB, size // KB])

    def test_a_file_of_sections_joins_the_report_before_it(self):
        rows = self.rows(*map(save, [summary({"Other": 5}), rss(90000), summary({"Other": 6}), rss(91000)]))
        self.assertEqual(one(rows, level="resident", part="total")["committed_delta"], 1000 * KB)

    def test_csv_and_tsv(self):
        row = ["category", "Other", "", "changed", *[BEFORE, AFTER, AFTER - BEFORE] * 2, *BLOCKS, BLOCKS[1] - BLOCKS[0], "", "", "", ""]
        self.assertEqual(self.output("-fcsv", "-cOther", *PAIR).splitlines()[:2], [",".join(COLUMNS), ",".join(map(str, row))])
        self.assertEqual(self.output("--format=tsv", "--quiet", "--category=Other", *PAIR).splitlines()[0], "\t".join(str(cell or "-") for cell in row))
        rows = self.rows(*PAIR)
        self.assertEqual({row["category"]: row["committed_after"] for row in rows if row["level"] in ("total", "category")}, PRINTED[1])
        self.assertEqual({row["level"] for row in rows}, {"total", "category", "part", "info", "site", "rest"})

    def test_statuses(self):
        rows = self.rows(save(summary({"GC": 5, "Code": 5, "Symbol": 5})), save(summary({"GC": 5, "Code": 6, "Other": 7})))
        self.assertEqual({row["category"]: row["status"] for row in select(rows, level="category")}, {"GC": "same", "Code": "changed", "Symbol": "gone", "Other": "new"})
        cut = save(summary({"GC": 5000, "Other": 7000}).split("- Other")[0])
        row = self.other(save(summary({"GC": 5000, "Other": 6000})), cut, warning="warning")
        self.assertEqual([row[key] for key in ("status", "committed_before", "committed_after")], ["unknown", 6000 * KB, None])

    def test_text_fields(self):
        for option, unit, form in [("--scale=B", 1, ".0f"), ("--scale=KB", KB, ".0f"), ("--scale=MB", MB, ".2f"), ("--scale=GB", KB * MB, ".2f")]:
            figures = [format(size / unit, form) for size in (AFTER - BEFORE, BEFORE, AFTER, AFTER - BEFORE)] + [str(BLOCKS[1] - BLOCKS[0])]
            self.assertEqual(fields(self.output(option, "-cOther", *PAIR)), [[*figures, "category", "Other"], [*figures, "site", "Other", "Unsafe_AllocateMemory0"]])
        self.assertEqual(fields(self.output("-cOther", PAIR[1]))[0][:5], ["-", "-", str(AFTER // KB), str(AFTER // KB), str(BLOCKS[1])])
        self.assertEqual(fields(self.output("-cOther", save(log(RISING))))[0][7:9], ["growing", str(12 * KB)])

    def test_options_that_choose_rows(self):
        def categories(*options):
            return [row[6] for row in fields(self.output(*options, *PAIR)) if row[5] == "category"]

        def sites(*options):
            return select(self.rows(*options, *PAIR), level="site")

        changes = {name.replace(" ", "_"): size - PRINTED[0].get(name, 0) for name, size in PRINTED[1].items() if name != "Total"}
        self.assertCountEqual(categories("--all"), changes)
        self.assertEqual(categories("--sort=delta")[0], max(changes, key=changes.get))
        self.assertEqual(categories("-a", "--sort=committed")[0], max(changes, key=lambda name: PRINTED[1][name.replace("_", " ")]))
        self.assertCountEqual(categories("--min=5MB"), [name for name, change in changes.items() if abs(change) >= 5 * MB])
        self.assertEqual(categories("--brief"), [])
        self.assertEqual([len(sites(option)) for option in ("-n5", "--top=0", "--top=all")], [5, 0, len(sites())])
        (leak,) = sites("--grep=Unsafe_AllocateMemory0")
        self.assertEqual(leak["committed_delta"], AFTER - BEFORE)
        self.assertTrue(all(frame in PAIR[1].read_text() and frame in self.output("--stacks", "-cOther", *PAIR) for frame in leak["stack"].split(";")))
        self.assertEqual(sites("--by=function", "-cOther")[0]["stack"], "Unsafe_AllocateMemory0")
        self.assertEqual([self.json(f"--match={rule}", *PAIR)["pairing"]["rule"] for rule in ("auto", "address", "symbol", "name")], ["address", "address", "symbol", "name"])

    def test_options_for_a_series(self):
        path = save(log(RISING))
        for option, first, last in [("--from=2", 1, -1), ("--from=-8", -8, -1), ("--from=20m", 2, -1), ("--to=9", 0, 8), ("--to=1h", 0, 6)]:
            self.assertEqual(self.ends(option, path), [RISING[first], RISING[last]], option)
        self.assertEqual(self.other("--interval=1h", save(log(RISING, start=None)))["bytes_per_hour"], 2 * MB)
        two = save(log(RISING) + log(STEADY, pid=8, start=1772542000))
        self.assertEqual([self.other(f"--run={number}", two)["trend"] for number in (1, 2)], ["growing", "flat"])
        rows = parse_rows(self.output("-fcsv", "--samples", path))
        self.assertEqual(list(rows[0]), ["sample", "time", "level", "category", "part", "committed", "reserved", "count", "site", "stack"])
        self.assertEqual([(row["sample"], row["committed"] // KB) for row in select(rows, level="category")], list(enumerate(RISING, 1)))
        self.assertEqual(rows[1]["time"], "2026-03-02T09:10:00Z")

    def test_json(self):
        path = save(log(RISING))
        result = self.json("--max-growth=1GB", "--rss=20MB,42MB", "--memory-limit=1GB", path)
        self.assertTrue(starts(result, ["schema", "inputs", "pairing", "rows", "notes", "warnings", "limits", "headline", "findings", "breakdown"]))
        self.assertEqual(result["schema"], 1)
        self.assertEqual(result["inputs"][0], {"file": str(path), "report": 1, "line": 3, "kind": "summary", "unit": "KB", "time": "2026-03-02T09:00:00Z", "pid": 7, "cut": False})
        self.assertEqual(result["pairing"], {"rule": None, "paired_bytes": None, "listed_bytes": None})
        total = one(result["rows"], level="total")
        self.assertEqual((list(total), total["samples"]), ([*COLUMNS, "samples"], [size * KB for size in RISING]))
        self.assertEqual(list(result["limits"][0]), ["option", "verdict", "allowed", "actual", "reason"])
        self.assertEqual("# " + result["headline"][0], self.first_line("--rss=20MB,42MB", "--memory-limit=1GB", path))
        first, room = result["findings"][0], one(result["findings"], kind="limit")
        self.assertTrue(starts(first, FINDING_KEYS) and starts(room, [*FINDING_KEYS, "hours_left", "needs"]))
        self.assertEqual([first[key] for key in FINDING_KEYS[:4]], ["direct_memory", True, 22 * MB, 12 * MB])
        self.assertEqual(room["bytes"], (1024 - 42) * MB)
        self.assertEqual(one(result["breakdown"], part="direct"), {"part": "direct", "bytes": RISING[-1] * KB, "change": 22 * MB})
        self.assertEqual(sum(part["bytes"] for part in result["breakdown"]), 42 * MB)

    def test_folded_and_html(self):
        self.assertEqual(self.output("-ffolded", save(log([5, 7]))), f"Other;malloc {5 * KB} {7 * KB}\n")
        self.assertIn(f"{(AFTER - BEFORE) / MB:+.1f} MB", self.output("-fhtml", *PAIR))

    def test_limits(self):
        threads = [int(re.search(r"\(threads? #(\d+)", path.read_text())[1]) for path in PAIR]
        outside = [sizes["Total"] - sizes["Java Heap"] - sizes["GC"] for sizes in PRINTED]
        for option, actual, unit, others in [
            ("--max-growth=Other", AFTER - BEFORE, "B", []),
            ("--max-growth=Total-Java_Heap-GC", outside[1] - outside[0], "B", []),
            ("--max-growth=threads", threads[1] - threads[0], "", []),
            ("--max-growth=resident", 100 * MB, "B", ["--rss=300MB,400MB"]),
            ("--max-committed=Total", PRINTED[1]["Total"], "B", []),
        ]:
            for code, allowed in [(0, actual), (1, actual - (KB if unit else 1))]:
                limit = self.limit(code, f"{option}={allowed}{unit}", *others, *PAIR)
                self.assertEqual((limit["allowed"], limit["actual"]), (allowed, actual))
        percent = 100 * (AFTER - BEFORE) // BEFORE
        self.assertEqual(self.limit(0, f"--max-growth=Other={percent}%", *PAIR)["allowed"], AFTER - BEFORE)
        self.assertIsNone(self.limit(2, "--max-growth=resident=1GB", *PAIR)["actual"])

    def test_the_gate(self):
        rising = save(log(RISING))
        for code, option in [(1, "--fail-on-leak"), (1, "--fail-on-leak=20MB"), (0, "--fail-on-leak=23MB"), (1, "--fail-on-leak=Other=11MB/h"), (0, "--fail-on-leak=13MB/h")]:
            self.limit(code, option, rising)
        self.limit(0, "--fail-on-leak", save(log(STEADY)))
        self.limit(2, "--fail-on-leak", *PAIR)

    def test_trouble_is_exit_2_and_outranks_1(self):
        self.refused(r"not-enabled.txt.*: error: ", fixture("not-reports/not-enabled.txt"))
        self.refused("error: unknown option", "--zebra", *PAIR)
        self.refused("warning: .*\n.*--strict", "--strict", "-cWisp", *PAIR)
        result = self.json("--max-growth=Other=1MB", "--max-growth=resident=1GB", *PAIR, code=2, warning="limit exceeded")
        self.assertEqual([limit["verdict"] for limit in result["limits"]], ["exceeded", "unjudged"])

    def test_two_groups_of_runs(self):
        old, new = [10000, 10010, 10020, 10030, 10100], [50000, 50010, 50020, 50030, 50040]
        sides = [*runs(*old), "--vs", *runs(*new)]
        row = self.other(*sides)
        self.assertEqual(list(row), [*COLUMNS, "difference", "p", "spread_before", "spread_after"])
        self.assertEqual(self.ends(*sides), [statistics.median(old), statistics.median(new)])
        self.assertEqual([row["difference"], row["spread_before"], row["spread_after"]], ["real", 100 * KB, 40 * KB])
        # Two of the 252 ways to split ten runs are this extreme.
        self.assertAlmostEqual(float(row["p"]), 2 / 252, places=6)
        self.assertEqual(fields(self.output("-cOther", *sides))[0][7:9], ["real", "100"])
        self.assertEqual(self.limit(1, "--max-growth=1MB", *sides)["actual"], 40000 * KB)

    def test_each(self):
        files = [save(log(STEADY)), save(log(RISING))]
        rows = parse_rows(self.output("--each", "-fcsv", *files))
        self.assertEqual(list(rows[0]), ["name", "verdict", "kind", "bytes", "bytes_per_hour", "text"])
        self.assertEqual([list(row.values())[:5] for row in rows], [[str(files[1]), "suspect", "direct_memory", 22 * MB, 12 * MB], [str(files[0]), "ok", None, None, None]])
        result = self.json("--each", "--fail-on-leak", *files, save(""), code=2, warning="error")
        self.assertEqual(list(result), ["schema", "processes"])
        self.assertEqual(list(result["processes"][0]), ["name", "verdict", "findings", "limits", "warnings", "text"])
        self.assertEqual([each["verdict"] for each in result["processes"]], ["exceeded", "error", "ok"])

    def test_resident_and_java_rows(self):
        texts = [path.read_text() for path in INFLATER]
        rows = self.rows("--memory-limit=1GB", *INFLATER)
        self.assertLessEqual({"total", "mapping", "tracked_malloc", "untracked", "file", "library", "other"}, {row["part"] for row in select(rows, level="resident")})
        self.assertLessEqual({"untracked_writable", "resident_ambiguous", "malloc_arenas", "memory_limit"}, {row["part"] for row in select(rows, level="info")})
        self.assertEqual({row["part"] for row in select(rows, level="java")}, {"thread_group", "loader_class", "heap_class"})
        self.assertEqual(one(rows, level="resident", part="total")["committed_after"], KB * sum(map(int, re.findall(r"(?m)^Rss: +(\d+)", texts[1]))))
        for name in ("java.util.zip.Inflater", "[B"):
            counts = [int(re.search(rf"(\d+) +\d+ +{re.escape(name)} ", text)[1]) for text in texts]
            self.assertEqual(one(rows, part="heap_class", site=name)["count_delta"], counts[1] - counts[0])
        first = self.findings(*INFLATER)[0]
        self.assertEqual((first["kind"], first["suspect"], first["names"][0]), ("zlib", True, "com.acme.shop.Shop$Session"))

    def test_a_crash_log_and_a_recording(self):
        first = self.findings(fixture("crashes/made-heap-full.log"))[0]
        self.assertEqual((first["kind"], first["names"][0]), ("out_of_memory", "heap"))
        path = fixture("other-sources/jfr-jdk25.print.json")
        events = [event["values"] for event in json.loads(path.read_text())["recording"]["events"] if event["type"] == "jdk.NativeMemoryUsageTotal"]
        self.assertEqual(one(self.json(path)["rows"], level="total")["samples"], [event["committed"] for event in events])

    def test_the_capture_scripts_options_and_exit_codes(self):
        def capture(*arguments):
            return subprocess.run(["sh", ROOT / "src/capture/nmt-capture", *arguments], capture_output=True, text=True, check=False)

        # No process has this id, so options that are accepted end in 1, and wrong ones in 2.
        gone = "999999999"
        for options in ([], ["--heap"], ["--every=30s"], ["--every=5m", "--count=2"], ["--every=1h", "--heap"]):
            result = capture(*options, gone)
            self.assertEqual((result.returncode, gone in result.stderr), (1, True), options)
        self.assertEqual([capture(*each).returncode for each in (["-h"], ["--help"], [], ["--every=5", gone], ["--count=0", gone])], [0, 0, 2, 2, 2])

    def test_the_librarys_example(self):
        example = Path(PROGRAM).with_name("example")
        if not example.exists():
            self.skipTest("it is built with the tests")
        self.assertEqual(subprocess.run([example, *PAIR], capture_output=True, text=True, check=True).stdout, f"Other grew by {AFTER - BEFORE} bytes\n")


class UpgradeSteps(Promise):
    """In the order of the changelog's table. Each test shows the break, and then the step."""

    def test_the_gate_can_leave_out_what_it_now_covers(self):
        for name, kind in [("containers/tmpfs-files/log.txt", "shared_memory"), ("recordings/leak-fast-g1-jdk11/rec.jfr", "heap")]:
            self.assertEqual(self.suspects(fixture(name))[0]["kind"], kind)
            for size in ("", "=5MB"):
                self.limit(1, "--fail-on-leak" + size, fixture(name))
        self.limit(0, OLD_SCOPE, fixture("recordings/leak-fast-g1-jdk11/rec.jfr"))
        for size in ("", "=5MB"):
            self.limit(0, OLD_SCOPE + size, fixture("containers/tmpfs-files/log.txt"))
            self.assertEqual(self.limit(1, OLD_SCOPE + size, save(log(RISING)))["actual"], 22 * MB)

    def test_the_gate_prints_itself_with_no_size(self):
        limit = self.limit(0, "--fail-on-leak", save(log(STEADY)))
        self.assertEqual((limit["option"], limit["allowed"]), ("--fail-on-leak", None))

    def test_a_limit_passes_once_it_has_what_the_message_asks_for(self):
        self.assertRegex(self.limit(2, "--max-growth=1MB", *runs(10, 11, 12), "--vs", *runs(9000, 9001, 9002))["reason"], "four|4")
        self.limit(0, "--max-growth=10MB", *runs(10, 11, 12, 13), "--vs", *runs(9000, 9001, 9002, 9003))
        older, newer = (save(summary({"Other": size}, when=when)) for size, when in ((100, 1772442000), (90, 1772445600)))
        self.limit(2, "--max-growth=1MB", newer, older)
        self.assertEqual(self.limit(0, "--max-growth=1MB", older, newer)["actual"], -10 * KB)
        self.assertEqual(self.limit(0, "--max-growth=1MB", "--match=name", newer, older)["actual"], 10 * KB)
        self.refused("--rss=0: expected a size", "--rss=0", *PAIR)

    def test_the_verdict_is_in_json(self):
        heap = [save(summary({"Java Heap": size * KB})) for size in (100, 400)]
        self.assertRegex(self.first_line(*heap), r"\A# cannot tell:")
        self.assertEqual([self.json(*operands)["verdict"] for operands in (heap, PAIR, [save(log(STEADY))])], ["unclear", "suspect", "ok"])
        self.assertEqual(self.json("--each", heap[0], "--vs", heap[1])["processes"][0]["verdict"], "unclear")

    def test_options_bring_back_the_small_rows(self):
        def sites(*options):
            return sum(row[5] == "site" for row in fields(self.output(*options, *PAIR)))

        self.assertLessEqual(sites(), 10)
        self.assertEqual([sites("-n20"), sites("-a")], [20, 20])
        self.assertEqual(sites("-q"), sum(row["status"] != "same" for row in select(self.rows("--by=function", *PAIR), level="site")))

    def test_findings_has_what_notes_had(self):
        result = self.json(*PAIR)
        self.assertEqual(result["findings"][0]["bytes"], AFTER - BEFORE)
        self.assertNotIn(result["findings"][0]["text"], " ".join(result["notes"]))

    def test_two_logs_can_still_be_compared_by_their_last_reports(self):
        first, second = save(log(RISING[:6])), save(log(RISING[6:], start=1772442000 + 6 * 600))
        self.assertEqual(self.ends(first, second), [RISING[0], RISING[-1]])
        self.assertEqual(self.ends(f"{first}@-1", f"{second}@-1"), [RISING[5], RISING[-1]])
        (process,) = self.json("--each", f"{first}@-1", "--vs", f"{second}@-1")["processes"]
        self.assertEqual(process["findings"][0]["bytes"], (RISING[-1] - RISING[5]) * KB)

    def test_cat_joins_a_report_and_later_sections(self):
        report, sections = summary({"Other": 5}, when=1772442000), "1772442300\n" + rss(90000)
        self.refused("no section that the other sample has too", save(report), save(sections))
        result = self.json(save(report + sections))
        self.assertEqual((len(result["inputs"]), one(result["rows"], level="resident", part="total")["committed_after"]), (1, 90000 * KB))

    def test_each_report_is_named_before_its_own_sections(self):
        reports, sections = [save(summary({"Other": size})) for size in (5, 6)], [save(rss(size)) for size in (90000, 91000)]
        self.refused("error", *reports, *sections, save(rss(92000)))
        self.assertEqual(one(self.rows(reports[0], sections[0], reports[1], sections[1]), level="resident", part="total")["committed_delta"], 1000 * KB)
