"""The fast paths give what the grammar gives. A tab after each line keeps them from taking it."""
import random
import re

from support import JDKS, KB, Case, one, parse_rows, run, summary, text

INSERTS = [" ", "  ", "\t", "\0", "\u00a0", "\r", "+", "+0x", "[", "[0x", "\\u003c", " in x.so", "9" * 18, "#", ",", " +4KB", ")", "=", "F", "g"]
SITE_LINE = re.compile(r"\[0x\w+\]| *\(malloc=")


def damaged(line, chance):
    cut = chance.randrange(len(line) - len(line.lstrip()), len(line) + 1)
    return chance.choice([
        [], [line, line], [line[:cut]], [line + line], [line[:cut] + line[cut + 1:]],
        *[[line[:cut] + chance.choice(INSERTS) + line[cut:]]] * 4])


class Shortcuts(Case):
    def test_a_damaged_log_reads_the_same_without_them(self):
        chance = random.Random(3)
        for jdk in JDKS:
            report = text(f"captured/{jdk}/after.detail.txt").splitlines()
            for prefix in ("", "app-1 | "):
                # Frames are guessed from the fourth report on.
                lines = [piece for line in report * 6
                         for piece in (damaged(line, chance) if chance.random() < 0.02 and SITE_LINE.match(line) else [line])]
                fast, slow = (run("-f", "csv", "--all", "--samples", "-", stdin="".join(f"{prefix}{line}{end}" for line in lines).encode())
                              for end in ("\n", "\t\n"))
                with self.subTest(jdk, prefix=prefix):
                    self.assertEqual((fast.returncode, fast.stderr), (slow.returncode, slow.stderr))
                    self.assertEqual(fast.stdout.splitlines(), slow.stdout.splitlines())
                    self.assertIn(",site,", fast.stdout)

    def test_a_guess_does_not_outlive_a_line_of_many_sites(self):
        def site(number, size=100):
            return f"[0x00007f00000000{number:02x}] f{number}()+0x1\n(malloc={size}KB type=Other #1)\n"

        start = summary({"Other": 900}) + "Virtual memory map:\nDetails:\n"
        # Site 1 makes site 2 the guess. A new site then follows on the same line, and site 2 only after it.
        joined = site(1).replace("\n", "\\n") + "".join(f"[0x00007f00000000{n:02x}] f{n}()+0x1\\n" for n in range(5, 9)) + "(malloc=90KB type=Other #1)\n"
        log = (start + site(1) + site(2) + site(3)) * 4 + start + joined + site(2, 500)
        rows = parse_rows(run("-f", "csv", "--all", "-", stdin=log.encode()).stdout)
        self.assertEqual([one(rows, site=name)["committed_after"] for name in ("f2", "f5")], [500 * KB, 90 * KB])
