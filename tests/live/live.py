"""Starts JVMs, and runs nmt-capture on them with one shell and one tool."""
import functools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "command"))
from support import ROOT, SCRATCH, Case, save  # noqa: E402

SCRIPT = ROOT / "src/capture/nmt-capture"
UTILITIES = ("cat", "date", "grep", "sed", "sleep")


@functools.lru_cache(maxsize=None)
def class_path():
    folder = tempfile.mkdtemp(dir=SCRATCH)
    subprocess.run(["javac", "-d", folder, Path(__file__).with_name("Server.java")], check=True)
    return folder


def path_with(shell, *tools):
    """A folder that has only what the script may use. Under BusyBox, the utilities are its own."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    (folder / "sh").symlink_to(shutil.which(shell))
    for name in UTILITIES:
        (folder / name).symlink_to(shutil.which("busybox" if shell == "busybox" else name))
    for name in tools:
        (folder / name).symlink_to(shutil.which(name))
    return folder


def restore_signals():
    """A shell cannot trap a signal that was ignored when it started, as under nohup or in a background job."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def session(leader):
    """The command lines of the live processes that a script has started, with its own."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            fields = (folder / "stat").read_text().rsplit(") ", 1)[1].split()
            if int(fields[3]) == leader and fields[0] != "Z":
                found.append((folder / "cmdline").read_text().replace("\0", " "))
        except OSError:
            pass
    return found


class Live(Case):
    shell, tool = "dash", "jattach"

    def setUp(self):
        self.path = path_with(self.shell, self.tool)

    def launch(self, *options, level="detail", **variables):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.jvm = subprocess.Popen(["java", f"-XX:NativeMemoryTracking={level}", "-Xmx128m", *options, "-cp", class_path(), "Server"],
                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                                    cwd=self.folder, env={**os.environ, **variables})
        self.socket = Path(f"/tmp/.java_pid{self.jvm.pid}")
        self.addCleanup(self.socket.unlink, missing_ok=True)
        self.addCleanup(self.jvm.communicate)
        self.addCleanup(self.jvm.kill)

    def start(self, *options, **named):
        self.launch(*options, **named)
        self.tell("nothing")

    def tell(self, leak):
        """This also shows that the JVM lives, and has printed no thread dump."""
        print(leak, file=self.jvm.stdin, flush=True)
        self.assertEqual(self.jvm.stdout.readline(), "done\n")

    def begin(self, *arguments, pid=None, variables=None, **options):
        """The script comes on standard input, as under kubectl exec."""
        with SCRIPT.open() as script:
            return subprocess.Popen([self.path / "sh", "-s", "--", *arguments, str(pid or self.jvm.pid)], stdin=script,
                                    stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=restore_signals,
                                    env={"PATH": str(self.path), **(variables or {})}, **options)

    def capture(self, *arguments, **options):
        """The exit status, output and messages. Nothing may be left running."""
        script = self.begin(*arguments, **options)
        output, messages = script.communicate(timeout=120)
        self.assertEqual(session(script.pid), [])
        return script.returncode, output, messages

    def saved(self, *arguments, **options):
        status, output, messages = self.capture(*arguments, **options)
        self.assertEqual((status, messages), (0, ""))
        return save(output)

    def fails(self, pattern, *arguments, **options):
        status, output, messages = self.capture(*arguments, **options)
        self.assertEqual((status, output), (1, ""))
        self.assertRegex(messages, rf"\Anmt-capture: error: .*{pattern}.*\n\Z")
