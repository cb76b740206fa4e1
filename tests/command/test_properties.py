"""Three properties of the verdict that hold for every input. The trials are random, with fixed seeds.

Each test also counts its trials by kind, so that it cannot pass by trying nothing that matters.
"""
import collections
import html
import json
import random
import re

from evidence import CUTS, KINDS, captures, cases, cut, joined, only, shared
from scoring import breaches
from support import KB, Case, fixture, fixtures, parse_rows, run, save, summary

# The larger captures add time, but no other kind of leak.
PAIRS = [(name, truth) for name, truth in cases() if fixtures(f"{name}/before") and not re.search("jarfiles|threads-jdk8|httpclients", name)]
LEAKING_PAIRS = [name for name, truth in PAIRS if truth["leaks"] == "yes"]
HEALTHY_PAIRS = [name for name, truth in PAIRS if truth["leaks"] == "no"]
LEAKING_LOGS = ["libraries/rocksdb-iterators-series-jdk21", "no-nmt/zstd-contexts-series-jdk17", "applications/jnr-callbacks-jdk11"]
HEALTHY_LOGS = ["libraries/zstd-closed-series-jdk25", "applications/cache-filled-jdk25"]

# A made-up JVM, in MB.
SIZES = {"Java Heap": 256, "Class": 5, "Metaspace": 40, "Thread": 3, "Code": 20, "GC": 50, "Internal": 1, "Other": 2, "Symbol": 4, "Arena Chunk": 1}
LEAKY = ["Other", "Internal", "Metaspace", "Symbol"]


def some_evidence(chance):
    """One of the usual cuts, or any kinds that include resident memory."""
    if chance.random() < 0.6:
        return chance.choice(list(CUTS.values()))
    return frozenset(kind for kind in KINDS if kind == "rss" or chance.random() < 0.5)


def made_up(chance, count, growth, has_rss):
    """Samples ten minutes apart. Each name in growth gains so many MB, evenly. "outside" is memory that NMT does not see."""
    untouched = chance.choice([0, 150])
    samples = []
    for index in range(count):
        gained = {name: megabytes * KB * index // max(count - 1, 1) for name, megabytes in growth.items()}
        sizes = {name: megabytes * KB + gained.get(name, 0) for name, megabytes in SIZES.items()}
        sample = {"time": f"{1772442000 + 600 * index}\n", "nmt": summary(sizes, pid=7)}
        if has_rss:
            sample["rss"] = f"VmRSS:\t{sum(sizes.values()) - untouched * KB + gained.get('outside', 0)} kB\n"
        samples.append(sample)
    return samples


def operands(samples):
    """A pair is two files of one name, as --each pairs them. Any other number of samples is one log."""
    texts = [sample if isinstance(sample, str) else joined(sample) for sample in samples]
    return [save(each) for each in texts] if len(texts) == 2 else [save("".join(texts))]


class Property(Case):
    def verdict(self, samples):
        """An input that is refused is not cleared, so it counts as unclear."""
        result = run("-f", "json", "-c", "Total", *operands(samples))
        self.assertIn(result.returncode, (0, 2), result.stderr)
        return json.loads(result.stdout)["verdict"] if result.returncode == 0 else "unclear"

    def assert_enough(self, counts, least):
        self.assertEqual({kind: counts[kind] for kind, count in least.items() if counts[kind] < count}, {}, "too few trials of these kinds")


class MoreEvidenceClearsNoLeak(Property):
    def compare(self, trials):
        """A trial is a case and a choice of evidence for each of its samples. Counts the verdicts on what the samples share."""
        counts = collections.Counter()
        for name, choices in trials:
            samples, common = captures(name), shared(*choices)
            unequal = [cut(sample, kinds) for sample, kinds in zip(samples, choices)]
            equal = [cut(sample, common) for sample in samples]
            if unequal == equal:
                continue
            with self.subTest(name, evidence=[sorted(kinds) for kinds in dict.fromkeys(choices)]):
                expected, said = self.verdict(equal), self.verdict(unequal)
                counts[expected] += 1
                counts["suspect with NMT" if "nmt" in samples[0] else "suspect without NMT"] += expected == "suspect"
                counts["lost"] += (expected, said) == ("suspect", "unclear")
                if expected != "ok":
                    self.assertNotEqual(said, "ok", f"the shared evidence gives {expected}")
        # tests/score-verdicts holds this to 1%, over many more trials.
        self.assertLessEqual(counts["lost"], 1 + counts["suspect"] // 20)
        return counts

    def test_pairs(self):
        chance = random.Random(1)
        names = chance.choices(LEAKING_PAIRS, k=90) + HEALTHY_PAIRS
        counts = self.compare((name, [some_evidence(chance), some_evidence(chance)]) for name in names)
        self.assert_enough(counts, {"suspect with NMT": 12, "suspect without NMT": 5, "unclear": 5})

    def test_evidence_in_only_a_part_of_a_series(self):
        trials = []
        for name, kind in [(LEAKING_LOGS[1], "totals"), (LEAKING_LOGS[1], "smaps"), (LEAKING_LOGS[2], "totals"), ("applications/metric-names-jdk17", "histogram")]:
            count = len(captures(name))
            for richer in (range(2), range(6), range(count - 6, count)):
                trials.append((name, [CUTS["whole"] if index in richer else CUTS["whole"] - {kind} for index in range(count)]))
        self.assert_enough(self.compare(trials), {"suspect": 4})

    def test_series(self):
        chance = random.Random(2)
        trials = []
        for name in LEAKING_LOGS:
            count = len(captures(name))
            for poorer in ([0], [count - 1], range(count // 2), range(count // 2, count), chance.sample(range(count), 3)):
                less = CUTS[chance.choice(["smaps", "smaps", "NMT and smaps", "RSS"])]
                trials.append((name, [less if index in poorer else CUTS["whole"] for index in range(count)]))
        self.assert_enough(self.compare(trials), {"suspect with NMT": 3, "suspect without NMT": 2})


def plus(content, pattern, amount):
    """Adds to each group in the first match of the pattern, which must be there."""
    match = re.search(pattern, content)
    for group in range(match.re.groups, 0, -1):
        content = f"{content[:match.start(group)]}{int(match[group]) + amount}{content[match.end(group):]}"
    return content


# Each of these raises one figure of a sample by up to so many KB, with the sums that include the figure.
# It returns the kinds of evidence that it changed, or None if the sample has no such figure.

def raise_category(chance, sample, kilobytes):
    report = re.sub(r" \(peak=.*| \(at peak\)|, (at )?peak[^)\n]*", "", sample.get("nmt", ""))
    headers = list(re.finditer(r"(?m)^- .+ \(reserved=.*\n(?:[ (].*\n)*?\s*\(malloc=", report))
    if not headers:
        return None
    start = chance.choice(headers).start()
    both = r"reserved=(\d+)KB, committed=(\d+)KB"
    above = plus(report[:start], f"Total: {both}", kilobytes)
    if " malloc: " in above:
        above = plus(above, r" malloc: (\d+)KB", kilobytes)
    # The new blocks are real, so each of the kernel's and glibc's totals that includes them rises too.
    changed = {"nmt": above + plus(plus(report[start:], both, kilobytes), r"\(malloc=(\d+)KB", kilobytes), **with_stated_total(sample, kilobytes)}
    if "rss" in sample:
        changed["rss"] = plus(sample["rss"], r"(\d+)", kilobytes)
    if "smaps" in sample:
        mapping = f"700000000000-{0x700000000000 + 4096 * (kilobytes // 4 + 1):x} rw-p 00000000 00:00 0\nRss: {kilobytes} kB\n"
        changed["smaps"] = re.sub(r"(?m)^(?=7[0-9a-f]{11}-)", mapping, sample["smaps"], count=1)
    if "C-Heap outstanding" in changed.get("totals", ""):
        changed["totals"] = plus(changed["totals"], r"C-Heap outstanding allocations: (\d+)K", kilobytes)
    return changed


def raise_heap_size(_, sample, kilobytes):
    """Only where no smaps would have to change with it."""
    report = sample.get("nmt", "")
    heap = re.search(r"Java Heap \(reserved=(\d+)KB, committed=(\d+)KB\)\s+\(mmap", report)
    if not heap or "smaps" in sample or "Virtual memory map" in report or heap[1] == heap[2]:
        return None
    kilobytes = min(kilobytes, int(heap[1]) - int(heap[2]))
    report = plus(report, r"Java Heap \(.*committed=(\d+)KB\)\s+\(mmap.*committed=(\d+)KB", kilobytes)
    if re.search(r"\n +mmap: ", report):
        report = plus(report, r"\n +mmap: .*committed=(\d+)KB", kilobytes)
    return {"nmt": plus(report, r"Total: .*committed=(\d+)KB", kilobytes)}


def raise_count(chance, sample, kilobytes):
    patterns = [r"\(threads? #(\d+)", r"\(classes #(\d+)\)\s+\( +instance classes #(\d+)"]
    patterns = [pattern for pattern in patterns if re.search(pattern, sample.get("nmt", ""))]
    return {"nmt": plus(sample["nmt"], chance.choice(patterns), kilobytes // KB)} if patterns else None


def with_stated_total(sample, kilobytes):
    """The JVM's own line on its resident size, raised to match."""
    pattern = r"Resident Set Size: (\d+)K \(peak: (\d+)K\) \(anon: (\d+)K"
    return {"totals": plus(sample["totals"], pattern, kilobytes)} if re.search(pattern, sample.get("totals", "")) else {}


def raise_resident_total(_, sample, kilobytes):
    return {"rss": plus(sample["rss"], r"(\d+)", kilobytes), **with_stated_total(sample, kilobytes)} if "rss" in sample else None


def raise_mapping(chance, sample, kilobytes):
    """Touches more of one anonymous mapping. One with more room is more likely to be chosen."""
    smaps = sample.get("smaps", "")
    mappings = list(re.finditer(r" rw-p 00000000 00:00 0 *\nSize: +(\d+) kB\n(?:.*\n)*?Rss: +(\d+)", smaps))
    if not mappings:
        return None
    (mapping,) = chance.choices(mappings, [int(each[1]) - int(each[2]) for each in mappings])
    kilobytes = min(kilobytes, int(mapping[1]) - int(mapping[2]))
    rest = smaps[mapping.start():]
    for field in ("Rss", "Pss", "Private_Dirty", "Referenced", "Anonymous"):
        rest = plus(rest, rf"\n{field}: +(\d+)", kilobytes)
    return {"smaps": smaps[:mapping.start()] + rest, **with_stated_total(sample, kilobytes)}


def raise_glibc_count(chance, sample, kilobytes):
    pattern = chance.choice([r"C-Heap outstanding allocations: (\d+)K", r"C-Heap .*retained: (\d+)K"])
    return {"totals": plus(sample["totals"], pattern, kilobytes)} if re.search(pattern, sample.get("totals", "")) else None


def raise_largest_class(_, sample, kilobytes):
    if "histogram" not in sample:
        return None
    return {"histogram": plus(plus(sample["histogram"], r" 1: +\d+ +(\d+)", kilobytes * KB), r"\nTotal +\d+ +(\d+)", kilobytes * KB)}


RAISES = [raise_category, raise_heap_size, raise_count, raise_resident_total, raise_mapping, raise_glibc_count, raise_largest_class]


class MoreGrowthClearsNoLeak(Property):
    def raise_each(self, chance, inputs, raises):
        """Tries each raise on the last sample of each input that is a suspect. Counts the trials of each raise."""
        counts = collections.Counter()
        for title, samples in inputs:
            if self.verdict(samples) != "suspect":
                continue
            counts["with NMT" if "nmt" in samples[0] else "without NMT"] += 1
            for raise_figure in raises:
                kilobytes = int(KB * 2 ** chance.uniform(1, 8))
                changed = raise_figure(chance, samples[-1], kilobytes)
                if changed:
                    counts[raise_figure] += 1
                    with self.subTest(title, evidence=sorted(samples[0]), figure=raise_figure.__name__, kilobytes=kilobytes):
                        self.assertNotEqual(self.verdict([*samples[:-1], {**samples[-1], **changed}]), "ok")
        return counts

    @staticmethod
    def with_evidence(name, kinds):
        return name, [only(sample, kinds) for sample in captures(name)]

    def test_real_pairs(self):
        chance = random.Random(3)
        inputs = [self.with_evidence(name, kinds) for name in LEAKING_PAIRS for kinds in (some_evidence(chance), frozenset(KINDS) - {"smaps"})]
        self.assert_enough(self.raise_each(chance, inputs, RAISES), {"with NMT": 15, "without NMT": 8, **dict.fromkeys(RAISES, 4)})

    def test_real_series(self):
        chance = random.Random(4)
        inputs = [self.with_evidence(name, kinds) for name in LEAKING_LOGS for kinds in (CUTS["whole"], frozenset(KINDS) - {"smaps"})]
        self.assert_enough(self.raise_each(chance, inputs, RAISES), {"with NMT": 2, "without NMT": 1, raise_mapping: 3})

    def test_small_made_up_leaks(self):
        """These are close to their allowances, where another rise hides a leak most easily."""
        chance = random.Random(5)
        inputs = []
        for _ in range(40):
            growth = {chance.choice(LEAKY + ["outside"]): chance.randint(12, 60)}
            count = chance.choice([2, 2, 8, 24])
            inputs.append((f"{growth} in {count} samples", made_up(chance, count, growth, has_rss="outside" in growth or chance.random() < 0.5)))
        counts = self.raise_each(chance, inputs, [raise_category] * 4 + [raise_resident_total])
        self.assert_enough(counts, {raise_category: 80, raise_resident_total: 8})


def words(line):
    return re.findall(r"\w+", line)


class EverythingAgrees(Property):
    def check_outputs(self, files):
        """Checks text, html and --each against json, and returns the json."""
        answer = json.loads(run("-f", "json", "-n0", *files).stdout)
        verdict, findings = answer["verdict"], answer["findings"]
        self.assertEqual(verdict == "suspect", any(finding["suspect"] for finding in findings))
        self.assertLessEqual(set(answer["unchecked"]), {"java_heap", "outside_nmt", "container"})

        line = run(*files).stdout.splitlines()[0]
        self.assertEqual(line.startswith("# no sign of a leak"), verdict == "ok", line)
        if len(answer["inputs"]) == 1:
            self.assertNotEqual(verdict, "ok")
        else:
            self.assertEqual(line.startswith("# cannot tell:"), verdict == "unclear", line)
        if verdict == "suspect":
            self.assertEqual(words(line)[:4], words(findings[0]["text"])[:4])
        self.assertEqual(words(answer["headline"][0]), words(line))

        heading = re.search(r"(?s)<h1.*?</h1>", run("-f", "html", "-n0", *files).stdout)[0]
        self.assertEqual(words(html.unescape(re.sub("<.*?>", "", heading))), words(line))

        (row,) = parse_rows(run("--each", "-f", "csv", *([files[0], "--vs", files[1]] if len(files) == 2 else files)).stdout)
        self.assertEqual(row["verdict"], verdict)
        return answer

    def check_gate(self, log, answer):
        """Checks the default gate against the verdict on a series, and returns its exit status."""
        result = run("--fail-on-leak", "-f", "json", "-n0", log)
        gated, status = json.loads(result.stdout), result.returncode
        self.assertEqual(gated["verdict"], answer["verdict"])
        # A suspect that has stopped passes. So does an unclear rise that has stopped.
        self.assertIn(status, {"ok": [0], "unclear": [0, 2], "suspect": [0, 1, 2]}[answer["verdict"]], result.stderr)
        if any(each["suspect"] and each["bytes_per_hour"] and each["kind"] not in ("mapped_files", "limit") for each in answer["findings"]):
            self.assertEqual(status, 1, result.stderr)
        self.assertEqual(any("is growing" in line for line in breaches(result)), status == 1, result.stderr)
        self.assertIn(["held", "exceeded", "unjudged"][status], [limit["verdict"] for limit in gated["limits"]])

        each = run("--fail-on-leak", "--each", "-f", "csv", log)
        (row,) = parse_rows(each.stdout)
        self.assertEqual(each.returncode, status)
        self.assertIn(row["verdict"], [[answer["verdict"]], ["exceeded", "suspect"], ["error"]][status])
        return status

    def test_single_captures_and_pairs(self):
        chance = random.Random(6)
        counts = collections.Counter()
        for name in chance.sample(LEAKING_PAIRS, 20) + HEALTHY_PAIRS:
            before, after = captures(name)
            kinds = [some_evidence(chance), some_evidence(chance)]
            inputs = {"whole": [only(before, CUTS["whole"]), only(after, CUTS["whole"])], "unequal": [only(before, kinds[0]), only(after, kinds[1])]}
            if chance.random() < 0.25:
                inputs["one sample"] = [only(after, CUTS["whole"])]
            for title, samples in inputs.items():
                with self.subTest(name, given=title, evidence=[sorted(sample) for sample in samples]):
                    counts.update([title, self.check_outputs(operands(samples))["verdict"]])
        self.assert_enough(counts, {"suspect": 15, "unclear": 5, "ok": 5, "one sample": 3})

    def test_real_series(self):
        chance = random.Random(7)
        logs = {(name, title): operands([only(sample, CUTS[title]) for sample in captures(name)])[0]
                for name in LEAKING_LOGS + HEALTHY_LOGS for title in (chance.choice(["whole", "no NMT", "smaps"]), "NMT and RSS")}
        logs |= {name: fixture(name) for name in fixtures("series/*.summary") + fixtures("soak/leaking/netty") + fixtures("verdicts/early-step")}
        counts = collections.Counter()
        for title, log in logs.items():
            with self.subTest(title):
                answer = self.check_outputs([log])
                counts.update([answer["verdict"], self.check_gate(log, answer)])
        self.assert_enough(counts, {"suspect": 4, "ok": 3, 0: 3, 1: 4})

    def test_made_up_series_reach_each_row_of_the_gates_table(self):
        chance = random.Random(8)
        for _ in range(4):
            count, has_rss = chance.choice([8, 12, 24]), chance.random() < 0.5
            level = made_up(chance, count, {}, has_rss)
            leaking = made_up(chance, count, {chance.choice(LEAKY): chance.randint(40, 400)}, has_rss)
            larger_heap = made_up(chance, count, {"Java Heap": chance.randint(40, 200)}, has_rss=False)
            # The first use of 400 MB that is committed, but not yet resident, would look the same.
            doubtful = [{**sample, "nmt": summary({"Java Heap": 512 * KB}, pid=7), "rss": f"VmRSS:\t{(112 + 150 * index // count) * KB} kB\n"}
                        for index, sample in enumerate(level)]
            stopped = [{**sample, "nmt": summary({"Other": (200 if index >= count * 0.55 else 2) * KB}, pid=7), "rss": ""} for index, sample in enumerate(level)]
            middle = chance.randint(1, count - 2)
            damaged = [*level[:middle], {**level[middle], "nmt": level[middle]["nmt"].partition("- Code")[0] + "- Code (rese\n"}, *level[middle + 1:]]
            for title, samples, expected in [("level", level, ("ok", 0)),
                                             ("a suspect that grows", leaking, ("suspect", 1)),
                                             ("a suspect that has stopped", stopped, ("suspect", 0)),
                                             ("an unclear account that grows", doubtful, ("unclear", 2)),
                                             ("the heap's size grows", larger_heap, ("unclear", 0)),
                                             ("a report is cut", damaged, ("unclear", 2))]:
                with self.subTest(title, count=count, has_rss=has_rss):
                    (log,) = operands(samples)
                    answer = self.check_outputs([log])
                    self.assertEqual((answer["verdict"], self.check_gate(log, answer)), expected)
                    self.assertIn("java_heap", answer["unchecked"])
                    if not samples[0].get("rss"):
                        self.assertIn("outside_nmt", answer["unchecked"])
