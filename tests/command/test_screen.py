"""Default text fits 48 lines, and the answer stays on the screen."""
import json

from support import MB, Case, captured, fixture, fixtures, incident, pair, parse_rows, save, select, summary, truths


def rows_of(output):
    return [line.split() for line in output.splitlines() if not line.startswith("#")]


def real_inputs():
    for truth in truths("applications"):
        yield captured(f"applications/{truth['case']}")
    yield [fixture(f"containers/thread-leak/{name}.txt") for name in ("before", "after", "dmesg")]
    yield [fixture("soak/long/spark-jdk21.captures.log")]
    yield [*map(fixture, fixtures("runs/jdk17")), "--vs", *map(fixture, fixtures("runs/jdk25"))]
    yield pair("jdk25")
    yield pair("jdk25")[1:]


class Screen(Case):
    def test_real_inputs_fit_and_keep_the_rows_that_scripts_read(self):
        for operands in real_inputs():
            with self.subTest(operands[0]):
                output = self.output(*operands)
                lines = output.splitlines()
                self.assertLessEqual(len(lines), 48)
                self.assertEqual(lines[-1] == lines[0], len(lines) > 25)
                self.assertEqual([line for line in lines if line.startswith("#") and len(line) > 100 and line != lines[0]], [])
                rows = rows_of(output)
                self.assertLessEqual(sum(row[5] == "site" for row in rows), 10)
                changed = [row for row in select(parse_rows(self.output("-f", "csv", *operands)), level="category") if row["committed_delta"]]
                self.assertLessEqual({row["category"].replace(" ", "_") for row in changed}, {row[6] for row in rows if row[5] == "category"})

    def test_the_holder_and_the_owner_are_rows(self):
        names = {row[7] for row in rows_of(self.output(*incident("tomcat-jdk17-inflater"))) if row[5] == "java"}
        self.assertLessEqual({"java.util.zip.Inflater", "com.acme.shop.Shop$Session"}, names)

    def test_a_site_needs_a_hundredth_of_the_largest_change(self):
        rows = rows_of(self.output(*pair("jdk21")))
        sites = [abs(int(row[0])) for row in rows if row[5] == "site"]
        self.assertTrue(sites and min(sites) >= max(abs(int(row[0])) for row in rows) // 100, sites)
        self.assertGreater(sum(row[5] == "site" for row in rows_of(self.output("-q", *pair("jdk21")))), 50)

    def test_the_breakdown_says_what_it_measures(self):
        self.assertIn("\n# committed memory ", self.output(*pair("jdk21")))
        self.assertRegex(self.output(*captured("libraries/zstd-contexts-jdk8")), r"(?s)\n# resident memory .*GC tables [^\n]*at least")

    def test_wrapping_splits_no_command_and_no_character(self):
        advice = json.loads(self.output("-f", "json", *incident("tomcat-jdk25-freed")))["findings"][0]["next"]
        lines = self.output(*incident("tomcat-jdk25-freed")).splitlines()
        commands = advice.split("`")[1::2]
        self.assertTrue(commands and all(any(command in line for line in lines) for command in commands))
        path = save(summary({"GC": MB}), "订单" * 40 + ".txt")
        self.assertIn(path.name, self.output(path).replace("\n#   ", ""))

    def test_a_command_stays_whole_even_if_it_is_longer_than_a_line(self):
        command = "`" + "ab " * 40 + "c`"
        self.assertIn(command, self.output(save(summary({"GC": MB}), command)))
