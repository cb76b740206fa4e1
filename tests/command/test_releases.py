"""What scripts and programs written for releases 1.0.0 and 1.1.0 rely on. The figures are those that the reports print."""
import json
import subprocess
from pathlib import Path

from support import KB, MB, PROGRAM, ROOT, Case, fixture, fixtures, incident, one, pair, printed_categories, select

PAIR = pair("jdk21")
BEFORE, AFTER = (printed_categories(path.read_text())["Other"][0] for path in PAIR)
LEAKING = fixture("series/jdk21.steady-leak.detail.log")
COLUMNS = ["level", "category", "part", "status", "committed_before", "committed_after", "committed_delta", "reserved_before", "reserved_after",
           "reserved_delta", "count_before", "count_after", "count_delta", "trend", "bytes_per_hour", "site", "stack"]
FLAGS = """-fcsv --format=text --format=tsv --format=json --format=folded --format=html -n5 --top=all -a --all -cOther --category=Total-GC --grep=Unsafe
    --min=1MB --sort=delta --sort=committed --sort=reserved --sort=count -s --stacks --by=stack --by=function --match=auto --match=address --match=symbol
    --match=name --scale=B --scale=KB --scale=MB --scale=GB -q --quiet --interval=10m --run=1 --max-growth=1GB --max-growth=Other=2000% --max-growth=threads=99
    --max-committed=1GB --fail-on-leak=1GB --strict -h --help --version""".split()


FLAGS_1_1 = "--from=2 --from=-8 --from=10m --to=9 --to=1h --rss=200MB,300MB --fail-on-leak=1GB/h --fail-on-leak=Other=1GB".split()
INFLATER = incident("tomcat-jdk17-inflater")
SIDES = [*map(fixture, fixtures("runs/jdk17")), "--vs", *map(fixture, fixtures("runs/jdk25"))]


class Release10(Case):
    def test_every_flag(self):
        for flag in FLAGS:
            self.assertTrue(self.output(flag, LEAKING), flag)
        self.assertEqual(self.output("-fcsv", "--samples", LEAKING).splitlines()[0], "sample,time,level,category,part,committed,reserved,count,site,stack")

    def test_exit_codes(self):
        self.output(f"--max-growth=Other={AFTER - BEFORE}B", *PAIR)
        self.output(f"--max-growth=Other={AFTER - BEFORE - KB}B", *PAIR, code=1, warning="limit exceeded")
        self.output("--fail-on-leak", LEAKING, code=1, warning="limit exceeded")
        self.output("--fail-on-leak", *PAIR, code=2, warning="error")
        self.refused("error", fixture("not-reports/not-enabled.txt"))

    def test_columns(self):
        row = ["category", "Other", "", "changed", *[BEFORE, AFTER, AFTER - BEFORE] * 2, 4, 52, 48, "", "", "", ""]
        self.assertEqual(self.output("-fcsv", "-cOther", *PAIR).splitlines()[:2], [",".join(COLUMNS), ",".join(map(str, row))])
        self.assertEqual(self.output("-ftsv", "-cOther", *PAIR).splitlines()[:2], ["\t".join(COLUMNS), "\t".join(str(cell or "-") for cell in row)])

    def test_text_fields(self):
        figures = [str(size // KB) for size in (AFTER - BEFORE, BEFORE, AFTER, AFTER - BEFORE)] + ["48"]
        self.assertEqual([line.split() for line in self.output("-cOther", *PAIR).splitlines() if not line.startswith("#")],
                         [[*figures, "category", "Other"], [*figures, "site", "Other", "Unsafe_AllocateMemory0"]])
        self.assertEqual(self.output("-q", "-cOther", LEAKING).split()[7:9], ["growing", str(12 * KB)])

    def test_json_keys(self):
        result = json.loads(self.output("-fjson", "--max-growth=1GB", LEAKING))
        self.assertEqual(list(result)[:8], ["schema", "inputs", "pairing", "rows", "notes", "warnings", "limits", "headline"])
        self.assertEqual(result["schema"], 1)
        self.assertEqual(list(result["inputs"][0]), ["file", "report", "line", "kind", "unit", "time", "pid", "cut"])
        self.assertEqual(list(result["pairing"]), ["rule", "paired_bytes", "listed_bytes"])
        self.assertEqual(list(one(result["rows"], level="total")), [*COLUMNS, "samples"])
        self.assertEqual(list(result["limits"][0]), ["option", "verdict", "allowed", "actual", "reason"])
        self.assertEqual({type(each) for each in result["notes"] + result["headline"]}, {str})


class Release11(Case):
    def test_every_flag(self):
        for flag in FLAGS_1_1:
            self.assertTrue(self.output(flag, LEAKING), flag)

    def test_exit_codes(self):
        self.output("--fail-on-leak=11MB/h", LEAKING, code=1, warning="limit exceeded")
        self.output("--rss=1GB,2GB", "--max-growth=resident=1GB", *PAIR)
        self.output("--rss=1GB,2GB", "--max-growth=resident=1023MB", *PAIR, code=1, warning="limit exceeded")
        self.output("--max-growth=Total=1KB", *SIDES)
        self.output("--max-growth=Code=1MB", *SIDES, code=1, warning="limit exceeded")
        self.output("--max-growth=resident=1GB", *PAIR, code=2, warning="error")

    def test_columns_under_vs(self):
        self.assertEqual(self.output("-fcsv", *SIDES).splitlines()[0].split(","), [*COLUMNS, "difference", "p", "spread_before", "spread_after"])
        self.assertEqual(self.output("-q", "-cGC", *SIDES).split()[7], "real")

    def test_resident_and_java_rows(self):
        rows = self.rows("--memory-limit=1GB", *INFLATER)
        self.assertLessEqual({"total", "mapping", "tracked_malloc", "untracked", "file", "library", "other"}, {row["part"] for row in select(rows, level="resident")})
        self.assertLessEqual({"untracked_writable", "resident_ambiguous", "malloc_arenas", "memory_limit"}, {row["part"] for row in select(rows, level="info")})
        self.assertEqual({row["part"] for row in select(rows, level="java")}, {"thread_group", "loader_class", "heap_class"})
        self.assertEqual(one(rows, site="java.util.zip.Inflater")["count_delta"], 1500)
        self.assertEqual(one(rows, site="[B")["part"], "heap_class")

    def test_findings(self):
        result = json.loads(self.output("-fjson", "--memory-limit=1GB", *INFLATER))
        keys = ["kind", "suspect", "bytes", "bytes_per_hour", "names", "text", "next"]
        self.assertEqual(list(result)[8], "findings")
        first, limit = result["findings"][0], one(result["findings"], kind="limit")
        self.assertEqual((list(first), list(limit)[:8]), (keys, [*keys, "hours_left"]))
        self.assertEqual((first["kind"], first["suspect"], first["names"][0]), ("zlib", True, "com.acme.shop.Shop$Session"))
        self.assertEqual((type(first["next"]), type(first["text"])), (str, str))
        self.assertAlmostEqual(limit["bytes"], 804 * MB, delta=25 * MB)

    def test_the_capture_scripts_options_and_exit_codes(self):
        def status(*arguments):
            return subprocess.run(["sh", ROOT / "src/capture/nmt-capture", *arguments], capture_output=True, check=False).returncode

        # No process has this id, so options that are accepted end in 1, and wrong ones in 2.
        gone = "999999999"
        for options in ([], ["--heap"], ["--every=30s"], ["--every=5m", "--count=2"], ["--every=1h", "--heap"]):
            self.assertEqual(status(*options, gone), 1, options)
        self.assertEqual([status("-h"), status("--help"), status(), status("--every=5", gone), status("--count=0", gone)], [0, 0, 2, 2, 2])


class Library(Case):
    def test_the_example(self):
        example = Path(PROGRAM).with_name("example")
        if not example.exists():
            self.skipTest("it is built with the tests")
        self.assertEqual(subprocess.run([example, *PAIR], capture_output=True, text=True, check=True).stdout, f"Other grew by {AFTER - BEFORE} bytes\n")
