"""Runs the nmtdiff command, and reads the fixtures without its help."""
import collections
import csv
import functools
import io
import json
import lzma
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
PROGRAM = os.environ.get("NMTDIFF", str(ROOT / "build/nmtdiff"))
KB, MB = 1024, 1024 * 1024
LEAK = 48 * MB
JDKS = sorted(path.name for path in (FIXTURES / "captured").iterdir())
RESTARTS = sorted(path.name for path in (FIXTURES / "restart").iterdir())
UNITS = {"": 1, "KB": KB, "MB": MB, "GB": KB * MB}

_scratch = tempfile.TemporaryDirectory()
SCRATCH = Path(_scratch.name)


def save(content, name="report.txt"):
    """Writes a file in a folder of its own, and returns its path."""
    path = Path(tempfile.mkdtemp(dir=SCRATCH)) / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@functools.lru_cache(maxsize=None)
def fixture(name):
    path = FIXTURES / name
    return path if path.exists() else save(lzma.decompress((FIXTURES / f"{name}.xz").read_bytes()), path.name)


def text(name):
    return fixture(name).read_text()


def fixtures(pattern):
    return sorted(re.sub(r"\.xz$", "", str(path.relative_to(FIXTURES))) for path in FIXTURES.glob(pattern + "*"))


def pair(jdk, kind="detail"):
    return [fixture(f"captured/{jdk}/{side}.{kind}.txt") for side in ("before", "after")]


def incident(name):
    return [fixture(f"incidents/{name}/{side}.txt") for side in ("before", "after")]


def without_java(files):
    """Copies that end before their thread dumps."""
    return [save(re.split(r"(?m)^\d+:\n.*\nFull thread dump", path.read_text())[0]) for path in files]


def captured(name):
    """The files of a case in libraries/ or no-nmt/: a log, or before and after."""
    return [fixture(each) for each in reversed(fixtures(f"{name}/"))]


def truths(folder):
    return list(csv.DictReader(io.StringIO(text(f"{folder}/truth.tsv")), delimiter="\t"))


def as_summaries(content):
    """Without each detail report's map and call sites."""
    return re.sub(r"(?ms)^Virtual memory map:.*?(?=^[0-9a-f]+-[0-9a-f]+ [-r])", "", content)


def without_nmt(content):
    """As if the JVM had run with NMT off."""
    return re.sub(r"(?ms)^Native Memory Tracking:.*?(?=^[0-9a-f]+-[0-9a-f]+ [-r])", "Native memory tracking is not enabled\n", content)


def without_c_heap(content):
    return re.sub(r"(?m)^C-Heap.*\n", "", content)


def run(*arguments, stdin=b"", **options):
    options.setdefault("stdout", subprocess.PIPE)
    result = subprocess.run([PROGRAM, *arguments], input=stdin, stderr=subprocess.PIPE, check=False, **options)
    result.stdout = (result.stdout or b"").decode()
    result.stderr = result.stderr.decode(errors="replace")
    return result


def parse_rows(output):
    """Figures become numbers, and an empty cell None."""
    return [{column: None if cell == "" else int(cell) if re.fullmatch(r"-?\d+", cell) else cell for column, cell in row.items()}
            for row in csv.DictReader(io.StringIO(output))]


def select(rows, **wanted):
    return [row for row in rows if all(row[column] == value for column, value in wanted.items())]


def one(rows, **wanted):
    (row,) = select(rows, **wanted)
    return row


def identity(row):
    return row["level"], row["category"], row["part"], row["stack"] or row["site"]


def summary(sizes, unit="KB", pid=None, when=None):
    """A made summary in which each category is one malloc line."""
    total = sum(sizes.values())
    lines = [str(when)] * (when is not None) + [f"{pid}:"] * (pid is not None)
    lines.append(f"Total: reserved={total}{unit}, committed={total}{unit}")
    for name, size in sizes.items():
        lines += [f"- {name} (reserved={size}{unit}, committed={size}{unit})", f"(malloc={size}{unit} #1)"]
    return "\n".join(lines) + "\n"


def log(values, pid=7, start=1772442000):
    """A made log in which Other takes these sizes in KB, ten minutes apart."""
    return "".join(summary({"Other": value}, pid=pid, when=start and start + 600 * index) for index, value in enumerate(values))


def split_log(content):
    """A log's reports, each with the line of its time."""
    return re.split(r"(?m)^(?=(?:\d{10}|\d{4}-\S+Z|\w{3} \w{3} .* \d{4})$)", content)[1:]


def printed_categories(report):
    """Each header's committed size and delta in bytes."""
    pattern = r"^(?:- +(.+) \(|(Total): +)reserved=.*?committed=(\d+)([KMG]B|)(?: +([-+]\d+))?"
    return {name or total: (int(size) * UNITS[unit], int(delta or 0) * UNITS[unit])
            for name, total, size, unit, delta in re.findall(pattern, report, re.MULTILINE)}


class Case(unittest.TestCase):
    maxDiff = 2000

    def output(self, *arguments, warning=None, code=0, **options):
        """Stdout. Stderr must match the pattern, or with none be empty."""
        result = run(*arguments, **options)
        self.assertEqual(result.returncode, code, result.stderr)
        self.assertRegex(result.stderr, warning or r"\A\Z")
        return result.stdout

    def rows(self, *arguments, **options):
        """The csv rows, which must add up."""
        rows = parse_rows(self.output("-f", "csv", *arguments, **options))
        self.check_sums(rows)
        return rows

    def prose(self, *arguments, **options):
        """Stdout, with the remarks that were wrapped on one line again."""
        return self.output(*arguments, **options).replace("\n#   ", " ")

    def first_line(self, *arguments, **options):
        return self.output(*arguments, **options).splitlines()[0]

    def findings(self, *arguments, **options):
        return json.loads(self.output("-f", "json", *arguments, **options))["findings"]

    def suspects(self, *arguments, **options):
        return select(self.findings(*arguments, **options), suspect=True)

    def refused(self, pattern, *arguments, **options):
        self.assertEqual(self.output(*arguments, warning=pattern, code=2, **options), "")

    def check_sums(self, rows):
        sites = select(rows, level="site")
        self.assertEqual(len(set(map(identity, sites))), len(sites), "two sites share a stack")
        listed = collections.defaultdict(list)
        for site in sites:
            if site["status"] != "unknown":
                listed[site["category"], site["part"]].append(site)
        for rest in select(rows, level="rest"):
            addends = [rest] + listed.pop((rest["category"], rest["part"]), [])
            if rest["category"] is None:
                kinds = ["malloc"] if rest["part"] == "malloc" else ["mmap", "stack"]
                parts = [row for row in select(rows, level="part") if row["part"] in kinds]
            else:
                parts = [one(rows, level="part", category=rest["category"], part=rest["part"])]
            for column in (f"{figure}_{side}" for figure in ("committed", "reserved") for side in ("before", "after", "delta")):
                if rest[column] is not None:
                    self.assertEqual(sum(row[column] for row in addends), sum(row[column] for row in parts), (rest, column))
        self.assertFalse(listed, "sites with no rest row")
