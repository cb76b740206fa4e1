"""Reports followed by smaps or status. The leaks' true sizes are in fixtures/README.md."""
import re

from support import KB, MB, Case, fixture, fixtures, one, save, select, summary, text

ZLIB = 117746 * KB
ZLIB_IN_MASKED = 78605 * KB
BEFORE, AFTER = (text(f"resident/mixed-jdk21/{side}.txt") for side in ("before", "after"))


def scenario(name, last="after"):
    return fixture(f"resident/{name}/before.txt"), fixture(f"resident/{name}/{last}.txt")


def split(capture):
    start = re.search(r"(?m)^\w+-\w+ [-rwxps]{4} ", capture).start()
    return capture[:start], capture[start:]


def resident(rows, part):
    return one([row for row in rows if row["level"] in ("resident", "info") and row["category"] is None], part=part)


class Smaps(Case):
    def assert_near(self, found, truth):
        self.assertAlmostEqual(found, truth, delta=truth * 0.05)

    def test_the_total_is_the_sum_of_rss_and_the_rows_add_up_to_it(self):
        for name in fixtures("resident/*/*.txt"):
            with self.subTest(name):
                mappings = re.findall(r"(?m)^(\w+-\w+ .*)\n(?:.*\n){3}Rss: +(\d+) kB\nPss: +(\d+)", text(name))
                total, *addends = select(self.rows(fixture(name)), level="resident")
                self.assertEqual(total["committed_after"], sum(int(pss if "java_heap" in line else rss) for line, rss, pss in mappings) * KB)
                self.assertEqual(total["committed_after"], sum(row["committed_after"] for row in addends))

    def test_zlib_and_the_mapped_file_are_found(self):
        for name in ("mixed-jdk21", "leakonly-jdk21", "mixed-jdk8"):
            rows = self.rows(*scenario(name))
            self.assert_near(resident(rows, "untracked")["committed_delta"], ZLIB)
            self.assertEqual(one(rows, part="file", site="/srv/app/data1.bin")["committed_delta"], 64 * MB)
            self.assertEqual([(each["kind"], each["names"]) for each in self.suspects(*scenario(name))[:2]], [("untracked", []), ("mapped_files", ["/srv/app/data1.bin"])])

    def test_zgc_counts_its_heap_once(self):
        rows = self.rows(*scenario("zgc-jdk21"))
        self.assert_near(resident(rows, "untracked")["committed_delta"], ZLIB_IN_MASKED)
        self.assertEqual(one(rows, part="mapping", category="Java Heap")["committed_after"], (22637 + 23379 + 24161) * KB)

    def test_untouched_memory_does_not_hide_a_leak(self):
        rows = self.rows(*scenario("masked-jdk21"))
        self.assertLess(resident(rows, "untracked")["committed_delta"], 4 * MB)
        self.assert_near(resident(rows, "untracked_writable")["committed_delta"], ZLIB_IN_MASKED)
        self.assertIn("can hide a native leak", self.prose(*scenario("masked-jdk21")))

    def test_freed_memory_gets_both_readings_until_it_is_trimmed(self):
        self.assertRegex(self.output(*scenario("freed-jdk21")), "(?s)a leak in native code.*or freed memory.*System.trim_native_heap")
        self.assertNotIn("trim_native_heap", self.output(*scenario("freed-jdk21", "trimmed")))

    def test_a_merged_mapping_fills_the_part_outside_the_map_first(self):
        report = ("Total: reserved=48KB, committed=48KB\n- GC (reserved=16KB, committed=16KB)\n(mmap: reserved=16KB, committed=16KB)\n"
                  "- Code (reserved=32KB, committed=32KB)\n(mmap: reserved=32KB, committed=32KB)\nVirtual memory map:\n"
                  "[0x00018000 - 0x00020000] reserved 32KB for Code\n[0x00014000 - 0x00018000] reserved 16KB for GC\nDetails:\n"
                  "[0x00000001]\n(reserved=48KB, committed=48KB Type=GC)\n10000-20000 rw-p 0 00:00 0\nRss: 40 kB\n"
                  "30000-31000 r--s 0 fe:00 1 /d/=caf\u00e9 \x1b.bin (deleted)\nRss: 4 kB\n40000-41000 rw-p 0 00:00 0 [stack]\nRss: 0 kB\n")
        rows = self.rows(save(report))
        self.assertEqual({row["category"] or row["site"] or row["part"]: row["committed_after"] // KB for row in select(rows, level="resident")},
                         {"total": 44, "untracked": 16, "GC": 8, "Code": 16, "/d/=caf\u00e9 ?.bin": 4, "tracked_malloc": 0, "other": 0})
        self.assertEqual(resident(rows, "resident_ambiguous")["committed_after"], 40 * KB)

    def test_a_bad_smaps_is_a_warning_and_no_saving(self):
        report, smaps = split(AFTER)
        for capture, warning in [
            (report + smaps[:len(smaps) // 2], r"smaps is cut short \(it has no .stack"),
            (report + smaps.replace("Rss:               83156 kB\n", ""), r"smaps is cut short \(it has lost lines"),
            (report + split(text("resident/freed-jdk21/before.txt"))[1], "another process"),
            (smaps + report, "before the first report is ignored"),
            (report, None),
        ]:
            with self.subTest(warning):
                rows = select(self.rows(save(BEFORE), save(capture), warning=warning), level="resident")
                self.assertEqual({(row["status"], row["committed_delta"]) for row in rows}, {("unknown", None)})

    def test_a_mapping_that_grew_while_it_was_listed_counts_once(self):
        mappings = [("1000-5000", 16), ("5000-6000", 4), ("3000-9000", 24)]
        smaps = "".join(f"{addresses} rw-p 0 00:00 0\nRss: {size} kB\n" for addresses, size in mappings) + "a000-b000 rw-p 0 00:00 0 [stack]\nRss: 0 kB\n"
        self.assertEqual(resident(self.rows(save(summary({"GC": 5}) + smaps)), "total")["committed_after"], 32 * KB)

    def test_a_damaged_map_leaves_only_the_total(self):
        damaged = save(AFTER.replace("KB for Java Heap", "K for Java Heap", 1))
        self.assertEqual(one(self.rows(damaged, warning="cannot read this line"), level="resident")["part"], "total")

    def test_a_second_smaps_is_ignored(self):
        self.assertEqual(self.rows(save(AFTER + split(AFTER)[1]), warning="overlaps an earlier one"), self.rows(save(AFTER)))

    def test_a_hundred_thousand_mappings(self):
        report, smaps = split(AFTER)
        extra = "".join(f"{4096 * (2 * number + 1):x}-{4096 * (2 * number + 2):x} rw-p 0 00:00 0\nRss: 4 kB\n" for number in range(100_000))
        self.assertEqual(resident(self.rows(save(AFTER), save(report + extra + smaps)), "untracked")["committed_delta"], 400_000 * KB)

    def test_untracked_growth_in_a_series_trips_the_gate(self):
        report, smaps = split(BEFORE)
        path = save("".join(f"{report}10000-10000000 rw-p 0 00:00 0\nRss: {4096 * number} kB\n{smaps}" for number in range(6)))
        output = self.output("--fail-on-leak", "--interval=1h", path, code=1, warning="untracked resident memory is growing")
        self.assertTrue(output.startswith("# untracked memory +20.0 MB and growing by 4.0 MB an hour"))
        self.output("--fail-on-leak", save(path.read_text().replace("[stack]", "", 1)), code=2, warning="too few samples have a whole smaps")


class TotalOnly(Case):
    def test_status(self):
        files = [save(split(capture)[0] + text(f"resident/mixed-jdk21/{side}.status")) for side, capture in (("before", BEFORE), ("after", AFTER))]
        self.assertEqual(one(self.rows(*files), level="resident")["committed_after"], 367252 * KB)
        self.assertRegex(self.output(*files), r"(?s)\A# mapped files \+64.1 MB.*smaps.*# direct memory \+48.0 MB.*resident memory beyond NMT")
        self.output("--max-committed=resident=358MB", *files, code=1, warning="resident is 367252 KB")

    def test_a_summary_with_smaps_or_its_rollup(self):
        for kernel in (split(AFTER)[1], "f0000000-7ffd0000f000 ---p 00000000 00:00 0 [rollup]\nRss: 367252 kB\nPss: 1 kB\n"):
            self.assertEqual(one(self.rows(save(summary({"GC": 5}) + kernel)), level="resident", part="total")["committed_after"], 367252 * KB)

    def test_a_rollup_beside_its_smaps_does_not_double_the_swap(self):
        smaps = "7ffd00000000-7ffd0000f000 rw-p 00000000 00:00 0 [stack]\nRss: 8 kB\nSwap: 40 kB\n"
        rollup = smaps.replace("[stack]", "[rollup]")
        for content in (smaps + rollup, rollup + smaps):
            self.assertEqual(one(self.rows(save(content)), part="swap")["committed_after"], 40 * KB)

    def test_vm_info_in_a_loop(self):
        def sample(number):
            lines = f"Resident Set Size: {1000 * number}K (peak: 9000K)\nC-Heap outstanding allocations: {100 * number}K, retained: {number}K\n"
            return text("embedded/jdk21.vm-info.txt").replace("10:56:23", f"1{number}:56:23") + lines
        rows = self.rows(save("".join(sample(number) for number in range(1, 7))))
        self.assertEqual([resident(rows, part)["bytes_per_hour"] for part in ("total", "c_heap")], [1000 * KB, 100 * KB])
        self.assertEqual(resident(rows, "c_heap_retained")["committed_delta"], 5 * KB)
