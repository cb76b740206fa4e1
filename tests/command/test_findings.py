"""The first line names what leaks. The truth about each input is in fixtures/README.md."""
import json
import re

from support import KB, MB, Case, fixture, fixtures, incident, pair, save, select, summary, without_java

# The kind of the first finding, a name that it has, and its kind with no threads, loaders or histogram.
INCIDENTS = {
    "tomcat-jdk17-loader": ("class_loaders", "ParallelWebappClassLoader", "classes"),
    "tomcat-jdk25-executor": ("threads", "pool-*-thread-*", "threads"),
    "jetty-jdk8-timers": ("threads", "Timer-*", "threads"),
    "jetty-jdk11-readers": ("threads", "feed * *", "threads"),
    "tomcat-jdk25-netty": ("direct_memory", "PoolChunk", "direct_memory"),
    "tomcat-jdk17-direct": ("direct_memory", "DirectByteBuffer", "direct_memory"),
    "tomcat-jdk17-inflater": ("zlib", "Shop$Session", "untracked"),
    "tomcat-jdk17-inflater-with-garbage": ("zlib", "Shop$Session", "untracked"),
    "jetty-jdk8-inflater": ("zlib", "ImportCursor", "untracked"),
    "tomcat-jdk17-intern": ("interned_strings", "StringTable::do_intern", "interned_strings"),
    "jetty-jdk11-mapped": ("mapped_files", "IndexShard", "mapped_files"),
    "tomcat-jdk25-heap": ("heap", "[B", "heap"),
}
HEALTHY = ["tomcat-jdk17-clean-redeploy", "tomcat-jdk25-none", "jetty-jdk21-garbage"]


def advice(name):
    return [fixture(each) for each in reversed(fixtures(f"faults/advice/{name}."))]


class Incidents(Case):
    def test_the_first_line_names_the_culprit(self):
        for name, (kind, culprit, _) in INCIDENTS.items():
            with self.subTest(name):
                first = self.findings(*incident(name))[0]
                self.assertEqual((first["kind"], first["suspect"]), (kind, True))
                self.assertIn(culprit, first["names"][0])
                culprit = culprit.replace("DirectByteBuffer", "direct buffers").replace("[B", "byte[]")
                self.assertIn(culprit, self.first_line(*incident(name)))
                self.assertIn(culprit, re.search("<h1>(.*)</h1>", self.output("-f", "html", *incident(name)))[1].replace("<wbr>", ""))

    def test_one_owner_is_named_or_none(self):
        for name, (kind, _, _) in INCIDENTS.items():
            owners = re.findall(r"(?:held by|\) or) ", self.first_line(*incident(name)))
            self.assertEqual(len(owners), kind in ("zlib", "mapped_files") or name == "jetty-jdk11-readers", name)
        self.assertNotIn("Deflater", self.first_line(*incident("tomcat-jdk17-inflater-with-garbage")))

    def test_what_looks_alike(self):
        self.assertEqual([each["kind"] for each in self.suspects(*incident("tomcat-jdk25-freed"))], ["untracked"])
        self.assertEqual([each["kind"] for each in self.suspects(*incident("jetty-jdk11-handles"))], ["classes"])
        self.assertEqual([each["kind"] for each in self.suspects(*incident("jetty-jdk8-inflater"))], ["zlib", "heap"])
        self.assertEqual(self.findings(*incident("jetty-jdk11-mapped"))[0]["names"][1], "/srv/app/index")

    def test_a_healthy_server_has_no_suspect(self):
        for name in HEALTHY:
            for files in (incident(name), without_java(incident(name))):
                self.assertEqual(self.suspects(*files), [])
                self.assertRegex(self.first_line(*files), r"^# no sign of a leak[^;]* in 2 samples \(NMT, resident memory")

    def test_with_less_it_says_what_would_name_the_owner(self):
        for name, (_, _, kind) in INCIDENTS.items():
            with self.subTest(name):
                first = self.findings(*without_java(incident(name)))[0]
                self.assertEqual((first["kind"], first["suspect"]), (kind, kind != "heap"))
                self.assertRegex(first["next"], "String.intern" if kind == "interned_strings" else "nmt-capture")
        self.assertIn("leakDetection", self.findings(*without_java(incident("tomcat-jdk25-netty")))[0]["next"])

    def test_a_dump_at_the_end_only_still_points_at_the_group(self):
        before, after = incident("jetty-jdk8-timers")
        self.assertIn('"Timer-*" (150 at the end)', self.first_line(*without_java([before]), after))

    def test_no_command_is_advised_whose_output_is_there(self):
        for name in [*INCIDENTS, *HEALTHY]:
            self.assertNotRegex(self.output(*incident(name)), "Thread.print|classloader_stats|class_histogram|nmt-capture")

    def test_scratch_space_does_not_fill_the_table(self):
        files = incident("tomcat-jdk25-executor")
        self.assertLessEqual(len(re.findall(r" site +Arena_Chunk", self.output(*files))), 2)
        self.assertGreater(len(re.findall(r" site +Arena_Chunk", self.output("-n", "20", *files))), 2)


class Causes(Case):
    def test_jdk8_blames_no_buffers_that_the_histogram_lacks(self):
        def capture(kilobytes, blocks):
            return save(f"Total: reserved={kilobytes + 900}KB, committed={kilobytes + 900}KB\n- Class (reserved=900KB, committed=900KB)\n(classes #400)\n(malloc=900KB #9)\n"
                        f"- Internal (reserved={kilobytes}KB, committed={kilobytes}KB)\n(malloc={kilobytes}KB #{blocks})\n"
                        " num     #instances         #bytes  class name\n1: 7 224 java.nio.DirectByteBuffer$Deallocator\nTotal 7 224\n")
        # What JDK 8 printed for a leak of monitors, and for one of Unsafe blocks.
        for kilobytes, blocks, first_line in [(15625, 710, "^# object monitors"), (38400, 300, "^# direct memory.*probably Unsafe")]:
            output = self.output(capture(6000, 1000), capture(6000 + kilobytes, 1000 + blocks))
            self.assertRegex(output, first_line)
            self.assertNotIn("DirectByteBuffer", output)

    def test_nothing_large_goes_unexplained(self):
        for name, kind in [("serviceability", "agent"), ("jvmti", "agent"), ("jni-jdk8", "jni"), ("tracing", "jfr"), ("gc", "gc"),
                           ("thread-arena", "other"), ("jdk8-internal-small-blocks", "other")]:
            self.assertEqual([(each["kind"], each["bytes"]) for each in self.suspects(*advice(name))], [(kind, 600 * MB)])
        files = [save(summary({"Odd": size})) for size in (100, 100 + 20 * KB)]
        self.assertEqual(self.suspects(*files)[0]["names"], ["Odd"])

    def test_classes_with_no_list_of_loaders(self):
        for name in ("class-leak-jdk8", "lambdas-jdk11"):
            self.assertEqual(self.suspects(*advice(name))[0]["kind"], "classes")
            self.assertIn("loaders or hidden classes", self.first_line(*advice(name)))

    def test_advice_suits_the_jdk(self):
        for files in (advice("intern-jdk8"), advice("jit-jdk8"), without_java(incident("jetty-jdk8-inflater")), pair("jdk8u144")):
            self.assertTrue(self.suspects(*files))
            self.assertNotRegex(self.output("-f", "json", *files), r"trim_native|VM\.stringtable|VM\.symboltable|VM\.classloaders|PID Compiler\.")
        self.assertIn("Compiler.queue", self.output(*advice("jit-jdk25")))

    def test_the_planted_leaks(self):
        for jdk in ("jdk7u161", "jdk8u144", "jdk8u472-stripped", "jdk11", "jdk17", "jdk21", "jdk25"):
            for kind in ("detail", "summary"):
                first = self.findings(*pair(jdk, kind))[0]
                self.assertEqual(first["kind"], "direct_memory")
                self.assertAlmostEqual(first["bytes"], 48 * MB, delta=3 * MB)

    def test_size_decides_what_is_harmless(self):
        for category, megabytes, kind, suspect in [
            ("Symbol", 10, "interned_strings", True), ("Object Monitors", 20, "monitors", True), ("Code", 200, "jit", False), ("Arena Chunk", 20, "jit", False),
            ("Arena Chunk", 500, "jit", True), ("Native Memory Tracking", 10, "tracker", False), ("Other", 2, "direct_memory", False), ("GC", 20, "gc", False),
            ("Java Heap", 900, "heap", False), ("JNI", 20, "jni", True),
        ]:
            (finding,) = self.findings(*(save(summary({category: size})) for size in (100, 100 + megabytes * KB)))
            self.assertEqual((finding["kind"], finding["suspect"], finding["bytes"]), (kind, suspect, megabytes * MB))

    def test_frames_decide_within_a_category(self):
        for category, frame, kind in [("Internal", "ElfSection::ElfSection", "tracker"), ("Internal", "ObjectSynchronizer::omAlloc", "monitors"),
                                      ("Symbol", "StringTable::do_intern", "interned_strings"), ("Internal", "Something::else", "other")]:
            figures = "9000KB +8000KB"
            diff = save(f"Total: reserved={figures}, committed={figures}\n- {category} (reserved={figures}, committed={figures})\n(malloc={figures} #9 +8)\n"
                        f"[0x00007f0000000010] {frame}()+0x1\n(malloc=9000KB type={category} +8000KB #9 +8)\n")
            self.assertEqual([each["kind"] for each in self.findings(diff)], [kind])

    def test_one_report(self):
        self.assertEqual([(each["kind"], each["bytes"]) for each in self.findings(*advice("snapshot-monitors"))], [("monitors", 3 * KB * MB)])
        for name in HEALTHY:
            self.assertIn("# largest parts of resident memory: ", self.first_line(incident(name)[1]))

    def test_a_move_between_jdks_is_no_suspect(self):
        for first, second in [("jdk11", "jdk21"), ("jdk21", "jdk11"), ("jdk8u144", "jdk17"), ("jdk17", "jdk8u144")]:
            self.assertEqual(self.suspects(pair(first)[1], pair(second)[1]), [])

    def test_no_all_clear_rests_on_damaged_input(self):
        before, after = pair("jdk21", "summary")
        self.assertRegex(self.output(after, before, warning="older"), r"\A# cannot tell")
        self.assertRegex(self.output(before, save(after.read_text()[:900]), warning="cut short"), r"\A# cannot tell")

    def test_json_gives_each_finding_once(self):
        result = json.loads(self.output("-f", "json", *incident("tomcat-jdk17-inflater")))
        (suspect,) = select(result["findings"], suspect=True)
        self.assertEqual(list(suspect), ["kind", "suspect", "bytes", "bytes_per_hour", "names", "text", "next"])
        self.assertEqual((result["headline"][0], result["notes"]), (suspect["text"], []))
