"""What scripts and programs written for release 1.0.0 rely on. The figures are those that the reports print."""
import json
import subprocess
from pathlib import Path

from support import KB, PROGRAM, Case, fixture, one, pair, printed_categories

PAIR = pair("jdk21")
BEFORE, AFTER = (printed_categories(path.read_text())["Other"][0] for path in PAIR)
LEAKING = fixture("series/jdk21.steady-leak.detail.log")
COLUMNS = ["level", "category", "part", "status", "committed_before", "committed_after", "committed_delta", "reserved_before", "reserved_after",
           "reserved_delta", "count_before", "count_after", "count_delta", "trend", "bytes_per_hour", "site", "stack"]
FLAGS = """-fcsv --format=text --format=tsv --format=json --format=folded --format=html -n5 --top=all -a --all -cOther --category=Total-GC --grep=Unsafe
    --min=1MB --sort=delta --sort=committed --sort=reserved --sort=count -s --stacks --by=stack --by=function --match=auto --match=address --match=symbol
    --match=name --scale=B --scale=KB --scale=MB --scale=GB -q --quiet --interval=10m --run=1 --max-growth=1GB --max-growth=Other=2000% --max-growth=threads=99
    --max-committed=1GB --fail-on-leak=1GB --strict -h --help --version""".split()


class Command(Case):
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


class Library(Case):
    def test_the_example(self):
        example = Path(PROGRAM).with_name("example")
        if not example.exists():
            self.skipTest("it is built with the tests")
        self.assertEqual(subprocess.run([example, *PAIR], capture_output=True, text=True, check=True).stdout, f"Other grew by {AFTER - BEFORE} bytes\n")
