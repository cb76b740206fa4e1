"""Other listings of mappings, kinds of memory outside NMT, and the container's limit."""
import json
import re

from support import KB, MB, Case, fixture, fixtures, incident, one, pair, save, select, summary, text
from test_dressings import ENCODINGS, PREFIXES

TABLES = ["pmap-x.txt", "pmap-extended.txt", "system-map.txt"]
LEAKING, HEALTHY = fixture("soak/leaking/direct-jdk17.log"), fixture("soak/healthy/shop-jdk25-smaps.log")


def listed(listing, change=lambda table: table):
    """Before and after, with the second listing changed."""
    def side(name, edit):
        return save(text(f"process/maps-jdk25/{name}.nmt.txt") + edit(text(f"process/maps-jdk25/{name}.{listing}")))
    return side("before", lambda table: table), side("after", change)


def edited(name):
    return fixture("process/edited/base.txt"), fixture(f"process/edited/{name}.txt")


class Listings(Case):
    def test_all_four_agree(self):
        for listing in ["smaps", *TABLES]:
            with self.subTest(listing):
                rows = self.rows(*listed(listing))
                self.assertEqual(one(rows, level="resident", part="total")["committed_after"], 309188 * KB)
                self.assertAlmostEqual(one(rows, part="untracked")["committed_delta"], 1100 * 40080, delta=2 * MB)
                self.assertEqual(sum(row["committed_delta"] for row in select(rows, part="file")), 24 * MB)
                self.assertEqual(one(rows, part="malloc_arenas")["count_after"], 15)
                self.assertEqual([each["kind"] for each in self.suspects(*listed(listing))], ["untracked", "mapped_files", "direct_memory"])

    def test_a_full_arena_counts(self):
        rows = self.rows(*listed("pmap-x.txt", lambda table: table.replace("Mapping\n", "Mapping\n0000100000000000   65536       0       0 rw---   [ anon ]\n", 1)
                                 .replace("2901648", str(2901648 + 65536))))
        self.assertEqual(one(rows, part="malloc_arenas")["count_after"], 16)

    def test_sorted_prefixed_or_saved_again(self):
        def by_size(table):
            return "".join(sorted(table.splitlines(keepends=True), key=lambda line: line.split()[2:3], reverse=True))
        for listing in TABLES:
            before, after = listed(listing)
            clean = self.rows(before, after)
            self.assertEqual(self.rows(*listed(listing, by_size)), clean)
            for title, dress in {**PREFIXES, **ENCODINGS}.items():
                with self.subTest(title, listing=listing):
                    self.assertEqual(self.rows(before, save(dress(after.read_text()))), clean)

    def test_a_cut_listing_is_a_warning_and_no_saving(self):
        for listing in TABLES:
            for cut in (lambda table: table[:len(table) // 2], lambda table: re.sub(r".*shard-1110.*\n", "", table)):
                rows = self.rows(*listed(listing, cut), warning="is cut short")
                self.assertEqual({row["status"] for row in select(rows, level="resident")}, {"unknown"})
        self.rows(*listed("system-map.txt", lambda table: table.replace(" rss ", " other ")), warning="no heading with an RSS column")

    def test_two_listings_count_once(self):
        both = listed("smaps", lambda smaps: text("process/maps-jdk25/after.pmap-x.txt") + smaps)
        self.assertEqual(self.rows(*both), self.rows(*listed("smaps")))

    def test_across_builds_libraries_pair_by_name(self):
        rows = self.rows(incident("tomcat-jdk17-direct")[0], incident("tomcat-jdk25-none")[0])
        self.assertEqual(one(rows, part="library", site="libjvm.so")["status"], "changed")


class Kinds(Case):
    def test_each_step_has_its_suspect(self):
        steps = [fixture(name) for name in fixtures("process/steps/")]
        firsts = [self.suspects(before, after)[0] for before, after in zip(steps, steps[1:])]
        self.assertEqual([each["kind"] for each in firsts], ["shared_memory", "shared_memory", "untracked", "untracked", "mapped_files", "direct_memory"])
        self.assertEqual([round(each["bytes"] / MB / 4) * 4 for each in firsts], [64, 64, 64, 64, 128, 64])
        self.assertIn("Arena", firsts[-1]["next"])
        self.assertIn("cannot drop", firsts[0]["next"])

    def test_advice_follows_the_allocator(self):
        def trimmed(allocator):
            return [fixture(f"process/trimmed/{allocator}.{side}.txt") for side in ("before", "after")]
        self.assertEqual(self.suspects(*trimmed("glibc")), [])
        for allocator, setting in (("jemalloc", "MALLOC_CONF"), ("tcmalloc", "TCMALLOC_RELEASE_RATE")):
            (suspect,) = self.suspects(*trimmed(allocator))
            self.assertEqual(suspect["kind"], "untracked")
            self.assertIn(setting, suspect["next"])
            self.assertNotRegex(suspect["next"], "(?i)trim|ARENA_MAX")
        self.assertRegex(self.output(*incident("tomcat-jdk25-freed")), r"(?s)its \d+ arenas hold.*MALLOC_ARENA_MAX.*TrimNativeHeapInterval.*asprof.*jfrconv")

    def test_swap_and_hugetlb_are_not_unchanged(self):
        for name, part in (("swap", "swap"), ("hugetlb-native", "hugetlb")):
            result = json.loads(self.output("-f", "json", *edited(name)))
            self.assertEqual([row["committed_delta"] for row in result["rows"] if row["part"] in ("swap", "hugetlb")], [64 * MB])
            self.assertIn(f"{part}: +64.0 MB", result["notes"][0])
            self.assertTrue(result["findings"][0]["suspect"])
        self.assertEqual(self.suspects(*edited("hugetlb-heap")), [])

    def test_every_name_that_the_kernel_gives(self):
        for name, part in [("sysv", "shared"), ("anon-shmem", "shared"), ("anon-inode", "untracked"), ("anon-name", "untracked"), ("glibc-decorated", "untracked")]:
            self.assertEqual(select(self.rows(*edited(name)), level="resident", committed_delta=64 * MB)[1]["part"], part)
        self.assertEqual(self.suspects(*edited("gvisor")), [])

    def test_a_zgc_total_has_its_caveat(self):
        files = [fixture(f"process/zgc17-status.{side}.txt") for side in ("before", "after")]
        self.assertIn("three times", self.first_line(*files))
        self.assertNotIn("three times", self.output(*(fixture(f"resident/zgc-jdk21/{side}.txt") for side in ("before", "after"))))


class Limit(Case):
    def limit(self, *arguments):
        return one(self.findings(*arguments), kind="limit")

    def test_the_time_that_is_left(self):
        findings = self.findings("--memory-limit=512MB", LEAKING)
        self.assertEqual([(each["kind"], each["suspect"]) for each in findings], [("direct_memory", True), ("limit", True)])
        self.assertTrue(3.5 <= findings[1]["hours_left"] <= 5.5)
        self.assertIn('class="limit"', self.output("-f", "html", "--memory-limit=512MB", LEAKING))
        self.assertEqual(one(self.rows("--memory-limit=512MB", LEAKING), part="memory_limit")["committed_after"], 512 * MB)

    def test_a_healthy_server_is_a_suspect_only_if_its_heap_cannot_fit(self):
        self.assertEqual([(each["suspect"], each["hours_left"]) for each in (self.limit(f"--memory-limit={size}", HEALTHY) for size in ("300MB", "512MB", "1GB"))],
                         [(True, None), (False, None), (False, None)])

    def test_a_limit_in_the_input(self):
        report = summary({"GC": 90 * KB}) + "VmRSS: 102400 kB\n"
        for line in ("/sys/fs/cgroup/memory.max:536870912\n", "/x/memory.limit_in_bytes:536870912\n", "memory_limit_in_bytes: 524288 k\n",
                     "memory_limit_in_bytes: 536870912\nkernel_memory_limit_in_bytes: 9000000\n", "memory_limit:   524288 kB\n"):
            for files in ([save(report + line)], [save(line + report)], [save(report), save(line)]):
                self.assertEqual(self.limit(*files)["bytes"], 412 * MB)
            self.assertEqual(self.limit("--memory-limit=90MB", save(report + line))["bytes"], -10 * MB)
        for line in ("memory.max:max\n", "memory.limit_in_bytes:9223372036854771712\n", "memory_limit_in_bytes: unlimited\n", "memory_limit: 512M\n",
                     "INFO cache started, memory_limit: 67108864\n"):
            self.assertEqual(self.findings(save(report + line)), [])
        self.assertEqual(self.findings(save(report + "memory.max:67108864\n"), save(report + "memory.max:max\n")), [])

    def test_a_small_rise_with_no_suspect_is_not_drawn_out(self):
        path = save("".join(summary({"Java Heap": 200 * KB}, when=1772442000 + 30 * index) + f"VmRSS: {(140 + index) * KB} kB\n" for index in range(12)))
        self.assertFalse(self.limit("--memory-limit=512MB", path)["suspect"])
        self.assertAlmostEqual(self.limit("--memory-limit=181MB", path)["hours_left"], 0.25, delta=0.01)

    def test_what_is_committed_must_fit_too(self):
        # 1705764 KB are committed, and all of the heap is among them.
        path = fixture("faults/limits/committed-above-limit.txt")
        for options in ([], ["--rss=1.2GB"]):
            first = self.findings("--memory-limit=1536MB", *options, path)[0]
            self.assertEqual((first["kind"], first["suspect"], first["needs"]), ("limit", True, 1705764 * KB))
            self.assertRegex(first["text"], r"^memory limit 1.50 GB: (it does not fit.* )?1.63 GB.*the heap alone is the whole limit")

    def test_the_kernel_can_drop_files(self):
        # 40212 KB are anonymous.
        for name in ("mapped-index.txt", "mapped-index-status.txt"):
            self.assertAlmostEqual(self.limit("--memory-limit=256MB", fixture(f"faults/judgement/{name}"))["bytes"], 256 * MB - 40212 * KB, delta=2 * MB)

    def test_the_advice_leaves_15_percent(self):
        first = self.findings("--rss=1000MB", "--memory-limit=1GB", fixture("faults/limits/opensearch-jdk21.summary.txt"))[0]
        self.assertIn("at 98% of it", first["text"])
        limit, heap = map(int, re.findall(r"(\d+) MB", first["next"]))
        self.assertEqual((round(1000 / limit, 2), round((1000 - 512 + heap) / 1024, 2)), (0.85, 0.85))

    def test_zgc_takes_a_saved_maximum(self):
        path = fixture("faults/limits/zgc-counted-thrice.txt")
        self.assertRegex(self.first_line(path), "6.09 GB may count ZGC's heap of 2.00 GB three times")
        self.assertEqual(self.limit("--memory-limit=4GB", path)["needs"], None)
        self.assertAlmostEqual(self.limit("--memory-limit=4GB", save(path.read_text() + f"-XX:MaxHeapSize={3 * KB * MB}\n"))["needs"], 3.1 * KB * MB, delta=50 * MB)


class Rss(Case):
    def test_one_summary_leads_with_the_gap(self):
        for megabytes in (200, 4000):
            path = save(summary({"Java Heap": megabytes * KB}))
            (suspect,) = self.suspects(f"--rss={2 * megabytes}MB", path)
            self.assertEqual((suspect["kind"], suspect["bytes"]), ("untracked", megabytes * MB))
            self.assertIn("smaps", suspect["next"])
            self.assertEqual(self.suspects(f"--rss={1.1 * megabytes}MB", path), [])

    def test_a_healthy_small_server_has_no_unusual_gap(self):
        path = fixture("soak/activemq-jdk25-zgc.log")
        self.assertEqual(self.suspects(path) + self.suspects(f"{path}@-1"), [])

    def test_a_gap_that_does_not_grow_is_still_told(self):
        self.assertIn("resident memory beyond NMT 3.00 GB", self.first_line("--rss=3GB,3GB", *(save(summary({"GC": size})) for size in (5000, 5001))))

    def test_it_takes_the_place_of_the_input(self):
        (row,) = select(self.rows("--rss=1GB,1.5GB", *listed("smaps")), level="resident")
        self.assertEqual((row["part"], row["committed_delta"]), ("total", 512 * MB))
        self.output("--rss=1GB,1.5GB", "--max-growth=resident=500MB", *pair("jdk21"), code=1, warning="resident grew by 524288 KB")

    def test_what_people_paste_beside_a_report(self):
        self.assertEqual(self.findings(fixture("faults/limits/rollup-of-other-pid.txt"), warning="process 977, not from the JVM with PID 4120"), [])
        self.assertEqual(one(self.rows(fixture("faults/limits/status-without-vmrss.txt")), level="resident")["committed_after"], 1259520 * KB)
        for name in ("ps", "top"):
            self.assertIn("--rss", self.output("-b", fixture(f"faults/limits/{name}-beside-report.txt")))

    def test_mistakes(self):
        self.refused("two for more", "--rss=1GB", *pair("jdk21"))
        self.refused("one size for one report", "--rss=1GB,2GB", pair("jdk21")[0])
        self.refused("with its unit", "--rss=367252", pair("jdk21")[0])
