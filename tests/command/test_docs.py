"""The manual, the man page and the completions say what the program does."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from support import PROGRAM, ROOT, Case

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SESSION = re.compile(r"(?ms)^```console\n(.*?)^```$")


def replay(session):
    """Runs a block's commands in one shell, and returns each with what it printed."""
    commands = re.findall(r"(?m)^\$ (.*)$", session)
    script = "".join(f"cat <<'END'\n$ {command}\nEND\n{command}\n" for command in commands)
    environment = {**os.environ, "LC_ALL": "C", "PATH": f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(["sh", "-c", script], cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False).stdout.decode()


class Manual(Case):
    def test_the_output_shown_is_what_the_program_prints(self):
        for page in PAGES:
            if os.environ.get("UPDATE_DOCS"):
                page.write_text(SESSION.sub(lambda match: f"```console\n{replay(match[1])}```", page.read_text("utf-8")), "utf-8")
            for session in SESSION.findall(page.read_text("utf-8")):
                with self.subTest(page=page.name, session=session[:80]):
                    for tool in ("jq", "xzcat", "unxz"):
                        if f" {tool} " in session and not shutil.which(tool):
                            self.skipTest(f"needs {tool}")
                    self.assertEqual(replay(session), session)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
                self.assertTrue((page.parent / target).exists(), (page, target))
                if anchor:
                    self.assertRegex((page.parent / target).read_text("utf-8"), rf"(?im)^#+ {anchor.replace('-', ' ')}$")

    def test_the_grammar_lists_every_section(self):
        files = {path.name for path in ROOT.glob("src/parse/*/*.c") if re.search(r"(?m)^const Section ", path.read_text())}
        self.assertEqual(set(re.findall(r"`(\w+\.c)`", (ROOT / "docs/grammar.md").read_text())), files | {"jfr_binary.c"})


class Options(Case):
    """--help is made from the option table, so it stands for it here."""

    def setUp(self):
        self.options = re.findall(r"(?m)^  (?:-(\w),|   ) --([\w-]+)(?:\[?=([^\s]+))?", self.output("--help"))
        self.assertGreater(len(self.options), 20)

    def check(self, path, name_pattern, letter_form, separator=" "):
        content = re.sub(r"(?s)\.Sh (SYNOPSIS|CAPTURE).*?(?=\.Sh)", "", (ROOT / path).read_text())
        self.assertEqual(set(re.findall(name_pattern, content)), {name for _, name, _ in self.options})
        for letter, name, value in self.options:
            if letter and letter_form:
                self.assertIn(letter_form.format(letter, name), content)
            if "|" in value and "TIME" not in value:
                self.assertIn(value.replace("|", separator), content)

    def test_man_page(self):
        self.check("docs/nmtdiff.1", r"Fl \\-([\w-]+)", r"Fl {} , Fl \-{}", "|")

    def test_the_capture_script(self):
        usage = subprocess.run(["sh", ROOT / "src/capture/nmt-capture", "--help"], capture_output=True, text=True, check=True).stdout
        section = (ROOT / "docs/nmtdiff.1").read_text().split(".Sh CAPTURE")[1].split(".Sh")[0]
        self.assertEqual(re.findall(r"(?m)^  --(\w+)", usage), re.findall(r"Fl \\-(\w+)", section) + ["help"])

    def test_bash(self):
        self.check("src/install/nmtdiff.bash", r"--(\w[\w-]*)", None)

    def test_zsh(self):
        self.check("src/install/nmtdiff.zsh", r"--(\w[\w-]*)", "{{-{}")

    def test_fish(self):
        self.check("src/install/nmtdiff.fish", r"-l ([\w-]+)", "-s {} -l {}")
