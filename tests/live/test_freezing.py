"""JDK 25 writes an answer while the JVM is paused, so a reader that stops can freeze it."""
import os
import re
import select
import signal
import socket
import threading

from live import ROOT, Live, jdk, path_with

# Their dump is several times what the socket holds.
THREADS = "-Didle=2000"


def connect(path):
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(str(path))
    return connection


class Relay(threading.Thread):
    """Stands between the tools and the test's JVM, and stops reading at the first byte of a thread dump.

    A dump takes milliseconds, so only this makes sure that the capture is suspended in the middle of one."""

    def __init__(self, path):
        super().__init__(daemon=True)
        self.jvm_socket = path.rename(path.with_suffix(".relayed"))
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(str(path))
        path.chmod(0o600)
        self.listener.listen()
        self.in_dump, self.resumed = threading.Event(), threading.Event()
        self.start()

    def run(self):
        while True:
            with self.listener.accept()[0] as tool, connect(self.jvm_socket) as jvm:
                self.pass_on(tool, jvm)

    def pass_on(self, tool, jvm):
        request = answer = b""
        while True:
            source = select.select([tool, jvm], [], [])[0][0]
            data = source.recv(1024)
            if not data:
                return
            (jvm if source is tool else tool).sendall(data)
            if source is tool:
                request += data
            elif b"Thread.print" in request and not self.in_dump.is_set():
                answer += data
                if b"Full thread dump" in answer:
                    self.in_dump.set()
                    self.resumed.wait()


class Freezing(Live):
    def setUp(self):
        super().setUp()
        self.start(THREADS, java=jdk(25) / "java")
        self.saved()

    def is_running(self, seconds):
        """A JVM that is paused cannot collect garbage, and so does not answer."""
        print("safepoint", file=self.jvm.stdin, flush=True)
        return bool(select.select([self.jvm.stdout], [], [], seconds)[0]) and self.jvm.stdout.readline() == "done\n"

    def send_and_do_not_read(self, command):
        connection = connect(self.socket)
        connection.sendall(f"1\0jcmd\0{command}\0\0\0".encode())
        connection.recv(1)
        return connection

    def check_suspended_capture(self, tool):
        self.path = path_with("dash", tool)
        relay = Relay(self.socket)
        self.addCleanup(relay.jvm_socket.unlink)
        capture = self.begin()
        self.assertTrue(relay.in_dump.wait(60))
        os.killpg(capture.pid, signal.SIGSTOP)
        was_running = self.is_running(15)
        os.killpg(capture.pid, signal.SIGCONT)
        relay.resumed.set()
        output, messages = capture.communicate(timeout=60)
        self.assertTrue(was_running)
        self.assertEqual((capture.returncode, messages, output.count('\n"Timer-')), (0, "", 2000))

    def test_a_capture_with_jattach_is_suspended(self):
        self.check_suspended_capture("jattach")

    def test_a_capture_with_jcmd_is_suspended(self):
        self.check_suspended_capture(jdk(25) / "jcmd")

    def test_a_plain_request_does_freeze_this_jvm(self):
        """Without this, the tests above could pass on a JDK that has no such hazard."""
        with self.send_and_do_not_read("Thread.print") as connection:
            connection.recv(100, socket.MSG_WAITALL)
            self.assertFalse(self.is_running(2))

    def test_an_older_jcmd_is_not_used(self):
        self.path = path_with("dash", jdk(8) / "jcmd")
        self.does_not_attach("jcmd 8 could freeze.*JDK 25")

    def test_each_command_that_is_advised_without_buffering_has_a_short_answer(self):
        strings = " ".join(re.findall(r'"(?:[^"\\\n]|\\.)*"', "".join(path.read_text() for path in ROOT.glob("src/**/*.[ch]"))))
        commands = set(re.findall(r"jcmd PID ([A-Z][\w.]+\w(?: baseline)?)", strings)) - {"GC.heap_dump"}
        self.assertIn("System.trim_native_heap", commands)
        for command in commands:
            with self.send_and_do_not_read(command):
                self.assertTrue(self.is_running(15), command)
