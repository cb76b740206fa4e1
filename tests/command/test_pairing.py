"""Across restarts and JDKs: the rules, and the notes that say what a change means."""
import itertools
import json
import re

from support import JDKS, KB, LEAK, MB, RESTARTS, Case, fixture, fixtures, pair, parse_rows, printed_categories, save, select, summary, text


def restart(jdk):
    return [fixture(f"restart/{jdk}/{name}.detail.txt") for name in ("healthy", "leaking")]


def after(jdk):
    return fixture(f"captured/{jdk}/after.detail.txt")


class Rules(Case):
    def test_an_unknown_site_does_not_hide_its_function(self):
        """The report is cut, so it may have had more sites with the stack that it lists twice."""
        sites = [f"[0x00007f0000000010] Grow::more()+0x10\n[0x00007f00000000{caller}] A::a()+0x{caller}\n(malloc={size}KB type=GC #1)\n"
                 for caller, size in ((20, 8000), (30, 40), (30, 40))]
        rows = self.rows("--by=function", save(summary({"GC": 9000}) + "Details:\n" + "\n".join(sites)), warning="cut short")
        self.assertEqual([(row["site"], row["committed_after"]) for row in select(rows, level="site")], [("Grow::more", 8000 * KB)])

    def rule(self, *operands):
        return json.loads(self.output("-f", "json", "-n", "0", *operands, warning=".*"))["pairing"]["rule"]

    def test_a_stack_that_both_mallocs_and_maps_is_two_sites(self):
        def report(size):
            return save(f"Total: reserved={size + 8}KB, committed={size + 8}KB\n- Thread (reserved={size + 8}KB, committed={size + 8}KB)\n(stack: {size + 8}KB #2)\n"
                        f"Virtual memory map:\nDetails:\n[0x00007f0000000010] start()+0x1\n({size}KB type=Thread Stack #1)\n"
                        "[0x00007f0000000010] start()+0x1\n(reserved=8KB, committed=8KB Type=Thread Stack)\n")

        rows = parse_rows(self.output("-f", "csv", "--all", report(100), report(300), warning=".*"))
        self.assertEqual([(row["committed_before"], row["committed_after"]) for row in select(rows, level="site")], [(100 * KB, 300 * KB), (8 * KB, 8 * KB)])

    def test_auto_chooses_the_right_rule_for_every_pair(self):
        def process(name):
            return name if name.startswith("restart") else name.split("/")[1]

        def build(name):
            return re.sub("-(bytes|zgc)", "", name.split("/")[1])

        for first, second in itertools.combinations(fixtures("captured/*/*.detail.") + fixtures("restart/*/"), 2):
            if ".mb." not in first + second:
                expected = "address" if process(first) == process(second) else "symbol" if build(first) == build(second) else "name"
                with self.subTest(first=first, second=second):
                    self.assertEqual(self.rule(fixture(first), fixture(second)), expected)

    def test_the_leak_ranks_first_across_a_restart(self):
        for jdk in RESTARTS:
            with self.subTest(jdk):
                leak, *others = select(self.rows(*restart(jdk)), level="site")
                self.assertEqual((leak["status"], leak["committed_delta"]), ("changed", LEAK))
                self.assertLess(sum(abs(row["committed_delta"]) for row in others if row["category"] != "Arena Chunk"), MB)
                listed = len(select(self.rows(restart(jdk)[0]), level="site"))
                self.assertGreaterEqual(sum(row["status"] in ("same", "changed") for row in others), listed * 3 / 4)
                self.assertRegex(self.prose(*restart(jdk)), r"one JDK; 9\d\.\d% of the call sites. memory .* by symbol")

    def test_with_no_symbol_at_all_shapes_vote(self):
        def stripped(path, offsets=False):
            return save(re.sub(r"(?m)^(\[0x\w+(\w{4})\]).*", r"\1 in libjvm.so+0x\2" if offsets else r"\1", path.read_text()))
        files = [stripped(path) for path in restart("jdk21")]
        self.assertEqual(self.rule(*files), "symbol")
        self.assertEqual(select(self.rows(*files), level="site")[0]["committed_delta"], LEAK)
        self.assertEqual(self.rule(stripped(after("jdk17"), True), stripped(after("jdk21"), True)), "name")

    def test_process_ids_can_only_tell_processes_apart(self):
        def with_pid(path, pid):
            return save(re.sub(r"\A\d+:", f"{pid}:", path.read_text()))
        self.assertEqual(self.rule(*(with_pid(path, 1) for path in restart("jdk21"))), "symbol")
        self.assertEqual(self.rule(with_pid(pair("jdk21")[0], 1), with_pid(pair("jdk21")[1], 2)), "symbol")

    def test_match_overrides_the_vote(self):
        rows = json.loads(self.output("-f", "json", "--match=address", "-c", "Other", *restart("jdk21")))["rows"]
        self.assertEqual([row["status"] for row in select(rows, level="site")], ["new", "gone"])
        leak = select(self.rows("--match=name", *pair("jdk21")), level="site")[0]
        self.assertEqual((leak["stack"], leak["committed_delta"]), ("Unsafe_AllocateMemory0", LEAK))

    def test_reports_in_different_units_pair(self):
        leak = select(self.rows(pair("jdk17")[0], fixture("captured/jdk17/after.detail.mb.txt")), level="site")[0]
        self.assertEqual((leak["status"], leak["committed_delta"]), ("changed", LEAK))

    def test_no_large_new_stands_beside_a_large_gone(self):
        labels = {jdk: {(row["category"], row["part"], row["site"]) for row in select(self.rows(after(jdk)), level="site")
                        if row["category"] and not row["site"].startswith("0x")} for jdk in JDKS}
        for first, second in itertools.combinations(JDKS, 2):
            with self.subTest(first=first, second=second):
                sites = select(self.rows("--match=name", after(first), after(second)), level="site")
                for category in ("Java Heap", "Other", "Code", None):
                    large = {(row["status"]) for row in select(sites, category=category) if abs(row["committed_delta"]) > MB}
                    self.assertFalse({"new", "gone"} <= large, category)
                paired = {(row["category"], row["part"], row["site"]) for row in sites if row["status"] in ("same", "changed")}
                self.assertLessEqual(labels[first] & labels[second], paired)

    def test_a_sum_from_a_cut_report_is_unknown(self):
        healthy, leaking = restart("jdk21")
        whole = {(row["category"], row["stack"]): row["committed_delta"] for row in select(self.rows(healthy, leaking), level="site")}
        cut = save(leaking.read_text()[:-60000])
        known = [row for row in select(self.rows(healthy, cut, warning="cut short"), level="site") if row["status"] != "unknown"]
        self.assertEqual(known[0]["committed_delta"], LEAK)
        self.assertEqual([row["committed_delta"] for row in known], [whole[row["category"], row["stack"]] for row in known])
        self.assertEqual({row["status"] for row in select(self.rows("--match=name", healthy, cut, warning="cut short"), level="site")}, {"unknown"})


class Notes(Case):
    def notes(self, *operands):
        return json.loads(self.output("-f", "json", "-n", "0", *operands))["notes"]

    def test_the_metaspace_split_is_explained_above_the_rows(self):
        old, new = (printed_categories(text(f"captured/{jdk}/after.detail.txt")) for jdk in ("jdk11", "jdk21"))
        group = (new["Class"][0] + new["Metaspace"][0] + new["Shared class space"][0] - old["Class"][0]) // KB
        above = self.output(after("jdk11"), after("jdk21")).split("#  change")[0]
        self.assertIn(f"{group:+} KB  class metadata = Class + Metaspace + Shared class space (CDS in AFTER only)", above)
        self.assertIn("Synchronizer, renamed Synchronization", above)
        self.assertNotIn("of it in", above)

    def test_jdk_8_files_buffers_and_stacks_differently(self):
        notes = " ".join(self.notes(after("jdk8u144"), after("jdk21")))
        self.assertRegex(notes, "Internal [+] Other .*Thread stacks are not comparable: BEFORE counts all")
        self.assertNotIn("DirectByteBuffer", notes)
        self.assertIn("Pooled Free Chunks, renamed Arena Chunk", self.notes(after("jdk7u161"), after("jdk8u144"))[0])
        self.assertIn("Java Heap reserved differs", " ".join(self.notes(after("jdk25"), after("jdk25-zgc"))))

    def test_one_jdk_files_memory_one_way(self):
        for files in [restart(jdk) for jdk in RESTARTS] + [pair(jdk, "summary") for jdk in JDKS if jdk != "jdk25-bytes"]:
            self.assertNotIn("differently", " ".join(self.notes(*files)))
