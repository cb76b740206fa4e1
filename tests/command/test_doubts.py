"""What the input cannot tell is said so, and is neither a suspect nor harmless."""
import re

from support import Case, captured, fixture, one, save, select, summary


def totals(resident, heap, most=1024):
    """The lines of VM.info on a JVM with NMT off. Sizes are in MB."""
    return save(f"Resident Set Size: {resident * 1024}K\n garbage-first heap   total {heap * 1024}K, used 9K [0x40000000, 0x{0x40000000 + (most << 20):x})\n")


def heap_log(sizes, most):
    return save("".join(summary({"Java Heap": size}, pid=7).replace(f"reserved={size}KB", f"reserved={most}KB").replace(f"(malloc={size}KB #1)", f"(mmap: reserved={most}KB, committed={size}KB)")
                        for size in sizes))


class ResidentTotals(Case):
    def test_a_rise_within_the_untouched_heap_is_unclear(self):
        self.assertRegex(self.first_line(totals(190, 400), totals(340, 400)), r"\A# cannot tell: resident memory beyond the heap \+150.0 MB: .* committed heap that has become resident")

    def test_a_rise_beyond_it_is_a_suspect(self):
        self.assertRegex(self.suspects(totals(420, 400), totals(570, 400))[0]["text"], r"\Aresident memory beyond the heap \+150.0 MB")

    def test_a_heap_that_shrank_is_unclear(self):
        self.assertIn("cannot tell: resident memory beyond the heap +305.0 MB", self.first_line(totals(190, 400), totals(195, 100)))

    def test_with_no_heap_size_growth_is_unclear_until_it_stops(self):
        def log(sizes):
            return save("".join(f"VmRSS: {size * 1024} kB\n" for size in sizes))

        self.assertRegex(self.first_line(log([100, 300, 350, 380, 380, 380, 380, 380, 380])), r"\A# no sign of a leak.*rose by 250.0 MB in the first third.*native memory is unchecked")
        self.assertRegex(self.first_line("--fail-on-leak", log(range(100, 400, 30)), code=2, warning="is growing"), r"\A# cannot tell: resident memory \+270.0 MB and growing")


class Heap(Case):
    def test_a_heap_of_a_fixed_size_is_unchecked(self):
        fixed, roomy = heap_log([262144] * 8, 262144), heap_log([65536] * 8, 262144)
        self.assertRegex(self.output(fixed), r"(?s)\A# no sign of a leak outside the Java heap.*--heap PID")
        self.output("--fail-on-leak=Java_Heap=10MB", roomy)
        self.output("--fail-on-leak=Java_Heap=10MB", fixed, code=2, warning="the heap is not measured")
        self.output("--fail-on-leak", fixed)

    def test_a_heap_that_grows_is_not_called_harmless(self):
        output = self.output(heap_log(range(65536, 262144, 20480), 262144))
        self.assertIn("# cannot tell: the Java heap", output)
        self.assertNotIn("Harmless", output)

    def test_the_heap_alone_does_not_use_up_a_limit(self):
        before = captured("libraries/heap-touched-jdk21")[0].read_text()
        mapping = re.search(r"(?ms)^[0-9a-f]{8}-[0-9a-f]+ rw-p.*?^Rss: +(\d+) kB", before)
        log = "".join(f"{1772442000 + 600 * index}\n" + (before[:mapping.start(1)] + str(int(mapping[1]) + 9000 * index) + before[mapping.end(1):]).split("\n", 1)[1] for index in range(8))
        self.assertEqual(one(self.rows(save(log)), level="resident", part="total")["trend"], "growing")
        self.assertIsNone(one(self.findings("--memory-limit=300MB", save(log)), kind="limit")["hours_left"])


class Histograms(Case):
    def test_one_on_one_side_is_not_compared(self):
        before, after = captured("no-nmt/zstd-streams-jdk25")
        self.assertIn("only AFTER has a histogram", self.output(save(before.read_text().split(" num     #instances")[0]), after))

    def test_two_leaks_at_once_are_both_named(self):
        first = select(self.findings(*(fixture(f"servers/two-leaks/{side}.txt") for side in ("before", "after"))), suspect=True)[0]
        self.assertRegex(first["text"], r"probably held by \S+Thumbnail .*: 280 more direct buffers; also 210 more Deflaters, probably held by \S+UserSession")
