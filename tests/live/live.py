"""Starts JVMs, and runs nmt-capture on them with one shell and one tool."""
import atexit
import functools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "command"))
from support import MB, ROOT, SCRATCH, Case, one, save  # noqa: E402

SCRIPT = ROOT / "src/capture/nmt-capture"
UTILITIES = ("cat", "date", "grep", "sed", "sleep")


@functools.lru_cache(maxsize=None)
def class_path():
    """It is outside /tmp and open to all, since some tests give the JVM an empty /tmp or another user."""
    folder = tempfile.mkdtemp(dir="/var/tmp")
    atexit.register(shutil.rmtree, folder)
    subprocess.run(["javac", "-source", "8", "-target", "8", "-d", folder, Path(__file__).with_name("Server.java")], check=True, capture_output=True)
    os.chmod(folder, 0o755)
    return folder


def jdk(version):
    """The bin folder of the JDK that the variable JDK8 or JDK25, for example, points to."""
    if f"JDK{version}" not in os.environ:
        raise unittest.SkipTest(f"the variable JDK{version} is not set to a JDK's folder")
    return Path(os.environ[f"JDK{version}"]) / "bin"


def path_with(shell, *tools):
    """A folder that has only what the script may use. Under BusyBox, the utilities are its own."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    (folder / "sh").symlink_to(shutil.which(shell))
    for name in UTILITIES:
        (folder / name).symlink_to(shutil.which("busybox" if shell == "busybox" else name))
    for name in tools:
        (folder / Path(name).name).symlink_to(shutil.which(name))
    for each in (SCRATCH, folder):
        each.chmod(0o755)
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

    def launch(self, *options, level="detail", java="java", under=(), **variables):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        self.jvm = subprocess.Popen([*under, java, f"-XX:NativeMemoryTracking={level}", "-Xmx128m", *options, "-cp", class_path(), "Server"],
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

    def begin(self, *arguments, pid=None, variables=None, under=(), **options):
        """The script comes on standard input, as under kubectl exec."""
        with SCRIPT.open() as script:
            return subprocess.Popen([*under, self.path / "sh", "-s", "--", *arguments, str(pid or self.jvm.pid)], stdin=script,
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

    def does_not_attach(self, pattern, *arguments, **options):
        """One message names the obstacle, and the capture still gives the resident total."""
        status, output, messages = self.capture(*arguments, **options)
        self.assertEqual(status, 1)
        self.assertRegex(messages, rf"\Anmt-capture: error: .*{pattern}.*\n\Z")
        self.assertNotIn("Native Memory Tracking", output)
        self.assertGreater(one(self.rows(save(output)), level="resident", part="total")["committed_after"], MB)
        return output
