"""Samples that have no NMT report. The truth about each case is in its folder's truth.tsv."""
import json
import re

from support import KB, MB, Case, captured, fixture, fixtures, one, save, select, split_log, summary, text, truths, without_c_heap, without_nmt
from test_dressings import ENCODINGS, PREFIXES

BEFORE, AFTER = captured("no-nmt/class-loaders-jdk17")
SERIES = text("no-nmt/zstd-contexts-series-jdk17/log.txt")


def sections(path):
    """The smaps, the JVM's totals, the threads, the loaders and the histogram."""
    whole = path.read_text()
    starts = [re.search(pattern, whole, re.MULTILINE).start()
              for pattern in (r"^\w+-\w+ [-rwxps]{4} ", "^Resident Set Size", r"^\d+:\n.*\nFull thread", r"^\d+:\nClassLoader", r"^\d+:\n+ num ")]
    return [whole[start:end] for start, end in zip(starts, starts[1:] + [None])]


class Cases(Case):
    def test_each_has_its_suspect(self):
        for truth in truths("no-nmt"):
            with self.subTest(truth["case"]):
                files = captured(f"no-nmt/{truth['case']}")
                suspects = self.suspects(*files)
                self.assertIn("without NMT", self.first_line(*files))
                if truth["leaks"] == "yes":
                    self.assertAlmostEqual(suspects[0]["bytes"] / MB, int(truth["leaked_mb"]), delta=int(truth["leaked_mb"]) / 5)
                if truth["kind"] in ("threads", "class_loaders", "heap", "none"):
                    self.assertEqual([each["kind"] for each in suspects], [truth["kind"]] * (truth["kind"] != "none"))
        self.assertIn('"push-sender-*"', self.first_line(*captured("no-nmt/threads-jdk8")))
        self.assertIn("RuleClassLoader", self.first_line(BEFORE, AFTER))

    def test_every_jdk_and_collector(self):
        for name in (each for each in fixtures("no-nmt-forms/") if "GC.heap_info" in text(each)):
            with self.subTest(name):
                answers = text(name) + "VmRSS: 900000 kB\n" * ("Resident Set Size" not in text(name))
                result = json.loads(self.output("-f", "json", "--memory-limit=9GB", save(answers)))
                parts = {each["part"]: each["bytes"] for each in result["breakdown"]}
                ranges = re.findall(r"(?:Gen|generation|DefNew|Tenured) .*\[(\w+), (\w+), \w+\)", answers)
                printed = re.search(r"heap +total (?:reserved \w+, committed )?(\d+)(K)|capacity (\d+)(M), max|(\d+)([KM]) committed", answers)
                size, unit = filter(None, printed.groups()) if printed else (0, "K")
                self.assertEqual(parts["java_heap"], sum(int(end, 16) - int(start, 16) for start, end in ranges) or int(size) * {"K": KB, "M": MB}[unit])
                self.assertEqual(parts["class_metadata"], int(re.search(r"(?m)^ ?Metaspace .*committed (\d+)K", answers)[1]) * KB)
                self.assertEqual(parts.get("code", 0), sum(int(end, 16) - int(start, 16) for start, end in re.findall(r"bounds \[(\w+), (\w+),", answers)))
                self.assertRegex(self.output("-b", save(answers)), "of -Xmx 128 MB|all of -Xmx")


class Gate(Case):
    def test_leaks_fail_with_any_evidence(self):
        for content in (SERIES, text("libraries/rocksdb-iterators-series-jdk21/log.txt"), text("faults/limits/jni-leak-summary-with-smaps.log")):
            for strip in (str, without_c_heap, without_nmt, lambda log: without_nmt(without_c_heap(log))):
                self.output("--fail-on-leak", save(strip(content)), code=1, warning="untracked resident memory is growing")

    def test_healthy_servers_pass_with_any_evidence(self):
        for name in ("libraries/zstd-closed-series-jdk25/log.txt", "soak/long/spark-jdk21.captures.log", "soak/healthy/shop-jdk25-smaps.log"):
            for strip in (str, without_c_heap, without_nmt, lambda log: without_nmt(without_c_heap(log))):
                self.output("--fail-on-leak", save(strip(text(name))))

    def test_glibcs_count_is_enough(self):
        self.output("--fail-on-leak", save(re.sub(r"(?ms)^\w+-\w+ [-r].*?(?=^Resident Set Size)", "", SERIES)), code=1, warning="is growing")

    def test_memory_that_malloc_never_had_is_still_judged(self):
        flat = re.sub(r"(?m)^C-Heap.*", "C-Heap outstanding allocations: 20000K, retained: 9000K", SERIES)
        self.assertAlmostEqual(self.suspects("--fail-on-leak", save(flat), code=1, warning="is growing")[0]["bytes"], 72 * MB, delta=3 * MB)

    def test_a_count_that_cannot_be_trusted_clears_nothing(self):
        for line in ("20000K, retained: {}K (may have wrapped)\nSwapped out: 4000000K", "0K, retained: {}K", "20000K"):
            log = "".join(re.sub(r"(?m)(?<=^C-Heap outstanding allocations: ).*", line.format(9000 * number), capture) for number, capture in enumerate(split_log(SERIES)))
            self.assertEqual(self.suspects(save(log))[0]["kind"], "native_library")

    def test_total_and_the_categories_are_unknown(self):
        for limit in ("--max-growth=1GB", "--max-committed=Other=1GB", "--fail-on-leak=Other=1MB"):
            self.output(limit, save(SERIES), code=2, warning="without NMT there (is no Total|are no categories)")
        self.output("--max-growth=resident=10MB", BEFORE, AFTER, code=1, warning="resident grew")
        self.output("--max-growth=threads=600", *captured("no-nmt/threads-jdk8"), code=1, warning="threads grew by 607")
        self.output("--fail-on-leak", save("".join(f"VmRSS: {size}0000 kB\n" for size in range(1, 9))), code=2, warning="cannot tell whether that is a leak")


class Placing(Case):
    def test_any_prefix_or_encoding(self):
        clean = self.output("-f", "csv", BEFORE, AFTER)
        for title, dress in {**PREFIXES, **ENCODINGS}.items():
            with self.subTest(title):
                self.assertEqual(self.output("-f", "csv", BEFORE, save(dress(AFTER.read_text()))).splitlines(), clean.splitlines())
                self.assertEqual(self.output("-f", "csv", save(dress(BEFORE.read_text() + AFTER.read_text()))).splitlines(), clean.splitlines())

    def test_in_one_file_or_as_operands_in_any_order(self):
        clean = self.rows(BEFORE, AFTER)
        for order in ([0, 1, 2, 3, 4], [1, 0, 4, 3, 2], [4, 2, 1, 3, 0]):
            pieces = [sections(path)[index] for path in (BEFORE, AFTER) for index in order]
            self.assertEqual(self.rows(*map(save, pieces)), clean, order)
            self.assertEqual(self.rows(save("".join(pieces))), clean, order)

    def test_a_time_starts_the_next_sample(self):
        smaps, totals = sections(BEFORE)[:2]
        result = json.loads(self.output("-f", "json", save(f"2026-03-02T09:00:00Z\n{smaps}2026-03-02T10:00:00Z\n{totals}{smaps}")))
        self.assertEqual([(each["time"], each["kind"]) for each in result["inputs"]], [(f"2026-03-02T{hour}:00:00Z", "none") for hour in ("09", "10")])

    def test_each_listing_alone(self):
        for listing in ("smaps", "pmap-x.txt", "pmap-extended.txt", "system-map.txt"):
            files = [fixture(f"process/maps-jdk25/{side}.{listing}") for side in ("before", "after")]
            self.assertEqual(self.rows(*files), self.rows(save("".join(path.read_text() for path in files))))
            # 1100 Inflaters, and 100 direct buffers of 96 KB.
            self.assertAlmostEqual(one(self.rows(*files), part="untracked")["committed_delta"], 1100 * 40080 + 9600 * KB, delta=2 * MB)

    def test_sections_above_a_report_count_only_under_the_refusal(self):
        report = summary({"GC": 5}) + sections(AFTER)[0]
        self.assertEqual(len(json.loads(self.output("-f", "json", save(sections(BEFORE)[0] * 2 + report), warning="before the first report"))["inputs"]), 1)
        result = json.loads(self.output("-f", "json", save(BEFORE.read_text() + report)))
        self.assertEqual([(each["report"], each["kind"]) for each in result["inputs"]], [(1, "none"), (2, "summary")])
        self.assertEqual([one(result["rows"], part=part)["status"] for part in ("total", "untracked")], ["changed", "unknown"])
        self.assertIn("BEFORE has no NMT report", " ".join(result["notes"]))

    def test_other_addresses_show_a_restart(self):
        smaps = [sections(path)[0] for path in (BEFORE, AFTER, captured("no-nmt/zstd-streams-jdk25")[0])]
        self.output(save("".join(smaps)), warning="the JVM restarted")

    def test_a_cut_is_a_warning_and_no_saving(self):
        smaps = sections(AFTER)[0]
        self.refused("(?s)smaps is cut short.*no complete section", save(smaps[:len(smaps) // 2]))
        self.assertEqual({row["status"] for row in select(self.rows(BEFORE, save(AFTER.read_text().replace("[stack]", "")), warning="cut short"), part="untracked")}, {"unknown"})

    def test_a_report_that_failed_is_told(self):
        self.output(save(text("not-reports/detail-not-enabled.txt") + sections(AFTER)[0]), warning="only the other sections are read: detail tracking")

    def test_a_heap_that_grew_is_not_native_when_only_one_side_has_smaps(self):
        before = text("no-nmt/class-loaders-jdk17/before.txt")
        heap = re.search(r"(?m)^(.*garbage-first heap +total )(\d+)(K.*)$", before)
        resident = int(re.search(r"Resident Set Size: (\d+)K", before)[1])
        after = f"Resident Set Size: {resident + 150000}K\n{heap[1]}{int(heap[2]) + 150000}{heap[3]}\n"
        self.assertEqual(self.suspects(save(before), save("Native memory tracking is not enabled\n" + after)), [])
