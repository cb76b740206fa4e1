"""When native memory outside NMT is a suspect. The captures are made, with sizes in MB."""
import re

from support import KB, MB, Case, as_summaries, captured, save, split_log, summary, text, without_c_heap


def capture(pages, in_use=None, retained=1, tracked=None, heap=64, when=None):
    """pages and in_use are what lies outside NMT. With no tracked sizes, NMT is off."""
    malloc = sum((tracked or {}).values())
    report = summary({name: size * KB for name, size in tracked.items()}, pid=7, when=when) if tracked else f"{when or ''}\n7:\nNative memory tracking is not enabled\n"
    start = 0x100000000
    return (report + f"garbage-first heap   total {heap * KB}K, used 1K [0x{start:x}, 0x{start + heap * MB:x})\n"
            + (f"C-Heap outstanding allocations: {(in_use + malloc) * KB}K, retained: {retained * KB}K\n" if in_use else "")
            + f"{start:x}-{start + heap * MB:x} rw-p 0 00:00 0\nRss: {32 * KB} kB\n"
            f"7f0000000000-7f0100000000 rw-p 0 00:00 0\nRss: {(pages + malloc) * KB} kB\n7ffc00000000-7ffc00021000 rw-p 0 00:00 0 [stack]\nRss: 8 kB\n")


def series(make):
    return save("".join(capture(**make(index), when=1772442000 + 150 * index) for index in range(24)))


class Leaks(Case):
    def test_an_early_fall_in_nmt_hides_no_steady_leak(self):
        file = series(lambda index: dict(pages=20 + 3 * index, tracked={"Other": 5 + 100 * (index < 2)}))
        self.output("--fail-on-leak", file, code=1, warning="untracked resident memory is growing")

    def test_blocks_that_glibc_gave_back_hide_no_leak(self):
        before, after = capture(20, 10, tracked={"Other": 105}), capture(80, 70, tracked={"Other": 5})
        self.assertEqual([(each["kind"], each["bytes"]) for each in self.suspects(save(before + after))], [("native_library", 60 * MB)])

    def test_what_glibc_kept_of_nmts_is_no_growth(self):
        before, after = capture(20, 10, tracked={"Other": 65}), capture(80, 10, retained=61, tracked={"Other": 5})
        self.assertEqual([(each["kind"], each["suspect"], each["bytes"]) for each in self.findings(save(before + after))], [("freed", False, 60 * MB)])
        self.assertRegex(self.first_line(save(without_c_heap(before + after))), r"\A# cannot tell: untracked memory \+60.0 MB")

    def test_a_step_in_malloc_hides_no_leak_beside_it(self):
        file = series(lambda index: dict(pages=20 + 5 * index + 60 * (index > 1), in_use=10 + 60 * (index > 1), tracked={"Other": 5}))
        self.assertEqual(self.suspects("--fail-on-leak", file, code=1, warning="is growing")[0]["kind"], "untracked")

    def test_no_more_is_called_freed_than_glibc_retains(self):
        for retained, kind in ((110, "untracked"), (290, "freed")):
            file = save(capture(20, 10, tracked={"Other": 5}) + capture(320, 10, retained, tracked={"Other": 5}))
            self.assertEqual(self.suspects(file)[0]["kind"], kind)


class Estimates(Case):
    def test_a_given_limit_does_not_pass_them(self):
        file = series(lambda index: dict(pages=20 + index * 3 // 4))
        self.output("--fail-on-leak", file)
        self.output("--fail-on-leak=10MB/h", file, code=2, warning="is growing")

    def test_beside_a_large_heap_there_is_no_all_clear(self):
        output = self.output(series(lambda index: dict(pages=20 + 4 * index, heap=8192)))
        self.assertRegex(output, r"\A# cannot tell: native memory \+92.0 MB.*GC tables")
        self.assertNotIn("Harmless", output)

    def test_a_first_listing_of_another_kind(self):
        first, *others = split_log(text("soak/leaking/heap-jdk17.log"))
        self.assertEqual(self.suspects(save(as_summaries(first) + "".join(others))), [])


class Samples(Case):
    def test_several_thread_dumps_are_one_sample(self):
        def with_two_dumps(content):
            return content + re.search(r"(?ms)^\d+:\n[^\n]*\nFull thread dump.*?^JNI global.*?\n", content)[0]
        files = captured("no-nmt/threads-jdk8")
        self.assertEqual(self.findings(*(save(with_two_dumps(path.read_text())) for path in files), warning="a second thread dump|\\A\\Z"), self.findings(*files))

    def test_sections_before_the_first_report(self):
        whole = capture(20, tracked={"Other": 5})
        report, listing = whole.split("garbage")
        self.refused("name each report before its own sections", *(save(each) for each in ("garbage" + listing, report) * 2))


class Advice(Case):
    def test_no_heap_smaller_than_its_live_objects(self):
        (limit,) = (each for each in self.findings("--memory-limit=128MB", captured("no-nmt/heap-leak-jdk21")[1]) if each["kind"] == "limit")
        self.assertIn("raise the limit", limit["next"])
        self.assertNotIn("-Xmx", limit["next"])

    def test_no_class_is_ruled_out_by_one_histogram(self):
        self.assertNotIn("no class", self.first_line(captured("libraries/rocksdb-iterators-jdk17")[1]))
