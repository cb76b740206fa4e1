"""Captures a running JVM with nmt-capture under dash. It needs a JDK, dash and jattach."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "command"))
from support import ROOT, SCRATCH, Case, one, save, select  # noqa: E402

SCRIPT = ROOT / "src/capture/nmt-capture"


def capture(*arguments, **options):
    return subprocess.run([shutil.which("dash"), SCRIPT, *map(str, arguments)], capture_output=True, text=True, check=False, **options)


class Live(Case):
    @classmethod
    def setUpClass(cls):
        subprocess.run(["javac", "-d", SCRATCH, Path(__file__).with_name("Server.java")], check=True)

    def start(self, level="detail"):
        self.jvm = subprocess.Popen(["java", f"-XX:NativeMemoryTracking={level}", "-Xmx128m", "-cp", SCRATCH, "Server"],
                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.jvm.communicate)
        self.tell("nothing")

    def tell(self, leak):
        print(leak, file=self.jvm.stdin, flush=True)
        self.assertEqual(self.jvm.stdout.readline(), "done\n")

    def saved(self, *arguments, **options):
        result = capture(*arguments, self.jvm.pid, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return save(result.stdout)

    def test_the_first_line_names_the_owner(self):
        self.start()
        before = self.saved("--heap")
        for kind, owner in [("nothing", "no sign of a leak"), ("zlib", "Server$Download"), ("direct_memory", "Server$Frame"), ("threads", "poller-*")]:
            self.tell(kind)
            after = self.saved("--heap")
            self.assertIn(owner, self.output(before, after).splitlines()[0])
            suspects = select(json.loads(self.output("-f", "json", before, after))["findings"], suspect=True)
            self.assertEqual([finding["kind"] for finding in suspects], [kind] * (kind != "nothing"))
            before = after

    def test_a_series_of_summaries_from_standard_input(self):
        self.start("summary")
        result = subprocess.run(["dash", "-s", "--", "--every=1s", "--count=3", str(self.jvm.pid)], input=SCRIPT.read_bytes(), capture_output=True, check=True)
        inputs = json.loads(self.output("-f", "json", save(result.stdout)))["inputs"]
        self.assertEqual([(each["kind"], each["pid"]) for each in inputs], [("summary", self.jvm.pid)] * 3)
        self.assertEqual(len({each["time"] for each in inputs}), 3)

    def test_jattach_stands_in_for_jcmd(self):
        self.start()
        folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        for tool in ("jattach", "cat", "date", "grep", "sed", "sleep"):
            (folder / tool).symlink_to(shutil.which(tool))
        rows = self.rows(self.saved("--heap", env={"PATH": str(folder)}))
        self.assertEqual(one(rows, part="thread_group", site="main")["count_after"], 1)
        self.assertTrue(all(select(rows, part=part) for part in ("untracked", "loader_class", "heap_class")))

    def test_it_fails_when_there_is_no_report(self):
        self.start("off")
        result = capture(self.jvm.pid)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("not enabled", result.stderr)

    def test_it_stops_when_the_jvm_is_gone(self):
        self.start()
        with subprocess.Popen(["dash", SCRIPT, "--every=1s", str(self.jvm.pid)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as loop:
            self.assertRegex(loop.stdout.readline(), r"^\d{4}-")
            self.jvm.kill()
            self.assertRegex(loop.communicate(timeout=60)[1], "nmt-capture: error: ")
        self.assertEqual(loop.returncode, 1)

    def test_another_process_is_left_alone(self):
        self.assertIn("not a running HotSpot JVM", capture(os.getpid()).stderr)

    def test_the_jvm_knows_each_command_that_is_advised_for_it(self):
        """A step's facts say from which JDK on it is advised."""
        self.start()
        known = subprocess.run(["jcmd", str(self.jvm.pid), "help"], capture_output=True, text=True, check=True).stdout.split()
        version = int(re.search(r'version "(?:1\.)?(\d+)', subprocess.run(["java", "-version"], capture_output=True, text=True, check=True).stderr)[1])
        steps = re.findall(r'\{("[^"\n]*jcmd[^"\n]*")([^}]*)\}', (ROOT / "src/explain/causes.c").read_text())
        self.assertGreater(len(steps), 10)
        for sentence, facts in steps:
            since = re.match(r", (?:\.needs = )?JDK_(\d+)", facts)
            for command in re.findall(r"jcmd PID ([\w.]+)", sentence) if version >= int(since[1] if since else 8) else []:
                self.assertIn(command, known)


if __name__ == "__main__":
    unittest.main()
