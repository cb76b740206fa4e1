"""A report as people really save it gives the same rows as the clean file."""
import json
import random
import re

from support import Case, fixture, pair, save, text


def each_line(dress):
    return lambda report: "".join(dress(line, number) + "\n" for number, line in enumerate(report.splitlines()))


def stamp(number):
    return f"2026-03-02T09:{number // 6000 % 60:02}:{number // 100 % 60:02}.{number % 100 * 7}Z"


def docker_json(line, number):
    record = json.dumps({"log": line + "\n", "stream": "stdout", "time": stamp(number)}, separators=(",", ":"))
    return record.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")


def without_dashes(report):
    return re.sub(r"(?m)^- +", "", report)


def interleaved(report):
    noise = ["2026-03-02 09:00:01 INFO  Total: 10 orders (3 ms)", "\tat com.example.Main.run(Main.java:12)", "malloc: cannot allocate", "Error Details: none",
             '"worker-1" #12 prio=5 os_prio=0 tid=0x00007f3c nid=0x1a waiting on condition  [0x00007f3c5a1fe000]', "", "Metaspace: 12 MB used"]
    chance = random.Random(1)
    return each_line(lambda line, _: line + "\n" + chance.choice(noise) if chance.random() < 0.2 else line)(report)


LAYOUTS = {
    "no-break spaces": lambda report: report.replace(" ", "\u00a0"),
    "lost indentation and blank lines": lambda report: "".join(" ".join(line.split()) + "\n" for line in report.splitlines() if line.strip()),
    "doubled blank lines": lambda report: report.replace("\n", "\n\n"),
    "tabs": lambda report: re.sub("  +", "\t", report),
    "decimal comma": lambda report: re.sub(r"(=\d+)\.(\d+%)", r"\1,\2", report),
    "no last line end": str.rstrip,
    "bullets": lambda report: re.sub(r"(?m)^-", "\u2022", report),
    "letters as bullets": lambda report: re.sub(r"(?m)^-", "o", report),
    "no dashes": without_dashes,
    "remarks": each_line(lambda line, number: line + "   <-- look at this (again)" * (line.endswith((")", ") ", "KB")) and number % 3 == 0)),
    "application log lines": interleaved,
    "page text": lambda report: f"Skip to content\nTotal: 3 comments\n```\n{report}```\nIs Other (the big one) a leak?\nSign in",
}

PREFIXES = {
    "kubectl": each_line(lambda line, number: f"[pod/app-7d9f/app] {stamp(number)} {line}"),
    "CRI": each_line(lambda line, number: f"{stamp(number)} stdout F {line}"),
    "CRI with no dashes": lambda report: PREFIXES["CRI"](without_dashes(report)),
    "docker compose": each_line(lambda line, _: f"\x1b[36mapp-1  |\x1b[0m {line}"),
    "docker json": each_line(docker_json),
    "journald": each_line(lambda line, number: f"Mar 02 {stamp(number)[11:19]} host java[812]: {line}"),
    "logback": each_line(lambda line, number: f"{stamp(number)[11:-1]} [pool-1-thread-1] INFO  c.e.NmtLogger - {line}"),
    "Cloud Foundry": each_line(lambda line, number: f"   {stamp(number)[:-1]}+0000 [APP/PROC/WEB/0] OUT {line}"),
    "quoting": each_line(lambda line, _: f"> > {line}"),
    "comment": each_line(lambda line, _: f" * {line}"),
}

ENCODINGS = {
    "CRLF": lambda report: report.replace("\n", "\r\n").encode(),
    "CR": lambda report: report.replace("\n", "\r").encode(),
    "byte-order mark": lambda report: report.encode("utf-8-sig"),
    "UTF-16LE": lambda report: ("\ufeff" + report.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16BE": lambda report: ("\ufeff" + report).encode("utf-16-be"),
}

REPORTS = ["captured/jdk25/after.summary.txt", "captured/jdk25/jvm.detail.diff.txt", "captured/jdk7u161/after.detail.txt",
           "captured/jdk8u144/jvm.detail.diff.txt", "captured/jdk24/before.detail.txt", "resident/mixed-jdk8/after.txt",
           "series/jdk17.steady-leak.detail-diff.log", "series/jdk17.leak-under-sawtooth.summary.log"]


class Dressings(Case):
    def test_each_alone(self):
        for name in REPORTS:
            clean = self.output("-f", "csv", fixture(name))
            for title, dress in {**LAYOUTS, **PREFIXES, **ENCODINGS}.items():
                with self.subTest(title, report=name):
                    self.assertEqual(self.output("-f", "csv", save(dress(text(name)))).splitlines(), clean.splitlines())

    def test_several_at_once(self):
        chance = random.Random(2)
        before, after = pair("jdk11")
        clean = self.output("-f", "csv", before, after)
        for _ in range(30):
            titles = [chance.choice(sorted(group)) for group in (LAYOUTS, PREFIXES, ENCODINGS)]
            if titles[:2] in (["no-break spaces", "docker json"], ["tabs", "docker json"], ["bullets", "docker json"]):
                continue  # json would spell those characters out
            dressed = ENCODINGS[titles[2]](PREFIXES[titles[1]](LAYOUTS[titles[0]](after.read_text())))
            with self.subTest(titles):
                self.assertEqual(self.output("-f", "csv", before, save(dressed)).splitlines(), clean.splitlines())

    def test_the_process_id_and_time_survive_a_prefix(self):
        for title, dress in PREFIXES.items():
            with self.subTest(title):
                (found,) = json.loads(self.output("-f", "json", f"{save(dress(text('series/jdk25.idle.summary.log')))}@2"))["inputs"]
                self.assertEqual((found["pid"], found["time"]), (31413, "2026-03-02T09:01:00Z"))

    def test_a_site_quoted_below_the_report_is_not_counted_twice(self):
        report = text("captured/jdk11/after.detail.txt")
        quoted = report.split("Details:\n\n")[1].split("\n\n")[0]
        for quote in (quoted, quoted.splitlines()[-1]):
            self.assertEqual(self.rows(save(f"{report}\nThis is the leak:\n{quote}\n"), warning="repeats an earlier one"), self.rows(save(report)))
