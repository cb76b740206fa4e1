"""Crash logs: what ran out."""
import json
import re

from support import KB, MB, Case, captured, fixture, fixtures, log, one, run, save, split_log, summary, text
from test_dressings import ENCODINGS, LAYOUTS, PREFIXES

# What each real log's JVM was made to run out of, or each made one describes.
CAUSES = {
    "heap-jdk8": "heap", "heap-with-nmt-jdk25": "heap", "metaspace-jdk11": "metaspace", "class-space-jdk17": "metaspace",
    "addresses-jdk17": "address_space", "huge-heap-jdk21": "machine", "mappings-jdk8": "mappings", "mappings-jdk11": "mappings",
    "made-machine-full": "machine", "made-machine-full-no-nmt": "machine", "made-no-thread": "threads", "made-heap-full": "heap",
    "made-metaspace-full": "metaspace", "made-mappings": "mappings", "made-windows-commit": "machine",
    "made-address-space": "address_space", "made-nmt-lost": "machine", "made-console": "threads",
    "abort-jdk25": "heap", "data-jdk17": "address_space", "zgc-heap-jdk21": "heap", "made-over-ram": "machine", "made-start-up": "machine"}
FULL = text("crashes/made-machine-full-no-nmt.log")
ROOMY = FULL.replace("MemAvailable:      36000", "MemAvailable:   12000000")
WINDOWS = text("crashes/made-windows-commit.log")


def with_threads(content, names):
    """Adds a list of threads, each with a stack of 1 MB."""
    rows = "".join(f'  0x{index:016x} JavaThread "{name}" daemon [_thread_blocked, id={index}, stack(0x{index * MB:x},0x{(index + 1) * MB:x})]\n'
                   for index, name in enumerate(names, 1))
    return re.sub(r"(?m)^(?=-+  S Y S T E M)", f"Java Threads: ( => current thread )\n{rows}\nOther Threads:\n", content)


def crash(name):
    (path,) = fixtures(f"crashes/{name}.")
    return fixture(path)


class Crashes(Case):
    def death(self, *arguments, **options):
        first = self.findings(*arguments, **options)[0]
        self.assertEqual((first["kind"], first["suspect"]), ("out_of_memory", True))
        return first

    def test_each_log_names_what_ran_out_and_asks_for_no_capture(self):
        for name, cause in CAUSES.items():
            with self.subTest(name):
                self.assertEqual(self.death(crash(name))["names"], [cause])
                for form in ("text", "json", "html"):
                    self.assertNotRegex(self.output("-f", form, "--memory-limit=500MB", crash(name), warning=r"\A(.*with --rss\n)?\Z"), "apture|jcmd")

    def test_the_figures_are_the_logs(self):
        self.assertRegex(self.death(save(FULL))["text"], r"asking for 100.0 MB; 35.2 MB was available; this JVM held 460.0 MB of the machine's 15.63 GB \(2.9%\)")
        self.assertEqual(one(self.rows(save(FULL)), level="resident")["committed_after"], 471040 * KB)
        self.assertEqual(one(self.rows(save(WINDOWS)), level="resident")["committed_after"], 460 * MB)
        self.assertRegex(self.death(save(WINDOWS))["text"], "3.0 MB was left to commit.* held 590.0 MB")
        self.assertIn("65532 mappings, with a limit of 65530", self.death(crash("mappings-jdk11"))["text"])
        self.assertRegex(self.death(crash("made-no-thread"))["text"], "4 tasks, with a limit of 4; the machine was not short")
        self.assertIn("(EPERM), so it did not lack memory", self.death(crash("made-console"))["text"])
        self.assertEqual(self.death(save(text("crashes/made-metaspace-full.log").replace("50.00", "50,50")))["bytes"], 50.5 * MB)

    def test_each_step_of_the_rule(self):
        old_windows = re.sub(r"(?s)Memory: 4k.*", "Memory: 4k page, physical 8000000k(3000000k free), swap 16000000k(9000k free)\n", WINDOWS)
        container = "memory_limit_in_bytes: 524288 k\nkernel_memory_usage_in_bytes: 9 k\nmemory_usage_in_bytes: {} k\nEND."
        for title, content, names in [
                ("nothing is short", ROOMY, []),
                ("free swap counts", FULL.replace("SwapFree:              0", "SwapFree:        4000000"), []),
                ("an old kernel's page cache counts", re.sub("MemAvailable.*", "Active(file): 900000 kB\nInactive(file): 9 kB", FULL), []),
                ("an old kernel with none", re.sub("MemAvailable.*", "Active(file): 900 kB\nInactive(file): 9 kB", FULL), ["machine"]),
                ("free memory alone tells nothing", re.sub(r"(?s)/proc/meminfo:.*Process Memory", "", FULL), []),
                ("just under the commit limit", ROOMY.replace("31000000", "8190000"), ["machine"]),
                ("a full container", ROOMY.replace("END.", container.format(520000)), ["container"]),
                ("a container with room", ROOMY.replace("END.", container.format(100000)), []),
                ("an address limit with room", ROOMY.replace("AS infinity", "AS 99000000k"), []),
                ("a container that is full of page cache", ROOMY.replace("END.", "cache_usage_in_bytes: 400000 k\n" + container.format(520000)), []),
                ("an address limit and no size", re.sub("Virtual Size.*", "", ROOMY.replace("AS infinity", "AS 99000000k")), ["address_space"]),
                ("the same on a full machine", re.sub("Virtual Size.*", "", FULL.replace("AS infinity", "AS 99000000k")), ["machine"]),
                ("no thread on a full machine", re.sub("Native memory allocation.*", "Cannot create worker GC thread.", FULL), ["machine", "threads"]),
                ("no metaspace on a full machine", re.sub("Native memory allocation.*", "fatal error: OutOfMemory encountered: Metaspace", FULL), ["machine", "metaspace"]),
                ("an array that is too long", text("crashes/made-heap-full.log").replace("Java heap space", "Requested array size exceeds VM limit"), []),
                ("a paste without the first lines", WINDOWS.split("continue.")[1], ["machine"]),
                ("32 bits", ROOMY.replace("64-Bit ", "").replace("linux-amd64", "linux-x86"), ["address_space"]),
                ("32 bits on a full machine", FULL.replace("64-Bit ", "").replace("linux-amd64", "linux-x86"), ["machine"]),
                ("32 bits on ARM", ROOMY.replace("64-Bit ", "").replace("linux-amd64", "linux-arm"), ["address_space"]),
                ("no thread at the commit limit", text("crashes/made-commit-limit.log"), ["machine", "threads"]),
                ("no code cache", re.sub("(failed to map.*bytes).*", r"\1. Error detail: CodeCache: no room for vtable chunks", ROOMY), ["code_cache"]),
                ("a data limit with room", text("crashes/data-jdk17.log").replace("DATA 400000k", "DATA 9000000k"), []),
                ("a request that RAM and swap can hold", text("crashes/made-over-ram.log").replace("25769803776", "9000000000"), []),
                ("ZGC could not map its heap", re.sub("Native memory allocation.*", " fatal error: Failed to map memory (Not enough space)", text("crashes/made-mappings.log"))
                 .replace("There is insufficient memory for", "A fatal error has been detected by"), ["mappings"]),
                ("Windows with room", WINDOWS.replace("size 3M", "size 900M"), []),
                ("JDK 8 on Windows", old_windows, ["machine"]),
                ("a higher limit on mappings", crash("mappings-jdk11").read_text().replace("\n65530\n", "\n262144\n"), [])]:
            with self.subTest(title):
                self.assertEqual(self.death(save(content))["names"], names)

    def test_an_unknown_cause_says_what_was_not_short(self):
        self.assertRegex(self.first_line(save(ROOMY)), "does not tell what ran out: .* 100.0 MB; the machine was not short, with 11.44 GB")

    def test_others_are_blamed_only_if_the_jvm_held_little(self):
        blame = "was not this JVM's"
        self.assertIn(blame, self.output(save(FULL)))
        for content in (FULL.replace("Size: 471040K", "Size: 15000000K"), FULL.replace("out: 0K", "out: 9000000K"), text("crashes/made-nmt-lost.log")):
            self.assertNotIn(blame, self.output(save(content)))

    def test_a_log_as_people_save_it(self):
        for name in ("made-machine-full", "made-windows-commit", "made-console", "addresses-jdk17"):
            clean = self.death(crash(name))
            for title, dress in {**LAYOUTS, **PREFIXES, **ENCODINGS, "no hashes": lambda content: re.sub("(?m)^#", "", content)}.items():
                with self.subTest(name=name, dress=title):
                    self.assertEqual(self.death(save(dress(crash(name).read_text()))), clean)

    def test_a_thread_dump_on_the_console_replaces_that_of_the_capture(self):
        def dump(names):
            rows = "".join(f'"{name}" tid=0x1 nid=0x1 runnable\n' for name in names)
            return f"Full thread dump OpenJDK 64-Bit Server VM (17):\n{rows}JNI global refs: 1\n"
        names = [f"{a}{b}-pool" for a in "ghijk" for b in "lmnop"]
        rows = self.rows(save(summary({"GC": 5}) + dump(["main"])), save(dump(names) + crash("made-console").read_text()))
        self.assertEqual(sorted(row["site"] for row in rows if row["part"] == "thread_group"), names)

    def test_the_console_and_its_log_are_one_death(self):
        console, whole = crash("made-console"), crash("made-no-thread")
        for operands in ([console, whole], [whole, console], [save(console.read_text() + whole.read_text())]):
            first = self.death(*operands)
            self.assertRegex(first["text"], "EPERM.* 4 tasks")
            self.assertNotIn("last of", first["next"])
            self.assertEqual(self.rows(*operands), self.rows(whole))
        self.assertIn("last of 3 deaths", self.death(save(console.read_text() * 3))["next"])

    def test_a_log_after_captures_is_a_sample_of_its_own(self):
        for name in ("libraries/zstd-closed-series-jdk25", "no-nmt/abridged"):
            captures = "".join(path.read_text() for path in captured(name))
            result = json.loads(run("-f", "json", save(captures + FULL)).stdout)
            self.assertIn("held 460.0 MB", result["findings"][0]["text"])
            self.assertNotIn("held", self.death(save(captures + text("crashes/made-console.txt")))["text"])

    def test_a_death_in_another_process_than_the_one_shown(self):
        reports = text("series/jdk17.busy-no-leak.summary.log")
        for content in (text("crashes/made-heap-full.log") + reports, "".join(split_log(reports)[:9]) + crash("heap-with-nmt-jdk25").read_text() + reports):
            self.assertRegex(self.death(save(content), warning="restarted")["text"], "out of Java heap.* the figures below are of another")

    def test_a_full_heap_is_never_told_to_shrink(self):
        self.assertNotIn("lower `-Xmx`", self.output("--memory-limit=620MB", crash("made-heap-full")))
        self.assertIn("lower `-Xmx`", self.output("--memory-limit=620MB", crash("made-mappings")))

    def test_a_log_of_reports_that_ends_in_a_death_keeps_its_rows(self):
        reports = log([1000 + 9000 * index for index in range(8)])
        died = save(reports + text("crashes/made-console.txt"))
        self.assertEqual(self.rows(died), self.rows(save(reports)))
        self.assertEqual([finding["kind"] for finding in self.suspects(died)], ["out_of_memory", "direct_memory"])

    def test_several_logs(self):
        paths = [crash(name) for name in ("made-heap-full", "made-mappings", "made-machine-full")]
        for operands in (paths, [save("".join(path.read_text() for path in paths))]):
            first = self.death(*operands, warning="restarted")
            self.assertEqual(first["names"], ["machine"])
            self.assertIn("last of 3", first["next"])
        processes = json.loads(self.output("--each", "-f", "json", *paths))["processes"]
        self.assertCountEqual([process["findings"][0]["names"][0] for process in processes], ["heap", "mappings", "machine"])

    def test_the_figures_of_rarer_limits(self):
        for name, words in [("made-commit-limit", "9.8 MB was left under the kernel's CommitLimit"), ("data-jdk17", "(DATA) is 390.6 MB"),
                            ("made-over-ram", "24.00 GB; the request is more than RAM and swap together")]:
            self.assertIn(words, self.first_line(crash(name)))
        self.assertNotIn("not short", self.output(crash("made-commit-limit")))

    def test_zgcs_heap_counts_once_and_is_no_page_cache(self):
        held = (754628 - 700448) / KB + 400
        self.assertIn(f"held {held:.1f} MB of the container's 512.0 MB", self.first_line(crash("zgc-heap-jdk21")))
        first = self.death(save(re.sub("fatal error: OutOf.*", "fatal error: Failed to map memory (Not enough space)", crash("zgc-heap-jdk21").read_text())))
        self.assertEqual(first["names"], ["container"])
        self.assertIn("the container had 4.0 MB left", first["text"])

    def test_threads_are_blamed_only_if_their_stacks_can_have_filled_it(self):
        jobs = [f"job-{index}" for index in range(3000)]
        small = re.sub("current process.*", "", WINDOWS).replace("37400M", "5120M")
        first = self.death(save(with_threads(small, jobs)))
        self.assertEqual(first["names"], ["machine", "thread_stacks"])
        self.assertIn('3000 Java threads, all of them named "job-*", whose stacks reserve 2.93 GB', first["text"])
        self.assertNotIn("job", first["next"])
        self.assertIn('3002 Java threads, 3000 of them named "job-*"', self.first_line(save(with_threads(small, ["main", *jobs, "Finalizer"]))))
        for content in (with_threads(small, jobs[:200]), with_threads(WINDOWS.replace("37400M", "5120M"), jobs)):
            self.assertEqual(self.death(save(content))["names"], ["machine"])
        self.assertNotIn("job", self.first_line(save(with_threads(small, jobs) + with_threads(small, ["io-1"] * 1500)), warning=""))

    def test_the_compiler_is_blamed_only_if_it_asked_for_much(self):
        content = crash("made-jit").read_text()
        first = self.death(save(content))
        self.assertEqual(first["names"], ["machine", "jit"])
        self.assertIn("the C2 compiler asked for it, in org.demo.Pricing::quote;", first["text"])
        self.assertNotRegex(first["next"], "Pricing|not this JVM's")
        for other in (content.replace("268435472", "32744"), content.replace("6200000K", "200000K")):
            self.assertEqual(self.death(save(other))["names"], ["machine"])

    def test_a_death_at_start_up(self):
        content = crash("made-start-up").read_text()
        self.assertIn("at start-up, caused by -Xms6g, running org.demo.Cli --version;", self.first_line(save(content)))
        self.assertIn("at start-up, with -Xms6g,", self.first_line(save(content.replace("6442450944", "65536"))))
        self.assertNotIn("start-up", self.first_line(save(content.replace("time: 0.02", "time: 900.02"))))
        self.assertIn("2026-03-02", json.loads(self.output("-f", "json", save(content.replace("\nCommand", "\n---------------  S U M M A R Y ------------\nCommand"))))["inputs"][0]["time"])

    def test_the_command_shows_no_secret(self):
        for line, shown in [("-Dkey=secret a.Cli", None), ("-Dkey=my secret a.Cli", None), ("a.Cli secret", "a.Cli"), ("a.Cli -psecret", "a.Cli"),
                            ("a.Cli --key=secret", "a.Cli"), ("a.Cli --key secret", "a.Cli --key"), ("/home/secret/shop.jar start", "shop.jar start"),
                            ("/home/secret files/shop.jar", None), ("-Dkey=my secret m/a.Cli\njava_command: m/a.Cli secret", "a.Cli")]:
            with self.subTest(line):
                path = save(crash("made-start-up").read_text().replace("org.demo.Cli --version", line))
                self.assertIn(f"-Xms6g, running {shown};" if shown else "-Xms6g;", self.first_line(path))
                self.assertNotIn("secret", self.output("-f", "json", path))

    def test_another_crash_is_not_called_a_lack_of_memory(self):
        self.assertEqual(self.suspects(crash("segv-jdk17")), [])
        self.assertRegex(self.output(crash("segv-jdk17")), r"(?s)\A(?!.*apture).*does not report a lack of memory")
        self.assertIn("does not report a lack of memory", self.first_line(crash("segv-jdk17")))
        self.assertEqual(json.loads(self.output("-f", "json", crash("segv-jdk17")))["verdict"], "unclear")


class OtherTools(Case):
    OUTPUTS = [
        ("    Last State:     Terminated\n      Reason:       OOMKilled\n    Restart Count:  7\n", r"killed container(?!.*(jcmd|capture)).*dmesg"),
        ("    State:          Running\n    Restart Count:  0\n", "status of a container.*dmesg"),
        ("  PID USER      PR  NI    VIRT    RES    SHR S  %CPU  %MEM     TIME+ COMMAND\n", "top or ps.*--rss"),
        ("USER PID %CPU %MEM    VSZ   RSS TTY STAT START TIME COMMAND\n", "top or ps.*--rss"),
        ("NAME   CPU(cores)   MEMORY(bytes)\n", "container's total"),
        ("[3.842s][info][gc] GC(0) Pause Young (Normal) 18M->4M(380M) 76.794ms\n", "GC log.*flight recording"),
        ("1.234: [GC (Allocation Failure)  33280K->5112K(125952K), 0.0051 secs]\n", "GC log.*flight recording"),
        ("--- Execution profile ---\nTotal samples       : 12\n", "profiler's.*flight recording"),
        ("java/lang/Thread.run;Shop.sell;malloc 12\n", "profiler's"),
        ("heap_v2/524288\n  t*: 28106: 56637512 [0: 0]\n", "profiler's")]

    def test_the_message_says_what_to_give(self):
        for content, message in self.OUTPUTS:
            with self.subTest(content):
                self.refused(message, save(content))

    def test_beside_a_report_they_change_nothing(self):
        others = "".join(content for content, _ in self.OUTPUTS)
        for real in (log([1000, 9000]), FULL, "VmRSS:   367252 kB\n"):
            for content in (others + real, real + others):
                self.assertEqual(self.rows(save(content)), self.rows(save(real)))
