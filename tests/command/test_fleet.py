"""Many processes: a row for each under --each, and none lost in one log."""
import csv
import io
import json
import re

from support import KB, MB, Case, captured, fixture, log, run, save, split_log, summary, text, truths

LEAKING, STEADY = [10000 + 2048 * index for index in range(8)], [10000] * 8
PODS = split_log(text("faults/fleet/three-pods-two-leak.log"))


def folder(files):
    """Writes them side by side, and gives their paths."""
    place = save("").parent
    for name, content in files.items():
        (place / name).write_text(content)
    return [place / name for name in files]


class Each(Case):
    def processes(self, *arguments, **options):
        return json.loads(self.output("--each", "-f", "json", *arguments, **options))["processes"]

    def test_each_pair_gets_the_verdict_of_a_run_by_itself(self):
        pairs = {truth["case"]: files for truth in truths("libraries") for files in [captured(f"libraries/{truth['case']}")] if len(files) == 2}
        before, after = (folder({name: files[side].read_text() for name, files in pairs.items()}) for side in (0, 1))
        processes = self.processes(*before, "--vs", *reversed(after))
        self.assertEqual(sorted(each["name"] for each in processes), sorted(pairs))
        for each in processes:
            self.assertEqual(each["findings"], self.findings(*pairs[each["name"]]))
            self.assertEqual(each["verdict"], "suspect" if self.suspects(*pairs[each["name"]]) else "ok")
        sizes = [each["findings"][0]["bytes"] if each["verdict"] == "suspect" else 0 for each in processes]
        self.assertEqual(sizes, sorted(sizes, reverse=True))

    def test_both_leakers_are_named(self):
        files = folder({pid: "".join(each for each in PODS if f"\n{pid}:\n" in each) for pid in ("9991", "10082", "3090")})
        rows = [line.split() for line in self.output("--each", "--fail-on-leak", "-q", *files, code=1, warning=r"/3090: limit exceeded").splitlines()]
        self.assertEqual({row[3].split("/")[-1]: (row[0], row[2]) for row in rows},
                         {"10082": ("exceeded", "direct_memory"), "3090": ("exceeded", "untracked"), "9991": ("ok", "-")})
        self.assertEqual(rows[-1][0], "ok")

    def test_a_bad_file_hides_no_other(self):
        files = folder({"ok": log(STEADY), "empty": "", "cut": log(LEAKING)[:-30], "short": log(STEADY[:3]), "leak": log([2 * size for size in LEAKING])})
        files.append(files[0].with_name("missing"))
        for options, code, verdicts in [([], 2, "empty error, missing error, leak suspect, cut suspect, ok ok, short ok"),
                                        (["--fail-on-leak"], 2, "leak exceeded, cut exceeded, empty error, short error, missing error, ok ok")]:
            processes = self.processes(*options, *files, code=code, warning="(?s)empty: error: no report.*missing: error: cannot open")
            self.assertEqual(", ".join(f"{each['name'].split('/')[-1]} {each['verdict']}" for each in processes), verdicts)
            self.assertEqual([each["name"] for each in processes if each["warnings"]], [str(files[2])])
        self.assertEqual([each["verdict"] for each in self.processes(files[0], files[4])], ["suspect", "ok"])
        self.assertEqual([each["verdict"] for each in self.processes("--strict", files[2], files[0], code=2, warning="strict")], ["error", "ok"])

    def test_a_name_with_no_one_partner(self):
        before, after = (folder(dict.fromkeys(names, summary({"GC": 5}))) for names in ("abd", "bcd"))
        processes = self.processes(*before, "--vs", *after, *folder({"d": ""}), code=2, warning="(?s)a: error: no file after.*c: error: no file before.*d: error: several")
        self.assertEqual([(each["name"], each["verdict"]) for each in processes], [("a", "error"), ("c", "error"), ("d", "error"), ("b", "ok")])

    def test_a_name_stays_text(self):
        name = '=a "b",\tc\x1b[2J\n'
        before, after = (folder({name: summary({"Other": size})}) for size in (5, 5 + 20 * KB))
        outputs = {form: self.output("--each", "-f", form, *before, "--vs", *after) for form in ("text", "csv", "tsv", "json")}
        self.assertEqual(outputs["text"].splitlines()[2].split()[:4], ["suspect", str(20 * KB), "direct_memory", '=a_"b",?c?[2J?'])
        self.assertEqual(list(csv.reader(io.StringIO(outputs["csv"])))[1][:5], ['\'=a "b",?c?[2J?', "suspect", "direct_memory", str(20 * MB), ""])
        self.assertEqual([len(line.split("\t")) for line in outputs["tsv"].splitlines()], [6, 6])
        self.assertEqual(json.loads(outputs["json"])["processes"][0]["name"], '=a "b",?c?[2J?')

    def test_other_formats_are_refused(self):
        for option in ("-fhtml", "-ffolded"):
            self.refused("as text, csv, tsv or json", "--each", option, save(log(STEADY)))


class WithoutEach(Case):
    def test_the_warning_is_short_and_names_the_files(self):
        files = folder({f"pod-{number}.log": log(LEAKING if number == 5 else STEADY, pid=1) for number in range(12)})
        result = run("--fail-on-leak", *(path.name for path in files), cwd=files[0].parent)
        warning, breach = result.stderr.splitlines()
        self.assertRegex(warning, r"^.{,60}12 processes, and only pod-5.log is shown; --each .{,30}$")
        self.assertIn("(pod-5.log), Other is growing", breach)
        self.assertRegex(result.stdout, r"\A# direct memory")

    def test_a_leak_outside_nmt_counts_in_a_runs_growth(self):
        listed = run(fixture("faults/fleet/three-pods-two-leak.log")).stderr
        self.assertRegex(listed, r"pid 3090, \d+ reports, outside Java Heap \+[\d.]+ MB")

    def test_a_restart_loop_of_pid_1(self):
        result = run("--fail-on-leak", fixture("faults/fleet/restart-loop-jdk11.log"))
        self.assertEqual((result.returncode, set(re.findall(r"in process #(\d)", result.stderr))), (1, set("123")))

    def test_fewer_classes_are_no_restart(self):
        path = save("".join(summary({"Class": 900, "Symbol": 50}).replace("- Symbol", f"(classes #{count})\n- Symbol") for count in (900, 950, 700)))
        self.assertEqual(len(json.loads(self.output("-f", "json", path))["inputs"]), 3)

    def test_any_number_of_process_ids(self):
        self.output("--max-growth=50MB", fixture("faults/fleet/201-processes.log"), code=1, warning="grew by 102400 KB")
        many = "".join(summary({"Other": 100 + 90 * KB * late * (pid == 7)}, pid=pid) for late in (0, 1) for pid in range(2, 3000))
        self.output("--max-growth=50MB", save(many), code=1, warning="in process #6, Total grew")

    def test_too_many_with_one_id(self):
        many = "".join(summary({"Java Heap": 100 + 10 * number}, pid=1).replace("malloc=", "mmap: reserved=").replace("KB #1", f"KB, committed={100 + 10 * number}KB")
                       for _ in range(2) for number in range(201))
        self.output("--max-growth=50MB", save(many), code=2, warning="more than 200 processes have the same id")

    def test_a_process_id_that_returns(self):
        self.output("--max-growth=50MB", fixture("faults/fleet/pid-returns.log"), code=1, warning=r"(?s)process #1 \(pid 41.*in process #1, Total grew by 102400 KB")
        peaks = "".join(summary({"Other": size, "Class": size}, pid=pid).replace("#1)", "#1) (at peak)") for pid, size in [(41, 900)] + [(42, 5)] * 7 + [(41, 100)])
        self.output(save(peaks), warning=r"process #3 \(pid 41")
