"""Inputs that a short cut can get wrong. tests/compare-shortcuts compares many more with the grammar."""
import json

from support import KB, Case, one, parse_rows, run, save, summary, text


class Shortcuts(Case):
    def test_a_guess_does_not_outlive_a_line_of_many_sites(self):
        def site(number, size=100):
            return f"[0x00007f00000000{number:02x}] f{number}()+0x1\n(malloc={size}KB type=Other #1)\n"

        start = summary({"Other": 900}) + "Virtual memory map:\nDetails:\n"
        # Site 1 makes site 2 the guess. A new site then follows on the same line, and site 2 only after it.
        joined = site(1).replace("\n", "\\n") + "".join(f"[0x00007f00000000{n:02x}] f{n}()+0x1\\n" for n in range(5, 9)) + "(malloc=90KB type=Other #1)\n"
        log = (start + site(1) + site(2) + site(3)) * 4 + start + joined + site(2, 500)
        rows = parse_rows(run("-f", "csv", "--all", "-", stdin=log.encode()).stdout)
        self.assertEqual([one(rows, site=name)["committed_after"] for name in ("f2", "f5")], [500 * KB, 90 * KB])

    def test_an_application_line_with_an_address_hides_no_date(self):
        for clock in ("09:{:02}:00", "09:{:02}:00.250"):
            log = "".join(f"2026-03-02 {clock.format(minute)}\n{summary({'Other': 900})}2026-03-02 {clock.format(minute + 1)} [0x00007f45b1784000] ok\n"
                          for minute in range(0, 60, 10))
            inputs = json.loads(self.output("-f", "json", save(log)))["inputs"]
            self.assertEqual([each["time"] for each in inputs], [f"2026-03-02T09:{minute}0:00" for minute in range(6)])

    def test_a_report_with_no_prefix_has_its_time_below_one_with_a_prefix(self):
        first = "".join(f"2026-03-02T09:00:00Z {line}\n" for line in summary({"Other": 900}).splitlines())
        inputs = json.loads(self.output("-f", "json", save(first + summary({"Other": 900}, when="2026-03-02T09:10:00Z"))))["inputs"]
        self.assertEqual([each["time"] for each in inputs], ["2026-03-02T09:00:00Z", "2026-03-02T09:10:00Z"])

    def test_a_line_that_is_joined_to_a_skipped_one_is_read(self):
        report = text("captured/jdk21/after.detail.txt")
        above, below = report.split("Details:")
        self.assertEqual(self.rows(save(f"{above.rstrip()} Details:{below}")), self.rows(save(report)))

    def test_a_line_that_is_joined_to_a_histogram_row_is_read(self):
        histogram = "num #instances #bytes class name\n1: 10 320 a.B (reserved=5KB, committed=5KB)\nTotal 10 320\n"
        plain, with_tab = (run("-f", "json", "-", stdin=(summary({"Other": 900}) + histogram).replace("\n", end).encode()) for end in ("\n", "\t\n"))
        self.assertEqual((plain.stdout, plain.stderr), (with_tab.stdout, with_tab.stderr))
        self.assertIn("-:5: warning", plain.stderr)
