"""The fast paths give what the grammar gives. A tab after each line keeps them from taking it."""
import random
import re

from support import JDKS, Case, run, text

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
