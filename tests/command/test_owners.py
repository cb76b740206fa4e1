"""Whose a native leak is. The truth about each case is in its folder's truth.tsv."""
import random
import re

from support import KB, MB, ROOT, Case, captured, fixture, fixtures, incident, save, summary, text, truths, without_c_heap, without_nmt

CASES = [(truth, f"{folder}/{truth['case']}") for folder in ("libraries", "no-nmt") for truth in truths(folder)]


def fault(name):
    return fixture(f"faults/judgement/{name}")


def changed(name, change):
    return [save(change(path.read_text())) for path in captured(name)]


def histogram_with(capture, name, instances):
    """The capture's histogram alone, with that many more of a class."""
    rows = re.findall(r"(?m)^ *\d+: +(\d+) +(\d+) +(.*)", capture) + [(instances, 32 * instances, name)]
    return (" num #instances #bytes class name\n" + "".join(f"{rank}: {count} {size} {label}\n" for rank, (count, size, label) in enumerate(rows, 1))
            + "Total {} {}\n".format(*(sum(int(row[column]) for row in rows) for column in (0, 1))))


class Cases(Case):
    def test_each_has_its_kind_owner_holder_and_library(self):
        for truth, name in CASES:
            with self.subTest(name):
                findings, line = self.findings(*captured(name)), self.first_line(*captured(name))
                if truth["kind"] == "none":
                    self.assertFalse([each for each in findings if each["suspect"]])
                    continue
                first = findings[0]
                self.assertEqual((first["kind"], first["suspect"]), (truth["kind"], True))
                known = [truth[column] for column in ("owner", "holder", "library") if column in truth["derivable"]]
                self.assertEqual([each for each in first["names"] if each in known], known)
                self.assertIn(truth["owner"] * ("owner" in truth["derivable"]), line)
                self.assertIn(truth["library"], line)
                self.assertEqual("held by" in line, "owner" in truth["derivable"] and truth["kind"] != "class_loaders")
                if truth["kind"] == "freed":
                    self.assertNotIn("leak", first["text"] + first["next"])

    def test_what_misleads_is_worded_as_a_guess(self):
        self.assertRegex(self.first_line(*captured("libraries/jna-memory-jdk17")), r"probably held by \S+ScanFrame .* or \S+RequestTrace")
        self.assertRegex(self.first_line(*captured("libraries/jna-malloc-beside-rocksdb-jdk25")), "perhaps 31 more ReadOptions.*mapped libraries: libjnidispatch")

    def test_a_healthy_user_of_rocksdb(self):
        self.assertEqual(self.suspects(fixture("soak/long/spark-jdk21.captures.log")), [])

    def test_with_no_count_from_glibc_a_class_needs_an_owner(self):
        (suspect,) = self.suspects(*changed("libraries/jna-malloc-beside-rocksdb-jdk25", without_c_heap))
        self.assertEqual((suspect["kind"], suspect["names"]), ("untracked", []))
        self.assertRegex(suspect["text"] + suspect["next"], "libjnidispatch.*compare the first capture with that one")
        self.assertIn("InvoiceExport", self.first_line(*changed("libraries/zstd-streams-jdk21", without_c_heap)))

    def test_with_no_histogram_it_lists_the_libraries(self):
        (suspect,) = self.suspects(*changed("libraries/rocksdb-iterators-jdk17", lambda capture: capture.split(" num  ")[0]))
        self.assertEqual((suspect["kind"], suspect["names"]), ("native_library", ["liblz4-java", "librocksdbjni", "libsnappyjava", "libzstd-jni"]))
        self.assertRegex(suspect["next"], "nmt-capture --heap.*asprof")

    def test_direct_memory_is_named_without_nmt_too(self):
        for name in ("netty-adaptive-jdk25", "foreign-arenas-jdk25", "open-files-jdk21", "nio-thread-buffers-jdk11"):
            with_it, without = (self.suspects(*changed(f"libraries/{name}", strip))[0] for strip in (str, without_nmt))
            self.assertEqual((without["kind"], without["names"]), ("direct_memory", with_it["names"]))

    def test_freed_memory_is_a_suspect_only_if_it_is_large(self):
        def padded(capture):
            return re.sub(r"(?m)^(?=f\w+-\w+ rw)", "10000000-50000000 r--s 0 fe:00 1 /data/index\nRss: 900000 kB\n", capture, count=1)
        self.assertEqual([(each["kind"], each["suspect"]) for each in self.findings(*changed("libraries/zlib-freed-jdk11", padded))], [("freed", False)])

    def test_libraries_under_the_names_that_jars_give_them(self):
        for path, name in [("/tmp/librocksdbjni8190472215.so (deleted)", "librocksdbjni"), ("/tmp/rocksdb-9.1.1-f81d4fae-librocksdb.so", "librocksdb"),
                           ("/usr/lib/x86_64-linux-gnu/librocksdb.so.7.8.3", "librocksdb")]:
            files = changed("libraries/rocksdb-iterators-jdk17", lambda capture: re.sub(r"\S*librocksdbjni.*", path, capture))
            self.assertEqual(self.suspects(*files)[0]["names"][1:], ["org.rocksdb.RocksIterator", name])

    def test_leaks_in_a_real_server(self):
        for name, names in [("opencv", ["org.apache.jsp.cv_jsp$Thumbnail", "org.opencv.core.Mat", "libopencv_java460"]),
                            ("openssl", ["org.apache.jsp.ssl_jsp$Upstream", "io.netty.handler.ssl.ReferenceCountedOpenSslEngine", "libnetty_tcnative_linux_x86_64"])]:
            self.assertEqual(self.suspects(*captured(f"servers/{name}"))[0]["names"], names)
        self.assertRegex(self.first_line(*captured("servers/z3")), r"60 more \w+ \(libz3java\), probably held by org.apache.jsp.z3_jsp\$Quote")
        self.assertIn("mapped libraries: libjzmq, ", self.first_line(*captured("servers/zeromq")))


class DirectMemory(Case):
    def test_netty_beside_an_owner(self):
        self.assertEqual(self.suspects(fault("one-chunk-and-an-owner.txt"))[0]["names"], ["com.acme.App$Tile", "java.nio.DirectByteBuffer"])

    def test_the_adaptive_pool(self):
        for jdk, chunks in (("jdk21", 19), ("jdk25", 47)):
            self.assertIn(f"{chunks} more SizeClassedChunks in Netty's", self.first_line(fault(f"netty-adaptive-{jdk}.txt")))

    def test_a_shaded_netty_has_its_own_names(self):
        (suspect,) = self.suspects(fault("netty-shaded.txt"))
        self.assertEqual(suspect["names"], ["io.grpc.netty.shaded.io.netty.buffer.PoolChunk"])
        self.assertIn("`-Dio.grpc.netty.shaded.io.netty.leakDetection.level=", suspect["next"])
        self.assertIn("`-Dio.netty.leak", self.suspects(save(text("faults/judgement/netty-shaded.txt").replace("io.grpc", "x`<b>")))[0]["next"])

    def test_nios_copies(self):
        for jdk in ("jdk21", "jdk25"):
            (suspect,) = self.suspects(fault(f"nio-copies-{jdk}.txt"))
            self.assertEqual(suspect["names"][0], "sun.nio.ch.Util$BufferCache")
            self.assertRegex(suspect["text"] + suspect["next"], "12 more BufferCaches.*jdk.nio.maxCachedBufferSize")


class Chance(Case):
    def test_how_often_an_owner_is_named_by_chance(self):
        """Buffers that nobody owns are added to real pairs of histograms."""
        chance, named = random.Random(1), []
        for files in map(incident, (name.split("/")[1] for name in fixtures("incidents/"))):
            captures = [path.read_text() for path in files]
            rows = [re.sub(r".*Deallocator.*\n", "", capture[capture.index(" num  "):]) for capture in captures]
            for _ in range(30):
                count = round(50 * 400 ** chance.random())
                made = [summary({"Other": 5 + 64 * KB * side}).replace("#1", f"#{1 + count * side}")
                        + histogram_with(rows[side], "java.nio.DirectByteBuffer$Deallocator", 1 + count * side) for side in (0, 1)]
                (finding,) = (each for each in self.suspects(save("".join(made))) if each["kind"] == "direct_memory")
                self.assertEqual(finding["bytes"], 64 * MB)
                named.append("held by" in finding["text"])
        self.assertIn(f"in {sum(named)} of {len(named)} trials", " ".join((ROOT / "docs/guide.md").read_text().split()))
