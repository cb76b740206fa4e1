"""Flight recordings."""
import datetime
import json
import random

from made_recording import chunk, collection, event
from support import MB, Case, fixture, one, run, save, select, text, truths

# Other's first and last size in bytes, and the number of samples, from jfr print.
TRUTHS = {"jdk21": (559104, 31492096, 25), "jdk25-default": (2131968, 25200640, 12), "jdk25-chunks": (821248, 15763456, 24),
          "jdk21-killed": (1083392, 29919232, 23)}


def recording(name):
    return fixture(f"other-sources/binary-{name}.jfr").read_bytes()


def server(name):
    return fixture(f"recordings/{name}/rec.jfr")


def fault(name):
    return fixture(f"recordings/single/{name}.jfr")


def chunks(content):
    while content:
        size = int.from_bytes(content[8:16], "big")
        yield content[:size]
        content = content[size:]


class Binary(Case):
    def samples(self, *arguments, **options):
        rows = json.loads(self.output("-a", "-f", "json", *arguments, **options))["rows"]
        return {(row["level"], row["category"], row["part"]): row["samples"] for row in rows if row["part"] not in ("memory_limit", "threads")}

    def test_each_gives_the_figures_of_its_json(self):
        for name, (first, last, count) in TRUTHS.items():
            with self.subTest(name):
                samples = self.samples(save(recording(name)), warning=r"\A(.*follow its last flush.*\n)?\Z")
                other = samples["category", "Other", None]
                self.assertEqual((other[0], other[-1], len(other)), (first, last, count))
                self.assertEqual(samples, self.samples(fixture(f"other-sources/binary-{name}.json")))

    def test_a_pipe_and_chunks_as_operands(self):
        content = recording("jdk25-chunks")
        whole = self.samples(save(content))
        self.assertEqual(self.samples("-", stdin=content), whole)
        self.assertEqual(self.samples(*(save(each, f"{index}.jfr") for index, each in enumerate(chunks(content))), warning="1.jfr: warning: no report"), whole)

    def test_the_containers_limit_counts(self):
        self.assertRegex(one(self.findings(save(recording("jdk21"))), kind="limit")["text"], r"\Amemory limit 512.0 MB")

    def test_each_sample_has_its_own_resident_size(self):
        events = json.loads(text("other-sources/binary-jdk21.json"))["recording"]["events"]
        times = sorted(datetime.datetime.fromisoformat(event["values"]["startTime"][:26]) for event in select(events, type="jdk.ResidentSetSize"))
        self.assertLess(times[1] - times[0], datetime.timedelta(milliseconds=500))
        sizes = [event["values"]["size"] for event in select(events, type="jdk.ResidentSetSize")]
        self.assertEqual(self.samples(save(recording("jdk21")))["resident", None, "total"], sizes)

    def test_a_chunk_that_is_cut_or_was_never_flushed_is_left_out(self):
        *earlier, last = chunks(recording("jdk25-chunks"))
        expected = self.samples(save(b"".join(earlier)))
        unflushed = last[:8] + (68).to_bytes(8, "big") + bytes(16) + last[32:64] + b"\1" + last[65:]
        for end, warning in ((last[:5000], "cut short: its last chunk"), (unflushed, "follow its last flush")):
            self.assertEqual(self.samples(save(b"".join(earlier) + end), warning=warning), expected)

    def test_what_cannot_be_read_says_why(self):
        content = recording("jdk21")
        self.refused(r"\A(?!.*jfr print).*record for a few seconds", save(recording("jdk17")))
        self.refused("cut short in its first chunk", save(content[:9000]))
        self.refused("damaged at byte 24", save(content[:24] + bytes(8) + content[32:]))
        self.refused("damaged at byte 56", save(content[:56] + bytes(8) + content[64:]))
        self.refused("over 1 GB, which is the limit", save(content[:8] + b"\1" + content[9:]))
        self.refused("damaged at byte", save(content.replace(b"\n", b"\r\n")))

    def test_a_profile_points_to_its_own_converter(self):
        # Made from a JVM's recording: one class gets a name that only async-profiler declares.
        content = recording("jdk17").replace(b"jdk.types.NarrowOopMode", b"profiler.types.LogLevel")
        for profile in (content, "profiler.Malloc {\n  size = 1.0 kB\n}\n"):
            self.refused(r"\A(?!.*JDK 20).*async-profiler.*jfrconv", save(profile))

    def test_damage_never_crashes(self):
        chance = random.Random(3)
        statuses = set()
        for original in (recording("jdk21"), server("leak-ttl-parallel-jdk21").read_bytes()) * 75:
            content = bytearray(original)
            for _ in range(chance.randrange(1, 4)):
                content[chance.randrange(4, len(content))] = chance.choice([0, 0xff, chance.randrange(256)])
            statuses.add(run(save(bytes(content))).returncode)
        self.assertEqual(statuses, {0, 2})


class Judged(Case):
    def answer(self, *arguments):
        return json.loads(self.output("-f", "json", *arguments))

    def gate(self, path):
        return run("--fail-on-leak", path).returncode


class RealServers(Judged):
    def test_each_leak_is_a_suspect_of_its_kind(self):
        for truth in select(truths("recordings"), leaks="yes"):
            with self.subTest(truth["case"]):
                first = self.findings(server(truth["case"]))[0]
                self.assertEqual((first["kind"], first["suspect"], self.gate(server(truth["case"]))), (truth["kind"], True, 1))

    def test_no_healthy_server_is_a_suspect(self):
        verdicts = [self.answer(server(truth["case"]))["verdict"] for truth in select(truths("recordings"), leaks="no")]
        self.assertNotIn("suspect", verdicts)
        self.assertGreaterEqual(verdicts.count("ok"), 4)

    def test_with_no_resident_size_the_scope_says_so(self):
        self.assertEqual(self.answer(server("steady-g1-jdk17"))["unchecked"], ["outside_nmt", "container"])
        self.assertIn("no sign of a leak in the JVM's own figures", self.first_line(server("steady-g1-jdk17")))

    def test_old_garbage_comes_with_a_step(self):
        self.assertRegex(self.output(server("ttl-pile-serial-jdk17")), r"\A# cannot tell: Java objects or garbage.*\n.*jcmd PID GC.run")

    def test_the_heap_and_direct_buffers_have_their_figures(self):
        self.assertRegex(self.first_line(fault("heap-leak-jdk17")), r"Java objects .* 9\.\d MB .* 141\.9 MB")
        self.assertRegex(self.first_line(fault("direct-leak-jdk21")), "direct memory .*153.5 MB in 2465 direct buffers")

    def test_zgc_counts_once_and_has_its_own_maximum(self):
        self.assertIn("of -Xmx 256 MB", self.output(fault("zgc-nmt-jdk25")))
        self.assertFalse(one(self.findings(fault("zgc-nmt-jdk25")), kind="limit")["suspect"])
        self.assertRegex(one(self.findings(fault("zgc-no-nmt-jdk21")), kind="limit")["text"], "at 4[4-6]% of it")

    def test_stacks_that_nmt_misses_are_not_laid_on_libraries(self):
        findings = self.findings(fault("stacks-jdk25"))
        self.assertEqual((findings[0]["kind"], findings[0]["suspect"]), ("threads", True))
        self.assertNotIn("librar", " ".join(each["text"] for each in findings))

    def test_jdk_20s_total_is_the_sum_of_its_categories(self):
        self.assertEqual(round(self.rows(fault("total-jdk20"))[0]["committed_before"] / MB), 151)


class MadeUp(Judged):
    """Recordings of 600 seconds, with a collection every ten. Sizes are in MB."""

    def heap(self, left, name=lambda second: "G1Old", largest=16000, cause="Allocation Failure", more=()):
        events = [event("GCHeapConfiguration", 0, largest * MB), *more]
        events += [event("JavaThreadStatistics", second, 20) for second in range(600)]
        events += [collection(second, name(second), int(left(second) * MB), largest * MB, cause) for second in range(0, 600, 10)]
        return save(chunk(events, 600))

    def verdict(self, *arguments, **options):
        return self.answer(self.heap(*arguments, **options))["verdict"]

    def test_a_large_heap(self):
        self.assertEqual(self.verdict(lambda second: 4000 + second % 70), "ok")
        self.assertEqual(self.verdict(lambda second: 4000 + second / 6), "unclear")
        self.assertEqual(self.verdict(lambda second: 4000 + second * 5), "suspect")

    def test_a_leak_that_starts_late_is_not_cleared(self):
        self.assertEqual(self.verdict(lambda second: 50 + max(second - 480, 0)), "unclear")

    def test_a_leak_that_has_filled_the_heap_is_a_suspect(self):
        self.assertEqual(self.verdict(lambda second: min(400 + second, 490), largest=512), "suspect")

    def test_a_sawtooth_with_too_few_floors_is_not_cleared(self):
        self.assertEqual(self.verdict(lambda second: 50 + second % 280, name=lambda second: "G1New" if second % 280 else "G1Full"), "unclear")

    def test_generational_shenandoah_has_floors_only_on_request(self):
        options = {"name": lambda second: "Shenandoah", "more": [event("GCConfiguration", 0, "Shenandoah Young", "Shenandoah Old")]}
        self.assertEqual(self.verdict(lambda second: 50 + second, **options), "unclear")
        self.assertEqual(self.verdict(lambda second: 50 + second, cause="Diagnostic Command", **options), "suspect")

    def test_buffers_may_be_garbage_until_an_old_collection(self):
        buffers = [event("DirectBufferStatistics", second, second, second * MB // 15) for second in range(0, 600, 5)]
        self.assertEqual(self.verdict(lambda second: 50, name=lambda second: "G1New", largest=256, more=buffers), "unclear")
        self.assertEqual(self.verdict(lambda second: 50, largest=256, more=buffers), "suspect")

    def test_a_long_recording_keeps_the_least_of_each_stretch(self):
        # Over the limit on reports. Other gains 1 KB a second, under garbage that comes and goes.
        sizes = [1024 * second + second % 2 * 500 * MB for second in range(110_000)]
        path = save(chunk((event("NativeMemoryUsage", second, "Other", size, size) for second, size in enumerate(sizes)), len(sizes)))
        samples = one(self.answer(path)["rows"], level="category", category="Other")["samples"]
        self.assertEqual(samples, sizes[::8][:-1])
        self.assertRegex(self.output(path), r"(?s)\A# direct memory .* by 3.5 MB an hour.*over 20,000 samples")


class Printed(Case):
    def test_totals_alone_are_whole_samples(self):
        path = fixture("faults/reading/jfr-totals-only.txt")
        self.assertEqual(self.rows("--max-growth=500MB", path)[0]["committed_delta"], 90 * MB)
        self.assertRegex(self.first_line(path), "cannot tell: with only NMT's Total")

    def test_peaks_alone_name_the_events_to_print(self):
        self.refused(r"\A(?!.*jcmd).*peaks; print jdk.NativeMemoryUsage", fixture("faults/reading/jfr-peaks-only.txt"))

    def test_resident_sizes_alone_are_samples_without_nmt(self):
        events = select(json.loads(text("other-sources/binary-jdk21.json"))["recording"]["events"], type="jdk.ResidentSetSize")
        path = save(json.dumps({"recording": {"events": events}}, indent=2))
        self.assertEqual(one(self.rows(path), level="resident")["committed_after"], events[-1]["values"]["size"])
        self.assertIn("has no NMT events", self.output(path))
