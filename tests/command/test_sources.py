"""Flight recordings, GraalVM and OpenJ9."""
import json
import random
import re

from support import KB, MB, Case, fixture, one, save, select, text
from test_dressings import ENCODINGS, PREFIXES

RECORDING = fixture("other-sources/jfr-jdk25.print.json")
EVENTS = json.loads(RECORDING.read_text())["recording"]["events"]
GRAAL = text("other-sources/graalvm.made-up.txt")


def printed(events, **style):
    return save(json.dumps({"recording": {"events": events}}, **{"indent": 2, **style}))


class Recordings(Case):
    def test_json(self):
        result = json.loads(self.output("-f", "json", RECORDING))
        self.assertEqual(len(result["inputs"]), 24)
        self.assertEqual(one(result["rows"], category="Other")["committed_delta"], 24119296)
        for row, types in [(result["rows"][0], ["jdk.NativeMemoryUsageTotal"]), (one(result["rows"], category="Thread"), ["Thread", "Thread Stack"])]:
            sizes = [event["values"]["committed"] for event in EVENTS if event["values"].get("type", event["type"]) in types]
            self.assertEqual(row["committed_after"], sum(sizes[-len(types):]))
        self.assertEqual(one(result["rows"], level="resident")["samples"], [event["values"]["size"] for event in EVENTS if "size" in event["values"]])
        self.assertRegex(self.output("--fail-on-leak", RECORDING, code=1, warning="Other is growing"), r"\A# direct memory")

    def test_json_whose_types_follow_their_values_is_refused_for_that(self):
        self.refused("changed after jfr print", printed([dict(reversed(event.items())) for event in EVENTS]))

    def test_text_agrees_within_its_rounding(self):
        path = fixture("other-sources/jfr-jdk25.print.txt")
        for exact in self.rows(RECORDING):
            row = one(self.rows(path), level=exact["level"], category=exact["category"])
            self.assertAlmostEqual(row["committed_after"], exact["committed_after"], delta=0.1 * MB)
        self.assertIn("--json", self.output(path))
        self.assertEqual(self.rows(save(re.sub(r"(\d)\.(\d [kM]B)", r"\1,\2", path.read_text()))), self.rows(path))
        self.assertNotIn("--json", self.output(fixture("other-sources/jfr-jdk25-idle.print-exact.txt")))

    def test_gigabytes_are_too_coarse_for_a_pass(self):
        path = save(re.sub(r'("(?:Java Heap|Other)"\n.*\n  committed = ).*|(Total \{\n.*\n.*\n  committed = ).*', lambda match: f"{match[1]}1.5 GB" if match[1] else f"{match[2]}3.1 GB",
                           text("other-sources/jfr-jdk25.print.txt")))
        self.output("--fail-on-leak=1GB", path, code=2, warning="about 100 MB")

    def test_a_total_in_gigabytes_does_not_hide_its_parts(self):
        path = save(re.sub(r'("Java Heap"\n.*\n  committed = ).*|(Total \{\n.*\n.*\n  committed = ).*', lambda match: f"{match[1]}2.0 GB" if match[1] else f"{match[2]}2.1 GB",
                           text("other-sources/jfr-jdk25.print.txt")))
        self.output("--max-growth=10MB", path, code=1, warning="Total grew by")

    def test_any_order_and_any_other_events(self):
        others = [{"type": "jdk.ThreadDump", "values": {"startTime": "2026-12-25T20:42:50Z", "result": "Full thread dump A VM (1):\n\n\"main\" #1 tid=0x1 nid=0x2\n" * 9}},
                  {"type": "jdk.ActiveSetting", "values": {"startTime": "2026-12-25T20:42:50Z", "name": "jdk.NativeMemoryUsage", "type": "Other", "reserved": 1, "committed": 1}},
                  {"type": "jdk.NativeMemoryUsagePeak", "values": {"startTime": "2026-12-25T20:42:50Z", "type": "Other", "reserved": 1, "committed": 1}}]
        shuffled = random.Random(6).sample(EVENTS + others * 20, len(EVENTS) + 60)
        clean = self.output("-q", RECORDING)
        for style in ({}, {"sort_keys": True}, {"indent": None, "separators": (",", ":")}):
            self.assertEqual(self.output("-q", printed(shuffled, **style)), clean)

    def test_the_categories_alone_give_the_total(self):
        self.assertEqual(self.rows(printed([event for event in EVENTS if event["type"] == "jdk.NativeMemoryUsage"]))[0], self.rows(RECORDING)[0])

    def test_a_category_keeps_its_name_outside_ascii(self):
        content = RECORDING.read_text().replace('"Other"', '"Größe é"')
        self.assertEqual(one(self.rows(save(content)), category="Größe é")["committed_delta"], 24119296)
        self.assertEqual(one(self.rows(save(content.replace("Größe", "订单"))), category="订单 é")["committed_delta"], 24119296)
        for damaged in (re.sub(r"\n *", "", content), content.encode("utf-16")):
            self.output(save(damaged), warning="has lost characters outside ASCII")

    def test_a_cut_sample_is_left_out(self):
        content = RECORDING.read_text()
        self.assertEqual(len(json.loads(self.output("-f", "json", save(content[:-2500]), warning="cut short"))["inputs"]), 23)

    def test_what_cannot_be_read_has_its_own_message(self):
        self.refused("jfr view gives no", fixture("other-sources/jfr-jdk25.view.txt"))
        self.refused("no NMT events", printed([]))
        self.refused(r"\A(?!.*jcmd).*OpenJ9 has no NMT", fixture("other-sources/openj9.made-up.txt"))


class GraalVM(Case):
    def test_the_report(self):
        rows = self.rows(save(GRAAL))
        self.assertEqual({row["category"]: row["committed_after"] // KB for row in rows if row["level"] in ("total", "category")},
                         {"Total": 4116, "Java Heap": 4096, "Unsafe": 20, "Serviceability": 0})
        self.assertEqual([(row["part"], row["count_after"]) for row in select(rows, category="Unsafe")], [(None, 3), ("malloc", 3), ("mmap", None), ("malloc_peak", 4), ("mmap_peak", None)])
        for title, dress in {**PREFIXES, **ENCODINGS}.items():
            with self.subTest(title):
                self.assertEqual(self.rows(save(dress(GRAAL))), rows)

    def test_it_gets_no_hotspot_advice(self):
        for category, kind in (("Unsafe", "direct_memory"), ("Code", "other"), ("JNI", "other")):
            before = GRAAL.replace("Unsafe", category)
            path = save(before + re.sub(r"=(20|4116|8212)KB", lambda size: f"={int(size[1]) + 90000}KB", before))
            self.assertEqual(self.suspects(path)[0]["kind"], kind)
            self.assertNotRegex(self.output(path) + self.output(save(before)), "jcmd|nmt-capture|-XX")

    def test_only_some_categories(self):
        unsafe = GRAAL[GRAAL.index("Unsafe"):]
        for excerpt, warning in ((unsafe, "excerpt"), (GRAAL[:GRAAL.index("Java Heap")] + unsafe, "cut short"), (GRAAL.replace("=4096KB)", "=x)", 3), "cannot read")):
            rows = self.rows(save(GRAAL), save(excerpt), warning=warning)
            self.assertEqual([one(rows, level="category", category=name)["status"] for name in ("Unsafe", "Java Heap")], ["same", "unknown"])
