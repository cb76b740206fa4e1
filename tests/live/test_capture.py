"""What nmt-capture saves of a running JVM, and what nmtdiff makes of it."""
import functools
import json
import re
import subprocess
from pathlib import Path

from live import ROOT, Live, path_with, save
from support import MB, one, select, without_c_heap


@functools.lru_cache
def jdk_version():
    printed = subprocess.run(["java", "-version"], capture_output=True, text=True, check=True).stderr
    return int(re.search(r'version "(?:1\.)?(\d+)', printed)[1])


def advice():
    """Each sentence in the tables, with the facts that it needs and lacks."""
    return re.findall(r'\{("[^"\n]*"(?: BUFFERED_JCMD "[^"\n]*")?)([^{}]*)\}', "".join(map(Path.read_text, ROOT.glob("src/explain/*.c"))))


def is_for_this_jdk(facts):
    since = re.match(r", (?:\.needs = )?SINCE_JDK_(\d+)", facts)
    return jdk_version() >= int(since[1] if since else 8)


class Captures(Live):
    def test_the_first_line_names_the_owner(self):
        self.start()
        before = self.saved("--heap")
        for kind, owner in [("nothing", "no sign of a leak"), ("zlib", "Server$Download"), ("direct_memory", "Server$Frame"), ("threads", "poller-*")]:
            self.tell(kind)
            after = self.saved("--heap")
            self.assertIn(owner, self.first_line(before, after))
            self.assertEqual([finding["kind"] for finding in self.suspects(before, after)], [kind] * (kind != "nothing"))
            before = after

    def test_it_names_them_from_a_summary_or_with_nmt_off(self):
        for level in ("summary", "off"):
            self.start(level=level)
            before = save(self.capture("--heap")[1])
            for kind, owner in [("zlib", "Server$Download"), ("threads", "poller-*")]:
                self.tell(kind)
                after = save(self.capture("--heap")[1])
                self.assertIn(owner, self.first_line(before, after))
                self.assertLessEqual(len(self.output("--brief", after).splitlines()), 24)
                before = after

    def test_it_saves_the_percentage_that_sizes_the_heap(self):
        self.start("-XX:MaxRAMPercentage=62.5")
        self.assertRegex(self.saved().read_text(), r"(?m)^-XX:MaxHeapSize=.* -XX:MaxRAMPercentage=62.500000 ")

    def test_a_series_of_summaries(self):
        self.start(level="summary")
        inputs = json.loads(self.output("-f", "json", self.saved("--every=1s", "--count=3")))["inputs"]
        self.assertEqual([(each["kind"], each["pid"]) for each in inputs], [("summary", self.jvm.pid)] * 3)
        self.assertEqual(len({each["time"] for each in inputs}), 3)

    def test_each_tool_saves_every_section_in_order(self):
        since_11 = jdk_version() >= 11
        sections = ["Total: reserved=", r"\[stack\]", "^C-Heap outstanding" * since_11, r"^JDK \d", "^-XX:MaxHeapSize=", r"used \d+K \[0x",
                    r"^ ?Metaspace +used", "^CodeHeap" * since_11, "^Full thread dump", "^ClassLoader +Parent", "#instances"]
        for tool in ("jattach", "jcmd"):
            self.start()
            self.path = path_with("busybox", tool)
            saved = self.saved("--heap")
            places = [re.search(section, saved.read_text(), re.MULTILINE).start() for section in sections if section]
            self.assertEqual(places, sorted(places))
            self.assertNotRegex(saved.read_text(), "esponse code|Unknown diagnostic")
            rows = self.rows(saved)
            self.assertEqual(one(rows, part="thread_group", site="main")["count_after"], 1)
            self.assertTrue(all(select(rows, part=part) for part in ("untracked", "loader_class")))
            self.assertTrue(select(rows, part="heap_class", site="java.lang.IllegalArgumentException"))

    def test_capturing_an_idle_jvm_does_not_make_it_grow(self):
        self.start()
        rows = self.rows(self.saved(), self.saved())
        self.assertLess(one(rows, level="resident", part="total")["committed_delta"], MB)
        self.assertLess(one(rows, level="total")["committed_delta"], MB / 2)

    def test_the_other_sections_change_no_finding(self):
        self.start()
        files = [self.saved("--heap"), self.tell("zlib") or self.saved("--heap")]
        plain = [save(re.sub(r"(?ms)^(memory\.(current|usage_in_bytes):|Resident Set Size|\d+:\nOpenJDK).*?(?=^\d+:\n[^\n]*\nFull thread dump)", "", path.read_text())) for path in files]
        self.assertNotIn("MaxHeapSize", plain[0].read_text())
        self.assertEqual(*([(each["kind"], each["suspect"], each["names"]) for each in self.findings(*pair)] for pair in (files, plain)))

    def test_the_jvm_starts_with_each_flag_that_is_advised_for_it(self):
        """The update matters for one flag, so a real finding says whether this JVM gets that."""
        self.start()
        before = self.saved()
        self.tell("zlib")
        unnamed = self.output(*(save(without_c_heap(path.read_text())) for path in (before, self.saved())))
        self.assertIn("MALLOC_ARENA_MAX", unnamed)
        flags = re.findall(r"`(-X[^`]*[:=][^`]*)`", unnamed)
        for sentence, facts in advice():
            if is_for_this_jdk(facts) and "TRIM_FLAG" not in facts:
                flags += re.findall(r"`(-XX:[-+]\w+|-XX:\w+=[^`]*|-D[^`]*|-verbose:\w+|-Xshare:\w+)`", sentence) * (not sentence.startswith(('"Look in', '"On JDK')))
        self.assertGreater(len(flags), 6)
        for flag in flags:
            subprocess.run(["java", flag, "-version"], capture_output=True, check=True)

    def test_the_jvm_knows_each_command_that_is_advised_for_it(self):
        self.start()
        known = subprocess.run(["jcmd", str(self.jvm.pid), "help"], capture_output=True, text=True, check=True).stdout.split()
        commands = [command for sentence, facts in advice() if is_for_this_jdk(facts)
                    for command in re.findall(r'(?:jcmd PID|BUFFERED_JCMD ") ([\w.]+)', sentence)]
        self.assertGreater(len(commands), 1)
        self.assertEqual(set(commands) - set(known), set())
