"""Forms that are easy to misread: listings with holes, other tools' layouts, names outside ASCII."""
import re

from support import KB, MB, Case, as_summaries, fixture, one, save, select, text
from test_dressings import LAYOUTS, PREFIXES


def fault(name):
    return fixture(f"faults/reading/{name}")


def java_changes(rows, part):
    return {row["site"]: row["count_delta"] for row in select(rows, part=part) if row["count_delta"]}


class Mappings(Case):
    def test_a_listing_that_lacks_a_lasting_region_is_unknown(self):
        for name, region in (("smaps-lost-start.txt", "Java Heap"), ("smaps-hole.txt", "Shared class space")):
            self.assertEqual(select(self.rows(fault(name), warning=f"do not cover {region}"), level="resident"), [])

    def test_the_heaps_range_shows_that_without_a_map(self):
        capture = as_summaries(text("libraries/zstd-streams-jdk21/after.txt"))
        self.rows(save(capture))
        cut = re.sub(r"(?ms)^[0-9a-f]{8,9}-[0-9a-f]+ [-r].*?(?=^[0-9a-f]{12}-)", "", capture, count=1)
        self.rows(save(cut), warning="do not cover Java Heap")

    def test_busybox(self):
        self.assertEqual(one(self.rows(fault("busybox-pmap-x.txt")), level="resident", part="total")["committed_after"], 157504 * KB)

    def test_a_table_with_no_resident_column_says_so(self):
        for name, command in (("system-map-jdk23.txt", "System.map"), ("pmap-no-option.txt", "pmap")):
            self.output(fault(name), warning=f"output of {command} has no heading with an RSS column")

    def test_named_arenas(self):
        arenas = one(self.rows(fault("named-arenas.txt")), part="malloc_arenas")
        self.assertEqual((arenas["count_after"], arenas["committed_after"]), (15, 64676 * KB))
        self.assertEqual(one(self.rows(fixture("process/edited/anon-name.txt")), part="malloc_arenas")["count_after"], 16)


class Names(Case):
    def test_threads(self):
        content = fault("threads-in-chinese.txt").read_text("utf-8")
        for title, dress in {"clean": str, "no-break spaces": LAYOUTS["no-break spaces"], "CRI": PREFIXES["CRI"]}.items():
            with self.subTest(title):
                self.assertEqual(java_changes(self.rows(save(dress(content))), "thread_group"), {"订单处理-*": 60, "日志写入-*": 12})

    def test_classes(self):
        self.assertEqual(java_changes(self.rows(fault("class-in-chinese.txt")), "heap_class")["订单"], 3)
        self.assertIn("com.acme.App$Tile", self.suspects(fault("class-in-chinese.txt"))[0]["names"])
        self.assertEqual(self.suspects(fault("classes-merged.txt"))[0]["names"][0], "com.acme.App$订单")

    def test_controls_and_broken_bytes_stay_out(self):
        content = fault("threads-in-chinese.txt").read_bytes()
        for odd in ("\u202e".encode(), "\u0085".encode(), b"\x1b", b"\xe8\xae", b"\xc0\xaf"):
            rows = self.rows(save(content.replace("单处".encode(), "单".encode() + odd + "处".encode())))
            self.assertEqual(java_changes(rows, "thread_group")["订单 处理-*"], 60)

    def test_a_long_name_is_cut_between_characters(self):
        rows = self.rows(save(fault("threads-in-chinese.txt").read_text("utf-8").replace("订单处理", "订" * 400)))
        self.assertEqual(java_changes(rows, "thread_group")["订" * 333], 60)


class Others(Case):
    def test_a_dump_with_far_fewer_threads_than_nmt_names_none(self):
        self.assertEqual(self.suspects(fault("dump-hole-jdk8.txt"), warning="23 threads where NMT counts 79")[0]["names"], [])

    def test_carriers_of_virtual_threads(self):
        changes = java_changes(self.rows(fault("carriers-jdk21.txt")), "thread_group")
        self.assertEqual((changes["pool-*-thread-*"], changes["ForkJoinPool-*-worker-*"]), (60, 4))

    def test_older_graalvm(self):
        for name in ("graalvm-no-peaks.txt", "graalvm-peaks.txt"):
            content = fault(name).read_text()
            rows = self.rows(save(content))
            self.assertEqual(one(rows, level="category", category="Unsafe")["committed_delta"], 48 * MB)
            for title, dress in PREFIXES.items():
                with self.subTest(name=name, dress=title):
                    self.assertEqual(self.rows(save(dress(content))), rows)
            self.assertEqual(self.rows(save(content.rstrip())), rows)
            self.rows(save(content[:content.rindex("  Internal")]), warning="cut short")
        self.refused("no report", save("Total used memory: 5 bytes\nTotal alive allocations: 2\n"))

    def test_a_total_with_a_remark_or_in_bold(self):
        for name in ("remark-in-total.txt", "bold-total.md"):
            self.assertEqual(self.rows(fault(name))[0]["committed_after"], 433956 * KB)

    def test_people_see_arrays_as_java_spells_them(self):
        files = [fixture(f"incidents/jetty-jdk8-inflater/{side}.txt") for side in ("before", "after")]
        self.assertRegex(self.prose("-a", *files), r"(?s)the largest part is byte\[\] (?=.* java.lang.Object\[\]  heap_class)(?=.* int\[\]\[\]  heap_class)")
        self.assertIn("[B", one(self.findings(*files), kind="heap")["names"])
        self.assertIn("  [B  heap_class", self.output("-q", *files))
        self.assertEqual(len(select(self.rows(*files), site="[Ljava.lang.Object;")), 1)


class Totals(Case):
    def test_glibcs_count_is_trusted_if_the_process_is_too_small_to_wrap_it(self):
        contents = [fault(f"made-wrapped-{side}.txt").read_text() for side in ("before", "after")]

        def answer(old="", new=""):
            return self.first_line(*(save(content.replace(old, new)) for content in contents))
        # Native pages rose by 94.8 MB, and the count in use by only 5.2 MB, from 13675K to 18977K.
        self.assertRegex(answer(), r"\A# freed memory that malloc keeps \+89\.[67] MB")
        self.assertEqual(answer(), answer(" (may have wrapped)", ""))
        self.assertEqual(answer("Swapped out: 0K", "Swapped out: 4000000K"), answer("C-Heap", "No heap"))

    def test_another_allocator_gets_no_word_of_glibc(self):
        contents = [fault(f"mimalloc-{side}.txt").read_text() for side in ("before", "after")]
        for library in ("libmimalloc", "libsnmallocshim", "libtbbmalloc_proxy"):
            with self.subTest(library):
                finding = self.suspects(*(save(content.replace("libmimalloc", library)) for content in contents))[0]
                self.assertNotRegex(str(finding), "glibc|MALLOC_ARENA_MAX|trim_native_heap")

    def test_epsilons_heap(self):
        # Its space is 65536K, of which 33% is used, and MaxHeapSize is 268435456.
        content = fault("epsilon-jdk25.txt").read_text()
        self.assertRegex(self.output(save(content)), r"Java heap +2[23] MB .* of -Xmx 256 MB")
        totals = "VmRSS: 73652 kB\n" + content[content.index("Epsilon Heap"):]
        self.assertRegex(self.output(save(totals)), r"Java heap +64 MB")

    def test_what_lies_above_the_heaps_highest_address_is_not_heap(self):
        rows = select(self.rows(fault("pmap-class-space-as-heap.txt")), level="resident")
        self.assertEqual(one(rows, category="Java Heap")["committed_after"], 20480 * KB)
        self.assertEqual(one(rows, category="Shared class space")["committed_after"], 12288 * KB)

    def test_shared_memory_in_a_status_is_shown(self):
        # RssShmem is 1500000 kB.
        self.assertRegex(self.output(fault("status-shmem.txt")), r"1465 MB.* shared memory|shared memory +1465 MB")
