"""The tables of causes and holders, and the causes that are easy to mistake."""
import subprocess
from pathlib import Path

from support import KB, MB, PROGRAM, Case, captured, fixture, fixtures, save, summary, without_java


def cause(name):
    return fixture(f"faults/causes/{name}")


def fault(name):
    return fixture(f"faults/judgement/{name}")


def comparisons():
    """Every pair of fixtures, the single files that hold a case, and made ones for the rest."""
    pairs = [[fixture(name), fixture(name.replace("before", "after"))] for name in fixtures("**/*before*.txt") if "paste" not in name and "nmt.txt" not in name and "pmap" not in name and "system-map" not in name]
    yield from pairs
    yield from (without_java(files) for files in pairs if "Full thread dump" in files[0].read_text())
    yield from ([fixture(name)] for name in fixtures("faults/judgement/") + fixtures("faults/advice/*diff") + fixtures("faults/causes/[hf]"))
    yield from ([fixture("process/edited/base.txt"), fixture(name)] for name in fixtures("process/edited/s"))
    yield [fixture(name) for name in fixtures("process/steps/")[-2:]]
    for name, real, other in [("imageio-jpeg-jdk11", "JPEGImageReader", "JPEGImageWriter"), ("foreign-arenas-jdk25", "ConfinedSession", "SharedSession"),
                              ("netty-adaptive-jdk25", "AdaptivePoolingAllocator$AdaptiveByteBuf", "PooledUnsafeDirectByteBuf"),
                              ("netty-adaptive-jdk25", "io.netty.buffer.AdaptivePoolingAllocator$AdaptiveByteBuf", "org.apache.arrow.memory.BufferLedger")]:
        yield [save(path.read_text().replace(real, other)) for path in captured(f"libraries/{name}")]
    yield [save(fault("netty-adaptive-jdk25.txt").read_text().replace("SizeClassedChunk", "BuddyChunk"))]
    for category in ("Native Memory Tracking", "Object Monitors"):
        yield [save(summary({category: size})) for size in (100, 20 * KB)]
    yield [save(summary({"Thread": size}).replace("(malloc", "(thread #9)\n(malloc")) for size in (100, 20 * KB)]
    yield [save(summary({"Other": size * KB, "Thread": 9}).replace("KB #1)\n- Thread", f"KB #{size})\n- Thread") + f"(thread #{size})\n") for size in (1, 21)]


class Tables(Case):
    def test_each_row_is_reached_and_their_order_does_not_matter(self):
        probe = Path(PROGRAM).with_name("probe_causes")
        if not probe.exists():
            self.skipTest("it is built with the unit tests")
        reached = set()
        for files in comparisons():
            result = subprocess.run([probe, *files], capture_output=True, text=True, check=False)
            self.assertEqual(result.returncode, 0, files)
            reached |= {(table, int(row), int(rows)) for table, row, rows in map(str.split, result.stdout.splitlines())}
        sizes = {table: rows for table, _, rows in reached}
        self.assertEqual(sorted(sizes), ["cause", "holder"])
        self.assertEqual({(table, row, rows) for table, rows in sizes.items() for row in range(rows)} - reached, set())


class Causes(Case):
    def test_huge_stacks(self):
        (suspect,) = self.suspects(cause("huge-stacks.txt"))
        self.assertEqual(suspect["kind"], "threads")
        self.assertRegex(suspect["text"] + suspect["next"], "60 threads, with stacks of 64.0 MB.*-Xss")

    def test_two_jvms_load_different_classes(self):
        (finding,) = self.findings(cause("two-jdks.jdk8.txt"), cause("two-jdks.jdk17.txt"))
        self.assertEqual((finding["kind"], finding["suspect"]), ("classes", False))
        self.assertIn("no sign of a leak", finding["text"])

    def test_a_histogram_names_the_loader(self):
        (suspect,) = self.suspects(cause("loaders-in-histogram.before.txt"), cause("loaders-in-histogram.after.txt"))
        self.assertEqual((suspect["kind"], suspect["names"]), ("class_loaders", ["org.example.rules.RuleClassLoader"]))

    def test_a_full_heap_comes_first(self):
        suspects = self.suspects(cause("full-heap-beside-buffers.txt"))
        self.assertEqual([each["kind"] for each in suspects], ["heap", "direct_memory"])
        self.assertIn("93.9% of the heap's maximum", suspects[0]["text"])

    def test_blocks_that_no_pool_gives(self):
        (suspect,) = self.suspects(fault("blocks-of-8mb.txt"))
        self.assertEqual(suspect["bytes"], 40 * MB)
        self.assertNotRegex(suspect["text"] + suspect["next"], "(?i)netty")

    def test_a_larger_archive_is_no_leak(self):
        for name, words in [("upgrade-archive.txt", "CDS archive that is 12.6 MB larger; the other class metadata changed by -4.6 MB"),
                            ("upgrade-large-archive.txt", "CDS archive that is 30.8 MB larger")]:
            (finding,) = self.findings(fault(name))
            self.assertFalse(finding["suspect"])
            self.assertIn(words, finding["text"])

    def test_the_first_line_sets_scratch_space_apart(self):
        self.assertIn("or +1.2 MB without Arena Chunk", self.first_line(fault("upgrade-arena-chunk.txt")))

    def test_no_flag_is_advised_that_this_update_refuses(self):
        self.assertRegex(self.output(fault("untracked-jdk17.0.11.txt")), r"(?s)\A(?!.*TrimNativeHeapInterval).*MALLOC_ARENA_MAX")
