"""What the container is charged, and the kernel's report of a kill. The true split is each case's census of physical pages."""
import csv
import io
import json
import re

from support import KB, MB, Case, fixture, fixtures, one, run, save, select, split_log, summary, text, truths

CASES = truths("containers")
COLUMNS = {"total": "usage_kb", "jvm": "jvm_kb", "shared": "tmpfs_kb", "other_processes": "others_kb", "page_cache": "cache_kb", "kernel": "kernel_kb"}
WORDS = {"jvm": "was the JVM", "shared_memory": "shared memory or tmpfs", "other_processes": "other processes", "machine": "machine's memory"}
KILLED = "Killed process 77 (java) total-vm:5000000kB, anon-rss:716800kB, file-rss:9000kB, shmem-rss:0kB\n"


def files(case, *names):
    return [fixture(f"containers/{case}/{name}.txt") for name in names]


def census(case):
    return {row["capture"]: row for row in csv.DictReader(io.StringIO(text(f"containers/{case}/census.tsv")), delimiter="\t")}


def stat(**megabytes):
    return "".join(f"{key} {size * MB}\n" for key, size in megabytes.items())


class ContainerCase(Case):
    def parts(self, *arguments):
        return {row["part"]: row["committed_after"] for row in select(self.rows(*arguments), level="container")}

    def kill(self, content):
        return one(self.findings(save(content)), kind="out_of_memory")


class Charge(ContainerCase):
    def test_the_parts_add_up_and_match_the_census(self):
        for truth in CASES:
            rows = [row for name, row in census(truth["case"]).items() if name != "kill"]
            # These captures have the files of the JVM's own group, and the census is of its parent.
            for path, row in zip(files(truth["case"], "before", "after"), (rows[0], rows[-1])) if truth["case"] != "pod-limit" else ():
                with self.subTest(path):
                    parts = self.parts(path)
                    self.assertEqual(sum(parts.values()), 2 * parts["total"])
                    for part, column in COLUMNS.items():
                        self.assertAlmostEqual(parts[part], int(row[column]) * KB, delta=4 * MB, msg=part)

    def test_the_room_is_the_limit_less_what_cannot_be_dropped(self):
        row = census("tmpfs-files")["11"]
        limit = one(self.findings(*files("tmpfs-files", "after")), kind="limit")
        self.assertAlmostEqual(limit["bytes"], 256 * MB - (int(row["usage_kb"]) - int(row["cache_kb"])) * KB, delta=4 * MB)

    def test_a_container_that_is_healthy_or_full_of_caches_is_ok(self):
        for truth in CASES:
            if truth["killed"] == "no":
                answer = json.loads(self.output("-f", "json", *files(truth["case"], "before", "after")))
                self.assertEqual((truth["case"], answer["verdict"], answer["unchecked"]), (truth["case"], "ok", ["java_heap"]))

    def test_the_gate(self):
        for case, words in [("children", "other processes is growing"), ("tmpfs-files", "tmpfs is growing"), ("deflater-leak", "untracked resident memory is growing")]:
            self.output("--fail-on-leak", *files(case, "log"), code=1, warning=words)
        self.output("--fail-on-leak", *files("page-cache", "log"))
        self.output("--fail-on-leak=Total-container", *files("tmpfs-files", "log"))

    def test_kernel_memory_is_a_suspect_unless_it_can_be_reclaimed(self):
        def pair(**after):
            return [save(summary({"GC": 40 * KB}) + stat(anon=40, file=5, **sizes)) for sizes in (dict(kernel=2, sock=0, slab_reclaimable=1), after)]
        self.assertEqual([(each["kind"], each["bytes"]) for each in self.suspects(*pair(kernel=2, sock=100, slab_reclaimable=1))], [("kernel", 100 * MB)])
        self.assertEqual(self.suspects(*pair(kernel=102, sock=0, slab_reclaimable=101)), [])

    def test_shared_memory_that_the_jvm_maps_counts_once(self):
        def capture(name, size):
            mapped = f"700000000000-710000000000 rw-s 00000000 00:01 7 /dev/shm/x\nRss: {size * KB} kB\n"
            content = re.sub(r"(?m)^(?=7[0-9a-f]{11}-)", mapped, text(f"containers/healthy/{name}.txt"), count=1)
            return save(re.sub(r"(?m)^(memory.current:|memory.stat:file |memory.stat:shmem )(\d+)", lambda m: f"{m[1]}{int(m[2]) + size * MB}", content))
        self.assertEqual([(each["kind"], each["bytes"]) for each in self.suspects(capture("before", 0), capture("after", 64))], [("shared_memory", 64 * MB)])

    def test_one_capture_leads_with_what_fills_the_container(self):
        self.assertRegex(self.first_line("--memory-limit=1GB", *files("tmpfs-files", "after")), r"^# largest parts of the container's memory: shared or tmpfs 150\.0 MB")

    def test_the_page_draws_the_split(self):
        section = self.output("-f", "html", *files("tmpfs-files", "log")).split('id="charge"')[1].split("</section>")[0]
        self.assertEqual(set(re.findall(r'class="area (\w+)"', section)), set(COLUMNS) - {"total"})

    def test_a_heap_that_follows_the_limit_needs_a_lower_percentage(self):
        capture = text("containers/percent-512.txt")
        limit = one(self.findings(save(capture + "-XX:MaxRAMPercentage=85.000000\n")), kind="limit")
        percent = int(re.search(r"lower `-XX:MaxRAMPercentage` to (\d+)", limit["next"])[1])
        heap = int(re.search(r"MaxHeapSize=(\d+)", capture)[1])
        self.assertAlmostEqual((limit["needs"] - heap) / (512 * MB) + percent / 100, 0.845, delta=0.006)
        self.assertIn("raise the limit", one(self.findings(save(capture + "-XX:MaxRAMPercentage=25.000000\n")), kind="limit")["next"])


class PastedStatistics(ContainerCase):
    def test_alone_all_anonymous_memory_is_the_jvms(self):
        path = save(stat(anon=700, file=1200, shmem=0, slab_reclaimable=30))
        self.assertEqual(self.parts(path), {"total": 1930 * MB, "jvm": 700 * MB, "shared": 0, "other_processes": 0, "kernel": 30 * MB, "page_cache": 1200 * MB})
        self.assertRegex(self.output(path), r"(?s)\A# largest parts[^\n]*page cache 1\.17 GB.*heap and malloc, and any other process")

    def test_as_people_paste_it(self):
        plain = stat(anon=700, file=300, shmem=100)
        for dressed in (plain.replace("\n", "   <- this one\n"), plain.replace("\n", "\r\n"), re.sub("(?m)^(?=.)", "2026-03-02T09:00:00Z stdout F ", plain), "$ cat memory.stat\n" + plain):
            self.assertEqual(self.parts(save(dressed)), self.parts(save(plain)))

    def test_cgroup_v1_counts_the_groups_below(self):
        parts = self.parts(save(stat(cache=0, rss=0, total_cache=300, total_rss=500, total_inactive_file=60, total_active_file=40)))
        self.assertEqual((parts["jvm"], parts["shared"], parts["page_cache"]), (500 * MB, 200 * MB, 100 * MB))

    def test_it_joins_the_capture_before_it(self):
        capture = re.sub(r"(?m)^memory\.(stat|current|events).*\n", "", text("containers/tmpfs-files/after.txt"))
        parts = self.parts(save(capture), *files("tmpfs-files", "memory.stat"))
        self.assertAlmostEqual(parts["jvm"], int(census("tmpfs-files")["11"]["jvm_kb"]) * KB, delta=4 * MB)
        self.assertEqual(parts["shared"], 150 * MB)

    def test_anonymous_memory_that_grows_is_no_all_clear(self):
        self.assertRegex(self.first_line(save(stat(anon=200, file=5)), save(stat(anon=500, file=5))), r"^# cannot tell: the container's anonymous memory \+300\.0 MB")

    def test_growth_that_the_lines_cannot_place_is_no_all_clear(self):
        for words, before, after in [("may be tmpfs", dict(anon=40, file=5), dict(anon=40, file=155)),
                                     ("swap grew", dict(cache=1, rss=900, shmem=0, swap=0), dict(cache=1, rss=900, shmem=0, swap=800))]:
            self.assertRegex(self.first_line(save(stat(**before)), save(stat(**after))), f"^# cannot tell: .*{words}")
        version_1 = [save(f"memory.usage_in_bytes:{size * MB}\n" + stat(cache=0, rss=500, shmem=0)) for size in (600, 1400)]
        self.assertRegex(self.first_line(*version_1), "^# cannot tell: the container's kernel memory grew")

    def test_an_older_kernel_gives_only_the_parts_of_its_memory(self):
        pair = [save(stat(anon=300, file=10, kernel_stack=size, pagetables=size, shmem=0, slab_reclaimable=5, slab_unreclaimable=size)) for size in (1, 101)]
        self.assertEqual([(each["kind"], each["bytes"]) for each in self.suspects(*pair)], [("kernel", 300 * MB)])

    def test_a_figure_that_cat_printed_is_no_time(self):
        pair = [save(f"# cat memory.usage_in_bytes\n{usage}\n# cat memory.stat\n" + stat(cache=2000 - size, rss=size, shmem=0))
                for usage, size in ((2140000000, 600), (2100000000, 1400))]
        self.assertIn("anonymous memory +800.0 MB", self.first_line(*pair))

    def test_an_applications_words_are_no_statistics(self):
        self.assertEqual(self.parts(save(summary({"GC": 100}) + "reading file 52428800\nfilled cache 52428800\nthe anon 52428800\nfile 3\nanon 4\n")), {})


class Kills(ContainerCase):
    def test_captures_and_the_report_give_the_cause(self):
        for truth in (truth for truth in CASES if truth["killed"] == "yes"):
            with self.subTest(truth["case"]):
                first = self.findings(*files(truth["case"], "before", "after", "dmesg"))[0]
                self.assertEqual((first["kind"], first["names"]), ("out_of_memory", ["machine"] if truth["cause"] == "machine" else ["container", truth["cause"]]))
                self.assertIn(WORDS[truth["cause"]], first["text"])

    def test_the_report_alone_gives_the_largest_part(self):
        for truth in (truth for truth in CASES if truth["killed"] == "yes" and truth["limit_mb"] != "none"):
            largest = max(("jvm", "jvm_mb"), ("shared_memory", "tmpfs_mb"), ("other_processes", "others_mb"), key=lambda part: float(truth[part[1]]))[0]
            for name in fixtures(f"containers/{truth['case']}/dmesg"):
                first = self.findings(fixture(name))[0]
                self.assertEqual((name, first["names"], first["bytes"]), (name, ["container", largest], int(truth["limit_mb"]) * MB))

    def test_the_jvms_own_suspects_follow(self):
        suspects = self.suspects(*files("thread-leak", "before", "after", "dmesg"))
        self.assertEqual([each["kind"] for each in suspects[:2]], ["out_of_memory", "threads"])
        self.assertNotIn("PID", " ".join(each["next"] for each in suspects))

    def test_a_log_stays_a_series(self):
        log, kill = files("deflater-leak", "log", "dmesg")
        for operands in ([log, kill], [kill, log], [save(log.read_text() + kill.read_text())]):
            answer = json.loads(self.output("-f", "json", *operands))
            self.assertEqual((len(answer["inputs"]), answer["findings"][0]["names"]), (len(split_log(log.read_text())), ["container", "jvm"]))

    def test_a_capture_tells_zgcs_heap_from_tmpfs(self):
        parts = self.parts(*files("zgc21-tmpfs", "after", "dmesg"))
        self.assertAlmostEqual(parts["shared"], int(census("zgc21-tmpfs")["kill"]["tmpfs_kb"]) * KB, delta=4 * MB)

    def test_the_last_of_several(self):
        self.assertIn("last of 2 kills", self.findings(*files("two-kills", "dmesg"))[0]["next"])

    def test_a_later_kill_of_another_program_or_a_cut_one_does_not_replace_the_jvms(self):
        own = text("containers/tmpfs-files/dmesg.txt")
        for later in (text("containers/xmx-too-large/dmesg.txt").replace("java", "node"), "java invoked oom-killer: gfp_mask=0xd0, order=0\n"):
            self.assertEqual(self.kill(own + later)["text"], self.kill(own)["text"])
            self.assertIn("The log has 2 kills", self.kill(own + later)["next"])

    def test_a_kill_at_another_limit_may_be_of_another_container(self):
        self.assertIn("the captures have another limit, 256.0 MB", self.first_line(*files("tmpfs-files", "before", "after"), *files("xmx-too-large", "dmesg")))

    def test_groups_that_a_paste_lacks_are_not_the_kernels_memory(self):
        start = ("memory: usage 819200kB, limit 819200kB, failcnt 1\nkmem: usage 0kB, limit 9007199254740988kB, failcnt 0\n"
                 "Memory cgroup stats for /pod: cache:0KB rss:0KB inactive_file:0KB active_file:0KB\n")
        self.assertEqual([self.kill(start + end)["names"] for end in ("", KILLED)], [["container"], ["container", "jvm"]])

    def test_tasks_that_a_paste_lacks_are_not_the_jvms_memory(self):
        lines = text("containers/children/dmesg.txt").splitlines(True)
        others = [line for line in lines if line.endswith(" convert\n")]
        self.assertGreater(len(others), 40)
        self.assertEqual(self.kill("".join(line for line in lines if line not in others[3:]))["names"], ["container", "other_processes"])

    def test_cache_that_was_not_written_is_not_blamed_on_the_jvm(self):
        kill = self.kill("Memory cgroup stats for /pod:\n" + stat(anon=700, file=2000, shmem=0) + KILLED)
        self.assertEqual(kill["names"], ["container"])
        self.assertIn("1.95 GB of it was page cache", kill["text"])

    def test_an_old_kernel_has_a_line_for_each_group(self):
        report = ("Mar 17 09:16:34 node kernel: memory: usage 1048576kB, limit 1048576kB, failcnt 9\n"
                  "Mar 17 09:16:34 node kernel: memory+swap: usage 1048576kB, limit 9007199254740988kB, failcnt 0\n"
                  "Mar 17 09:16:34 node kernel: Memory cgroup stats for /pod: cache:0KB rss:0KB rss_huge:0KB inactive_file:0KB active_file:0KB\n"
                  "Mar 17 09:16:34 node kernel: Memory cgroup stats for /pod/a: cache:307200KB rss:102400KB rss_huge:4096KB inactive_file:1024KB active_file:1024KB\n"
                  "Mar 17 09:16:34 node kernel: Memory cgroup stats for /pod/b: cache:0KB rss:614400KB rss_huge:0KB inactive_file:0KB active_file:0KB\n"
                  "Mar 17 09:16:34 node kernel: Memory cgroup out of memory: Kill process 90 (VM Thread) score 990 or sacrifice child\n"
                  "Mar 17 09:16:34 node kernel: Killed process 77 (java), UID 0, total-vm:5000000kB, anon-rss:614400kB, file-rss:9000kB\n")
        self.assertEqual(self.parts(save(report)), {"total": 1024 * MB, "jvm": 600 * MB, "shared": 298 * MB, "other_processes": 100 * MB, "kernel": 24 * MB, "page_cache": 2 * MB})
        self.assertNotIn("last of", self.kill(report)["next"])

    def test_statistics_that_syslog_joined(self):
        report = f"kernel: Memory cgroup stats for /pod:#012anon {700 * MB}#012file {900 * MB}#012shmem {900 * MB}\nkernel: {KILLED}"
        self.assertEqual(self.kill(report)["names"], ["container", "shared_memory"])

    def test_cut_as_people_paste_it(self):
        lines = text("containers/tmpfs-files/dmesg.txt").splitlines(True)
        usage, tasks = (next(index for index, line in enumerate(lines) if words in line) for words in ("memory: usage", "Tasks state"))
        for piece, names in [(lines[usage:], ["container", "shared_memory"]), (lines[:tasks], ["container", "shared_memory"]), (lines[tasks:], ["container"]), (lines[-1:], ["container"])]:
            self.assertEqual(self.kill("".join(piece))["names"], names)
        self.assertEqual(self.kill("memory: usage 819200kB, limit 819200kB, failcnt 1\n" + KILLED)["names"], ["container", "jvm"])
        self.assertEqual(self.kill("Out of memory: " + KILLED)["names"], ["machine"])
        self.assertRegex(self.kill(KILLED)["text"], r"^killed by the kernel.*700\.0 MB")

    def test_a_victim_that_is_not_the_jvm(self):
        report = (f"Memory cgroup stats for /pod:\nanon {900 * MB}\nfile 0\n[ pid ] uid tgid total_vm rss pgtables_bytes swapents oom_score_adj name\n"
                  "[ 77] 0 77 1250000 51200 4096 0 -998 java\n[ 80] 0 80 200000 179200 4096 0 0 image tool\n"
                  "Memory cgroup out of memory: Killed process 80 (image tool) total-vm:800000kB, anon-rss:716800kB, file-rss:0kB, shmem-rss:0kB\n")
        self.assertRegex(self.kill(report)["text"], r'700\.0 MB of it was other processes \("image tool"\), and the JVM had 200\.0 MB; the kernel chose "image tool", and not the JVM')

    def test_a_group_that_is_killed_together_is_one_kill(self):
        report = (text("containers/tmpfs-files/dmesg.txt") + "Tasks in /pod are going to be killed due to memory.oom.group set\n"
                  "Memory cgroup out of memory: Killed process 60 (sh) total-vm:2000kB, anon-rss:90kB, file-rss:0kB, shmem-rss:0kB\n"
                  "oom_reaper: reaped process 159 (java), now anon-rss:0kB, file-rss:0kB, shmem-rss:0kB\n")
        self.assertEqual(self.kill(report), self.kill(text("containers/tmpfs-files/dmesg.txt")))

    def test_an_applications_line_is_no_kill(self):
        self.assertEqual(self.findings(save(summary({"GC": 100}) + "INFO Killed process 12 (worker) after a timeout\n")), [])

    def test_a_name_stays_text(self):
        path = save(KILLED.replace("java", '<b>"\\\x1b[31m=x'))
        self.assertIn('<b>"\\', self.findings(path)[0]["text"])
        self.assertNotIn("<b>&quot;", self.output("-f", "html", path).replace('"', "&quot;"))
        self.assertNotIn("\x1b", run(path).stdout)
