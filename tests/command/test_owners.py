"""Whose a leak is. The truth about each case is in its folder's truth.tsv."""
import random
import re

from support import KB, MB, ROOT, Case, captured, fixture, fixtures, incident, save, select, summary, text, truths, without_c_heap, without_nmt

CASES = [(truth, f"{folder}/{truth['case']}") for folder in ("libraries", "no-nmt") for truth in truths(folder)]
APPLICATIONS = [(truth, f"applications/{truth['case']}") for truth in truths("applications")]
DEALLOCATOR = "java.nio.DirectByteBuffer$Deallocator"


def fault(name):
    return fixture(f"faults/judgement/{name}")


def changed(name, change):
    return [save(change(path.read_text())) for path in captured(name)]


def histogram(rows):
    """Each row is instances, bytes and a name."""
    return (" num #instances #bytes class name\n" + "".join(f"{rank}: {count} {size} {name}\n" for rank, (count, size, name) in enumerate(rows, 1))
            + f"Total {sum(row[0] for row in rows)} {sum(row[1] for row in rows)}\n")


def buffer_leak(count, rows=((), ())):
    """64 MB in that many direct buffers, beside the rows of each side."""
    return save("".join(summary({"Other": 5 + 64 * KB * side}).replace("#1", f"#{1 + count * side}")
                        + histogram([*rows[side], (1 + count * side, 32, DEALLOCATOR)]) for side in (0, 1)))


def heap_leak(count, rows=((), ())):
    """64 MB in that many byte arrays, beside the rows of each side."""
    return save("".join(histogram([*rows[side], (1 + count * side, 16 + 64 * MB * side, "[B")]) for side in (0, 1)))


def risen(counts, size=32):
    return [], [(count, count * size, name) for name, count in counts.items()]


def owners_in(finding):
    return re.findall(r"(?:held by|in step with|\) or) (\S+)", finding["text"])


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
                if truth["kind"] != "threads":
                    self.assertEqual("held by" in line, "owner" in truth["derivable"])
                if truth["kind"] == "freed":
                    self.assertNotIn("leak", first["text"] + first["next"])

    def test_applications(self):
        for truth, name in APPLICATIONS:
            with self.subTest(name):
                line = self.first_line(*captured(name))
                self.assertNotRegex(line, "Storefront|garbage|accounts for it")
                self.assertEqual("held by" in line, "owner" in truth["derivable"])
                if truth["leaks"] == "yes":
                    first = self.suspects(*captured(name))[0]
                    self.assertEqual(first["kind"], truth["kind"])
                if "owner" in truth["derivable"]:
                    self.assertEqual(first["names"][0], truth["owner"])
                    self.assertIn(truth["owner"], line)
                    self.assertIn(truth["library"], line)

    def test_threads_have_owners_too(self):
        self.assertEqual(self.suspects(*incident("jetty-jdk11-readers"))[0]["names"], ["feed * *", "org.example.depot.Planter$FeedReader"])

    def test_a_library_keeps_its_own_digits(self):
        for file, name in [("libnetty_tcnative_linux_x86_648190472215.so", "libnetty_tcnative_linux_x86_64"), ("libpty-linux-x86-64.so", "libpty-linux-x86-64"),
                           ("libopencv_java4100.so", "libopencv_java4100"), ("libdb_java-5.3.so", "libdb_java"), ("libcodec6490472215.so", "libcodec")]:
            files = changed("libraries/jna-malloc-jdk21", lambda capture: re.sub(r"\S*libjnidispatch.*", f"/tmp/{file}", capture))
            self.assertIn(name, self.suspects(*files)[0]["names"])

    def test_two_letters_must_be_a_whole_word(self):
        files = changed("applications/bdb-ledgers-jdk11", lambda capture: capture.replace("libdb_java", "libodbc_java"))
        self.assertEqual(self.suspects(*files)[0]["names"], ["libodbc_java"])

    def test_colour_profiles(self):
        files = changed("applications/fonts-jdk17", lambda capture: capture.replace("sun.font.FreetypeFontScaler", "sun.java2d.cmm.lcms.LCMSProfile"))
        self.assertIn("344 more colour profiles (liblcms)", self.first_line(*files))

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
        self.assertRegex(self.first_line(*captured("servers/z3")), r"probably held by org.apache.jsp.z3_jsp\$Quote .*: 60 more \w+ \(libz3java\)")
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


class Matching(Case):
    def owners(self, path):
        return owners_in(self.suspects(path)[0])

    def test_a_small_count_must_be_exact(self):
        for buffers, instances, is_named in [(9, 9, False), (10, 10, True), (49, 49, True), (49, 48, False), (40, 20, False), (100, 50, True), (1000, 1009, True)]:
            self.assertEqual(self.owners(buffer_leak(buffers, risen({"a.Job": instances}))), ["a.Job"] * is_named, (buffers, instances))

    def test_a_class_and_its_lambdas_are_one_owner(self):
        names = ["a.Job$$Lambda$7/0x0000000100178040", "a.Job$1", "a.Job$2$1", "a.Job$$Lambda/0x0000000100179000"]
        self.assertEqual(self.owners(buffer_leak(70, risen(dict.fromkeys(names, 70)))), ["a.Job"])

    def test_more_than_three_matches_name_none(self):
        self.assertEqual(self.owners(buffer_leak(70, risen(dict.fromkeys(["a.A", "a.B", "a.C"], 70)))), ["a.A", "a.B", "a.C"])
        self.assertEqual(self.owners(buffer_leak(70, risen(dict.fromkeys(["a.A", "a.B", "a.C", "a.D"], 70)))), [])

    def test_a_cohort_must_be_large_and_have_no_rival(self):
        order = {"a.Order": 10007, "a.Line": 3 * 10007, "java.util.HashMap$Node": 4 * 10007}
        self.assertEqual(self.owners(heap_leak(777, risen(order))), ["a.Order"])
        self.assertEqual(self.owners(heap_leak(777, risen(order, size=16))), [])
        self.assertEqual(self.owners(heap_leak(777, risen({**order, "a.Visit": 33333}))), [])

    def test_garbage_has_no_owner(self):
        (heap,) = select(self.suspects(*incident("tomcat-jdk17-inflater-with-garbage")), kind="heap")
        self.assertEqual(heap["names"], ["[B"])
        self.assertIn("include garbage", heap["next"])

    def test_sessions(self):
        self.assertIn("probably held by com.acme.shop.Shop$UserSession", self.first_line(fixture("verdicts/sessions.heap-captures.log")))


class Figures(Case):
    """The guide's section on owners gives these figures. A failure prints the new ones."""

    def assert_in_guide(self, *phrases):
        guide = " ".join((ROOT / "docs/guide.md").read_text().split())
        self.assertEqual([each for each in phrases if each not in guide], [])

    def test_how_often_the_owner_is_named(self):
        firsts = [(truth["owner"], self.suspects(*captured(name))[0]) for truth, name in CASES + APPLICATIONS if truth["owner"]]
        named = [first for owner, first in firsts if owner in first["names"] and owner in first["text"]]
        self.assertEqual([first for _, first in firsts if first not in named and owners_in(first)], [])
        self.assert_in_guide(f"{len(named)} of the {len(firsts)} leaks", f"In {sum(len(owners_in(each)) > 1 for each in named)} of those")

    def test_how_often_an_owner_is_named_by_chance(self):
        """A leak that nobody owns is added to each real pair of histograms whose heap does not leak."""
        trials = {"10 to 49 direct buffers": (buffer_leak, 10, 49), "50 to 20,000 direct buffers": (buffer_leak, 50, 20000),
                  "50 to 20,000 byte arrays": (heap_leak, 50, 20000)}
        chance, named = random.Random(1), {title: [] for title in trials}
        for files in map(captured, fixtures("incidents/") + [name for _, name in APPLICATIONS]):
            rows = [[(int(count), int(size), name) for count, size, name in re.findall(r"(?m)^ *\d+: +(\d+) +(\d+) +(\S+)", path.read_text())
                     if name != DEALLOCATOR] for path in files]
            if len(rows) != 2 or sum(row[1] for row in rows[1]) - sum(row[1] for row in rows[0]) > 20 * MB:
                continue
            same = set(rows[0]) & set(rows[1])
            rows = [[row for row in side if row not in same] for side in rows]
            for title, (leak, least, most) in trials.items():
                for _ in range(20):
                    count = round(least * (most / least) ** chance.random())
                    named[title].append(bool(owners_in(self.suspects(leak(count, rows))[0])))
        self.assert_in_guide(*(f"| {title} | {sum(each)} of {len(each)} |" for title, each in named.items()))
