"""Excerpts and mangled pastes."""
import functools
import json
import random
import re

from support import KB, MB, Case, fixture, fixtures, incident, one, pair, parse_rows, run, save, select, summary, text


def paste(name, folder="paste"):
    return [fixture(each) for each in reversed(fixtures(f"faults/{folder}/{name}."))]


def sizes(rows, column="committed_after"):
    return {row["category"]: row[column] and row[column] // KB for row in rows if row["level"] in ("total", "category")}


class Joined(Case):
    def test_small_ones(self):
        for name in ("one-line", "escaped-newlines"):
            self.assertEqual(sizes(self.rows(*paste(name))), {"Total": 501760, "Java Heap": 409600, "Internal": 71680, "Code": 20480})
        self.assertEqual(self.rows(*paste("line-breaks"))[0]["committed_delta"], 4000 * KB)
        self.refused("HTML tags; save the page as text", *paste("figures-in-spans"))

    def test_a_whole_report_on_one_line(self):
        joins = [lambda report: report.replace("\n", " "), lambda report: report.replace("\n", ""), lambda report: report.replace("\n", "<br>"),
                 lambda report: json.dumps({"level": "info", "msg": report}), lambda report: json.dumps(report.replace("\n", "\r\n")).encode("utf-16")]
        for name in fixtures("captured/*/after.detail.txt") + fixtures("captured/*/jvm.detail"):
            clean = self.output("-f", "csv", fixture(name)).splitlines()
            for number, join in enumerate(joins):
                with self.subTest(name, join=number):
                    self.assertEqual(self.output("-f", "csv", save(join(text(name)))).splitlines(), clean)

    def test_a_capture_in_a_json_string(self):
        files = incident("tomcat-jdk17-loader")
        self.assertEqual(self.rows(*(save(json.dumps({"msg": path.read_text()})) for path in files)), self.rows(*files))

    def test_a_log_of_json_lines_has_its_times(self):
        for record in (lambda when, report: {"time": when, "msg": report}, lambda when, report: {"msg": report, "time": when}):
            lines = [json.dumps(record(f"2026-03-02T0{hour}:00:00Z", summary({"Other": 9000 * hour, "GC": 5, "Code": 5}))) for hour in range(1, 8)]
            self.assertEqual(one(self.rows(save("\n".join(lines))), level="category", category="Other")["bytes_per_hour"], 9000 * KB)


class Excerpts(Case):
    def test_categories_and_sites_with_no_total(self):
        rows = self.rows(*paste("no-total"), warning=r"\A.*read as an excerpt.*\n\Z")
        self.assertEqual(sizes(rows, "committed_delta"), {"Total": None, "Other": 61440, "Module": 0})
        self.assertEqual(one(rows, site="Unsafe_AllocateMemory0")["committed_delta"], 61440 * KB)
        self.output("--max-growth=1GB", *paste("no-total"), code=2, warning="cannot be judged")

    def test_sites_alone(self):
        sites = text("captured/jdk21/after.detail.txt").split("Details:")[1][:3000].rsplit("\n\n", 1)[0]
        self.assertEqual(select(self.rows(save(sites), warning="excerpt"), level="site")[0]["committed_after"], 52 * MB)

    def test_a_grep_loop_is_a_series(self):
        self.assertEqual(one(self.rows(*paste("grep-loop"), warning=r"\A.*excerpt.*\n\Z"), category="Object Monitors")["trend"], "growing")

    def test_prose_is_no_report(self):
        for prose in ("The Thread category keeps growing.", "We saw Thread (reserved=100KB, committed=50KB) in the output.", "- my app (reserved=1KB, committed=1KB)"):
            self.refused("no report", save(prose + "\n"))

    def test_a_quote_above_a_whole_report_is_left_out(self):
        report = text("captured/jdk21/after.summary.txt")
        self.assertEqual(self.rows(save("- Other (reserved=9KB +1KB, committed=9KB +1KB)\n(malloc=9KB #1)\n" + report)), self.rows(save(report)))
        self.output("--max-growth=1GB", save(report[report.index("-  "):] + report * 2), code=2, warning=":1: warning: .*lost its Total")

    def test_headers_alone_are_a_whole_summary(self):
        self.assertEqual(self.rows("--max-growth=200MB", *paste("headers-only"))[0]["committed_delta"], 100000 * KB)
        filtered = [save("".join(re.findall(r"(?m)^(?:Total|-).*\n", path.read_text()))) for path in pair("jdk21", "summary")]
        self.assertEqual(sizes(self.rows(*filtered)), sizes(self.rows(*pair("jdk21", "summary"))))

    def test_where_all_are_cut_none_is_dropped(self):
        self.assertEqual(self.rows(*paste("all-cut"), warning="cut short")[0]["committed_delta"], (80000 - 34096) * KB)


class Mixed(Case):
    def test_categories_beyond_total(self):
        for name in ("exceeds-total", "quoted-in-pieces", "spliced"):
            self.assertRegex(self.output("--max-committed=1TB", *paste(name), code=2, warning="more than Total"), r"\A# cannot tell")
        self.assertEqual(sizes(self.rows(*paste("exceeds-total"), warning="more than Total"))["Java Heap"], 409600)

    def test_a_stray_site_changes_nothing(self):
        rows = self.rows(*paste("stray-diff-site"), warning="it has a delta")
        self.assertEqual((rows[0]["status"], rows[0]["committed_after"], select(rows, level="site")), (None, 1331200 * KB, []))
        rows = self.rows(*paste("foreign-sites"), warning="another width")
        self.assertEqual([row["committed_delta"] // KB for row in select(rows, level="site")], [500, 400])

    def test_an_ignored_line_takes_nothing_else_with_it(self):
        self.assertEqual(sizes(self.rows(*paste("repeated-category"), warning=r"\A.*repeats.*\n\Z")), {"Total": 76536, "Java Heap": 65536, "GC": 6000, "Symbol": 3000, "Class": 2000})
        below = save(text("captured/jdk21/after.summary.txt") + "- Other (reserved=9KB +1KB, committed=9KB +1KB)\n(malloc=9KB +1KB #1)\n")
        self.assertEqual(self.rows(below, warning="repeats"), self.rows(pair("jdk21", "summary")[1]))

    def test_sites(self):
        self.assertEqual(one(self.rows(*paste("untyped-site"), warning="only some of its call sites"), level="site")["committed_after"], 153600 * KB)
        self.assertEqual(select(self.rows(*paste("duplicated-site"), warning="repeats"), level="site")[0]["committed_delta"], 49152 * KB)
        self.assertEqual(one(self.rows(*paste("lost-category"), warning="name Metaspace"), level="category", category="Metaspace")["status"], "unknown")

    def test_a_name_may_have_a_dash_or_an_underscore(self):
        self.assertEqual(list(sizes(self.rows(save(summary({"Foo-Cache": 9, "Bar_Cache": 5}))))), ["Total", "Foo-Cache", "Bar_Cache"])

    def test_warnings_come_in_line_order(self):
        whole = summary({"GC": 5000, "Code": 5000})
        damaged = whole + whole.replace("- Code", "...") + whole.replace("committed=10000KB", "comm", 1) + whole.replace("(malloc=5", "(malloc=x", 1) + whole[:60]
        lines = [int(line) for line in re.findall(r"txt:(\d+): warning", run(save(damaged)).stderr)]
        self.assertGreaterEqual(len(lines), 4)
        self.assertEqual(lines, sorted(lines))

    def test_no_large_figure_moves_in_silence(self):
        """Drops, repeats and swaps stretches of lines, and splices two reports of one process."""
        quiet = 0
        for seed in range(600):
            chance = random.Random(seed)
            other, path = pair(chance.choice(["jdk8u144", "jdk11", "jdk17", "jdk21", "jdk25"]), chance.choice(["summary", "detail"]))
            lines = path.read_text().splitlines(keepends=True)
            sites = lines.index("Details:\n") if "Details:\n" in lines else 0
            start = chance.choice([0, sites])
            a, b, c = sorted(start + chance.randrange(130) for _ in range(3))
            spliced = other.read_text().splitlines(keepends=True)
            changed = chance.choice([lines[:a] + lines[b:], lines[:b] + lines[a:], lines[:a] + lines[b:c] + lines[a:b] + lines[c:], lines[:a] + spliced[a + chance.randrange(9):]])
            result = run("-f", "csv", save("".join(changed)))
            if result.stderr:
                continue
            quiet += 1
            with self.subTest(seed=seed):
                rows, clean = parse_rows(result.stdout), self.clean(path)
                self.assertTrue(any(self.agree(rows, each) for each in (clean, self.clean(other))))
        self.assertGreater(quiet, 50)

    @functools.lru_cache(maxsize=None)
    def clean(self, path):
        return self.rows(path)

    @staticmethod
    def agree(rows, clean):
        found, expected = sizes(rows), sizes(clean)
        large = [[(row["committed_after"], row["count_after"]) for row in select(each, level="site") if row["committed_after"] > MB] for each in (rows, clean)]
        listed, expected_listed = (sum(row["committed_after"] for row in select(each, level="site") if row["category"] != "Arena Chunk") for each in (rows, clean))
        return (all(abs((found.get(name) or 0) - (expected.get(name) or 0)) <= KB for name in {*found, *expected})
                and all(large[0].count(figures) <= max(large[1].count(figures), 1) for figures in large[0])
                and listed <= expected_listed + MB)


class Labels(Case):
    def test_plumbing_is_skipped_on_every_system(self):
        for name, labels in {
            "mangled": ["VirtualSpaceNode::VirtualSpaceNode", "CodeHeap::reserve"],
            "strdup": ["ClassLoaderData::ClassLoaderData", "AsmRemarkCollection::insert"],
            "jdk8-no-tail-call": ["JNIHandleBlock::allocate_block", "OopMapCache::OopMapCache", "Unsafe_AllocateMemory", "JvmtiEnvBase::allocate"],
            "macos-aix": ["JNIHandleBlock::allocate_block", "JvmtiAgent::JvmtiAgent", "CompilerOracle::parse", "stringStream::grow", "_pthread_start", "JavaMain", "Baz::run"],
            "windows-full-pdb": ["Unsafe_AllocateMemory0", "JvmtiTagMap::set_tag", "make_table", "`dynamic initializer for '_table''",
                                 "ConcurrentHashTable::internal_insert_get", "G1Foo::bar"],
            "windows-public-pdb": ["JNIHandleBlock::allocate_block", "OopMapCache::OopMapCache", "JvmtiTagMap::set_tag", "Foo::bar", "Foo::handler",
                                   "JavaThread::`scalar deleting destructor'", "G1Foo::do_oop"],
        }.items():
            self.assertEqual([row["site"] for row in select(self.rows(*paste(name, "labels")), level="site")][:len(labels)], labels)

    def test_the_class_space_is_not_blamed_on_the_archive(self):
        self.assertNotIn("Shared", json.dumps(self.findings(*incident("tomcat-jdk17-loader"))))
