"""The causes that are easy to mistake."""
from support import KB, MB, Case, captured, fixture, save, summary


def cause(name):
    return fixture(f"faults/causes/{name}")


def fault(name):
    return fixture(f"faults/judgement/{name}")


class Holders(Case):
    def test_classes_that_stand_in_for_those_of_a_real_leak(self):
        for name, real, other, words in [
                ("imageio-jpeg-jdk11", "JPEGImageReader", "JPEGImageWriter", "JPEGImageWriters"),
                ("foreign-arenas-jdk25", "ConfinedSession", "SharedSession", "shared Arenas"),
                ("netty-adaptive-jdk25", "AdaptivePoolingAllocator$AdaptiveByteBuf", "PooledUnsafeDirectByteBuf", "Netty buffers"),
                ("netty-adaptive-jdk25", "io.netty.buffer.AdaptivePoolingAllocator$AdaptiveByteBuf", "org.apache.arrow.memory.BufferLedger", "Arrow buffers")]:
            self.assertIn(words, self.first_line(*(save(path.read_text().replace(real, other)) for path in captured(f"libraries/{name}"))))
        self.assertIn("BuddyChunks", self.first_line(save(fault("netty-adaptive-jdk25.txt").read_text().replace("SizeClassedChunk", "BuddyChunk"))))


class Causes(Case):
    def test_each_category_has_its_kind(self):
        for category, kind, is_suspect in [("Native Memory Tracking", "tracker", False), ("Object Monitors", "monitors", True), ("Thread", "other", True)]:
            (finding,) = self.findings(*(save(summary({category: size})) for size in (100, 20 * KB)))
            self.assertEqual((finding["kind"], finding["suspect"], finding["bytes"]), (kind, is_suspect, (20 * KB - 100) * KB))

    def test_a_block_for_each_new_thread(self):
        files = [save(summary({"Other": size * KB, "Thread": 9}).replace("KB #1)\n- Thread", f"KB #{size})\n- Thread") + f"(thread #{size})\n") for size in (1, 21)]
        self.assertIn("maxCachedBufferSize", self.suspects(*files)[0]["next"])

    def test_huge_stacks(self):
        (suspect,) = self.suspects(cause("huge-stacks.txt"))
        self.assertEqual(suspect["kind"], "threads")
        self.assertRegex(suspect["text"] + suspect["next"], "60 threads, with stacks of 64.0 MB.*-Xss")

    def test_two_jvms_load_different_classes(self):
        (finding,) = self.findings(cause("two-jdks.jdk8.txt"), cause("two-jdks.jdk17.txt"))
        self.assertEqual((finding["kind"], finding["suspect"]), ("classes", False))
        self.assertIn("two JVMs load different classes", finding["text"])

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
        for name in ("upgrade-archive.txt", "upgrade-large-archive.txt"):
            (finding,) = self.findings(fault(name))
            self.assertFalse(finding["suspect"])
            self.assertIn("CDS archive", finding["text"])

    def test_the_first_line_sets_scratch_space_apart(self):
        self.assertIn("or +1.2 MB without Arena Chunk", self.first_line(fault("upgrade-arena-chunk.txt")))

    def test_no_flag_is_advised_that_this_update_refuses(self):
        self.assertRegex(self.output(fault("untracked-jdk17.0.11.txt")), r"(?s)\A(?!.*TrimNativeHeapInterval).*MALLOC_ARENA_MAX")
