"""The source has the shape that the manual gives it, and the check of that can fail."""
import shutil
import subprocess
import sys

from support import ROOT, Case, save


class Structure(Case):
    def faults(self, path="base/amount.h", addition=""):
        source = shutil.copytree(ROOT / "src", save("").parent / "src")
        with (source / path).open("a") as file:
            file.write(addition)
        result = subprocess.run([sys.executable, ROOT / "tests/structure", source], capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, int(result.stderr != ""))
        return result.stderr

    def test_the_source_passes(self):
        self.assertEqual(self.faults(), "")

    def test_each_fault_is_found(self):
        self.assertIn("against the order", self.faults("plan/runs.c", '#include "diff/node.h"\n'))
        self.assertIn("against the order", self.faults("cli/main.c", '#include "view/view.h"\n'))
        self.assertIn("include one another", self.faults("base/arena.c", '#include "base/array.h"\n'))
        self.assertIn("base/ holds", self.faults(addition="\n" * 20000))
