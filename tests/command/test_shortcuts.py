"""Inputs that a short cut can get wrong. tests/compare-shortcuts compares many more with the grammar."""
from support import KB, Case, one, parse_rows, run, summary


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
