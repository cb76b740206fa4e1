"""Binary flight recordings."""
import datetime
import json
import random

from support import MB, Case, fixture, one, run, save, select, text

# Other's first and last size in bytes, and the number of samples, from jfr print.
TRUTHS = {"jdk21": (559104, 31492096, 25), "jdk25-default": (2131968, 25200640, 12), "jdk25-chunks": (821248, 15763456, 24),
          "jdk21-killed": (1083392, 29919232, 23)}


def recording(name):
    return fixture(f"other-sources/binary-{name}.jfr").read_bytes()


def chunks(content):
    while content:
        size = int.from_bytes(content[8:16], "big")
        yield content[:size]
        content = content[size:]


class Binary(Case):
    def samples(self, *arguments, **options):
        rows = json.loads(self.output("-a", "-f", "json", *arguments, **options))["rows"]
        return {(row["level"], row["category"], row["part"]): row["samples"] for row in rows if row["part"] != "memory_limit"}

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
        self.assertEqual(self.samples(*(save(chunk, f"{index}.jfr") for index, chunk in enumerate(chunks(content))), warning="1.jfr: warning: no report"), whole)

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
        self.refused(r"\A(?!.*jfr print).*JDK 20", save(recording("jdk17")))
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
        for _ in range(150):
            content = bytearray(recording("jdk21"))
            for _ in range(chance.randrange(1, 4)):
                content[chance.randrange(4, len(content))] = chance.choice([0, 0xff, chance.randrange(256)])
            statuses.add(run(save(bytes(content))).returncode)
        self.assertEqual(statuses, {0, 2})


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
