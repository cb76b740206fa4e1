"""Presses Tab in real shells. Usage: complete.py SHARE_FOLDER"""
import os
import pty
import re
import select
import sys

SHARE = sys.argv[1]
# Each shell, how it loads the completions, and a stand-in for nmtdiff that shows its arguments.
SHELLS = {
    "bash": (["--norc"], f"source {SHARE}/bash-completion/completions/nmtdiff; nmtdiff() {{ echo \"<$*>\"; }}"),
    "zsh": (["-f"], f"fpath+=({SHARE}/zsh/site-functions); autoload compinit; compinit -D -u; nmtdiff() {{ echo \"<$*>\"; }}"),
    "fish": (["--no-config"], f"source {SHARE}/fish/vendor_completions.d/nmtdiff.fish; function nmtdiff; echo \"<$argv>\"; end"),
}
CASES = {"--fail-on\t": "--fail-on-leak", "--format=ht\t": "--format=html", "-f js\t": "-f json"}


def wait_for(terminal, pattern):
    seen = ""
    while not re.search(pattern, seen):
        if not select.select([terminal], [], [], 30)[0]:
            sys.exit(f"no {pattern!r} in {seen!r}")
        seen += os.read(terminal, 4096).decode(errors="replace")


for shell, (flags, setup) in SHELLS.items():
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(shell, [shell, *flags, "-i"], {**os.environ, "TERM": "xterm", "HISTFILE": os.devnull})
    os.write(terminal, f"{setup}; expr 40 + 2000\n".encode())
    wait_for(terminal, "2040")
    for typed, completed in CASES.items():
        os.write(terminal, f"nmtdiff {typed}\n".encode())
        wait_for(terminal, f"<{completed}=?>")
        print(f"ok: {shell} completes {completed}")
    os.close(terminal)
    os.waitpid(pid, 0)
