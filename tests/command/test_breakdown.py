"""Where the memory is, from a detail report, a summary, a resident total or none of them."""
import json
import re

from support import FIXTURES, MB, ROOT, Case, as_summaries, captured, fixture, fixtures, incident, one, printed_categories, run, save, select, text

PARTS = {"java_heap", "class_metadata", "code", "thread_stacks", "gc", "direct", "jvm_other", "native", "shared", "files", "gap"}
OPENSEARCH = fixture("faults/limits/opensearch-jdk21.summary.txt")


class Breakdown(Case):
    def parts(self, *arguments, key="bytes", **options):
        return {each["part"]: each[key] for each in json.loads(self.output("-f", "json", "-n0", *arguments, **options))["breakdown"]}

    def test_it_adds_up_for_every_fixture(self):
        checked = 0
        for name in fixtures("**/*."):
            result = run("-f", "json", "-n0", fixture(name)) if not (FIXTURES / name).is_dir() else None
            if result is None or result.returncode != 0:
                continue
            with self.subTest(name):
                answer = json.loads(result.stdout)
                resident = [row for row in select(answer["rows"], level="resident", part="total") if row["committed_after"] is not None]
                total = (resident or select(answer["rows"], level="total"))[0]
                self.assertLessEqual({each["part"] for each in answer["breakdown"]}, PARTS)
                if total["committed_after"] is None and name.endswith(".jfr"):
                    continue  # Before JDK 21, a recording states some parts and no total.
                self.assertEqual(sum(each["bytes"] for each in answer["breakdown"]), total["committed_after"] or 0)
                self.assertTrue(all(each["bytes"] >= 0 or each["part"] in ("native", "gap", "jvm_other") for each in answer["breakdown"]))
                changes = [each["change"] for each in answer["breakdown"]]
                if changes and None not in changes:
                    self.assertEqual(sum(changes), total["committed_delta"])
                checked += 1
        self.assertGreater(checked, 400)

    def test_a_summary_and_a_resident_total(self):
        printed = {name: size for name, (size, _) in printed_categories(OPENSEARCH.read_text()).items()}
        parts = self.parts("--rss=1000MB", OPENSEARCH)
        self.assertEqual((parts["java_heap"], parts["direct"], parts["gap"]), (printed["Java Heap"], printed["Other"], 1000 * MB - printed["Total"]))
        self.assertEqual(parts["class_metadata"], printed["Class"] + printed["Metaspace"] + printed["Shared class space"])
        self.assertEqual(self.parts("--rss=100MB", OPENSEARCH)["gap"], 100 * MB - printed["Total"])
        self.assertEqual(self.parts(OPENSEARCH).keys() ^ parts.keys(), {"gap"})
        self.assertEqual(set(self.parts(OPENSEARCH, key="change").values()), {None})

    def test_a_summary_gives_nearly_what_the_exact_join_does(self):
        pairs = [files for name in fixtures("incidents/") + fixtures("libraries/*jdk") for files in [captured(name)]
                 if len(files) == 2 and "Virtual memory map" in files[0].read_text()]
        errors = {"java_heap": 0, "native": 0, "files": 0}
        for files in pairs:
            exact, split = (self.parts(*each, key="change") for each in (files, [save(as_summaries(path.read_text())) for path in files]))
            errors = {part: max(error, abs(exact[part] - split[part])) for part, error in errors.items()}
        self.assertLess(max(errors.values()), 8 * MB)
        self.assertIn(f"On {len(pairs)} real pairs, the changes were within {errors['java_heap'] / MB:.1f} MB of the exact ones for the heap, "
                      f"{errors['files'] / MB:.1f} MB for files and {errors['native'] / MB:.1f} MB for `untracked`", " ".join((ROOT / "docs/guide.md").read_text().split()))

    def test_only_what_rests_on_the_same_evidence_is_compared(self):
        before, after = incident("tomcat-jdk17-inflater")
        files = before, save(as_summaries(after.read_text()))
        self.assertEqual({part for part, change in self.parts(*files, key="change").items() if change is not None}, {"java_heap", "shared", "files"})
        self.assertEqual(one(self.rows(*files), part="untracked")["status"], "unknown")

    def test_mappings_with_no_heap_give_only_a_total(self):
        capture = re.sub(r".*garbage-first heap.*\n", "", as_summaries(text("libraries/zstd-streams-jdk21/after.txt")))
        capture = re.sub(r"(?ms)^[0-9a-f]{8,9}-[0-9a-f]+ [-r].*?(?=^[0-9a-f]{12}-)", "", capture, count=1)
        self.assertEqual([row["part"] for row in select(self.rows(save(capture)), level="resident")], ["total"])

    def test_brief_fits_a_screen(self):
        for arguments in (["--rss=1000MB", "--memory-limit=1GB", OPENSEARCH], ["--memory-limit=256MB", incident("tomcat-jdk25-none")[1]],
                          ["--memory-limit=128MB", captured("no-nmt/zstd-streams-jdk25")[1]]):
            brief = self.output("--brief", *arguments)
            self.assertTrue(self.output("-n1", *arguments).startswith(brief + "#\n#  change"))
            self.assertLessEqual(len(brief.splitlines()), 24)
            sizes = [int(size) for size in re.findall(r"(?m)^#   \D+ (\d+) MB +\d+%", brief)]
            self.assertTrue(len(sizes) > 3 and sizes == sorted(sizes, reverse=True), brief)
        self.refused("neither --quiet nor", "-b", "-q", OPENSEARCH)
        self.refused("neither --quiet nor", "-b", "-fcsv", OPENSEARCH)

    def test_the_page_draws_it(self):
        widths = re.findall(r'<rect class="(\w+)" x="\d+" width="(\d+)"', self.output("-f", "html", "--rss=1000MB", OPENSEARCH))
        self.assertEqual((widths[0], sum(int(width) for _, width in widths)), (("java_heap", "512"), 1000))
        self.assertIn('class="area native"', self.output("-f", "html", *captured("no-nmt/zstd-contexts-series-jdk17")))
