"""nmt-capture harms no JVM and saves no secret, with each shell and each tool."""
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from live import Live, path_with, session, wait_until


class Hazards:
    def test_xrs_with_its_socket(self):
        self.start("-Xrs")
        self.assertIn("Total: reserved=", self.saved().read_text())
        self.tell("nothing")

    def test_xrs_without_its_socket(self):
        self.start("-Xrs")
        self.socket.unlink()
        self.does_not_attach("could kill.*-Xrs")
        self.tell("nothing")

    def test_a_socket_that_goes_between_two_captures(self):
        self.start("-Xrs")
        script = self.begin("--every=2s")
        next(line for line in script.stdout if line.startswith("Total = "))
        self.socket.unlink()
        self.assertIn("could kill", script.communicate(timeout=60)[1])
        self.tell("nothing")

    def test_a_jvm_that_is_starting(self):
        self.launch("-XX:+UnlockDiagnosticVMOptions", "-XX:+PauseAtStartup")
        pause = self.folder / f"vm.paused.{self.jvm.pid}"
        wait_until(pause.exists)
        self.does_not_attach("if it is starting, try again")
        pause.unlink()
        self.tell("nothing")

    def test_a_jvm_that_forbids_attaching(self):
        for options, variables in ((["-XX:+DisableAttachMechanism"], {}), ([], {"JAVA_TOOL_OPTIONS": "-XX:+DisableAttachMechanism"})):
            self.start(*options, **variables)
            self.does_not_attach("DisableAttachMechanism")
            self.tell("nothing")

    def test_a_stopped_jvm(self):
        self.start()
        self.jvm.send_signal(signal.SIGSTOP)
        wait_until(lambda: "stopped" in Path(f"/proc/{self.jvm.pid}/status").read_text())
        self.does_not_attach("is stopped.*kill -CONT")
        self.jvm.send_signal(signal.SIGCONT)
        self.tell("nothing")

    def test_the_option_variables_do_not_reach_jcmd(self):
        self.start()
        log = self.folder / "gc.log"
        options = f"-Xloggc:{log} -XX:NativeMemoryTracking=summary -XX:+UnlockDiagnosticVMOptions -XX:+PrintNMTStatistics"
        variables = dict.fromkeys(("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"), options)
        saved = self.saved(variables=variables).read_text()
        self.assertEqual(saved.count("Total: reserved="), 1)
        self.assertIn("Java Heap (reserved=131072KB", saved)
        self.assertFalse(log.exists())

    def test_no_secret_is_saved(self):
        variables = {"JAVA_TOOL_OPTIONS": "-Dtoken=SECRET1", "_JAVA_OPTIONS": "-Dkey=SECRET2", "CLASSPATH": "SECRET3"}
        self.start("-Dpassword=SECRET4", "-Dlines=\nResident Set Size: 1K SECRET5\n", "-XX:OnOutOfMemoryError=notify --token SECRET6",
                   "-XX:HeapDumpPath=/SECRET7", "-XX:MaxDirectMemorySize=64m", **variables)
        saved = self.saved("--heap", variables=variables).read_text()
        self.assertNotIn("SECRET", saved)
        self.assertIn("\n-XX:MaxHeapSize=134217728 -XX:MaxDirectMemorySize=67108864 ", saved)

    def test_nmt_off_is_one_warning(self):
        self.start(level="off")
        status, output, messages = self.capture("--every=1s", "--count=2")
        self.assertEqual(status, 0)
        self.assertRegex(messages, r"\Anmt-capture: warning: NMT is off.*\n\Z")
        for line in ("Native memory tracking is not enabled", "[stack]", "Full thread dump", "-XX:MaxHeapSize="):
            self.assertEqual(output.count(line), 2, line)

    def test_a_signal_ends_the_pause_between_captures(self):
        self.start()
        script = self.begin("--every=1h")
        next(line for line in script.stdout if line.startswith("Total = "))
        script.terminate()
        script.communicate(timeout=20)
        self.assertEqual((script.returncode, session(script.pid)), (-signal.SIGTERM, []))


class DashWithJattach(Hazards, Live):
    shell, tool = "dash", "jattach"


class DashWithJcmd(Hazards, Live):
    shell, tool = "dash", "jcmd"


class BusyBoxWithJattach(Hazards, Live):
    shell, tool = "busybox", "jattach"


class BusyBoxWithJcmd(Hazards, Live):
    shell, tool = "busybox", "jcmd"


class Refusals(Live):
    def begin_and_freeze(self, shell, tool):
        """The JVM is stopped after the script's check, just before the tool asks."""
        self.start()
        self.path = path_with(shell, tool)
        self.saved()
        (self.path / tool).unlink()
        (self.path / tool).write_text(f'#!/bin/sh\n[ $# = 1 ] || kill -STOP {self.jvm.pid}\n{shutil.which(tool)} "$@"\nexit $?\n')
        (self.path / tool).chmod(0o755)
        return self.begin()

    def test_a_jvm_that_never_answers(self):
        started = [(self.begin_and_freeze(shell, tool), self.jvm, time.monotonic())
                   for shell in ("dash", "busybox") for tool in ("jattach", "jcmd")]
        for script, self.jvm, since in started:
            output, messages = script.communicate(timeout=since + 40 - time.monotonic())
            self.assertEqual((script.returncode, session(script.pid)), (1, []))
            self.assertIn("[stack]", output)
            self.assertRegex(messages, r"\Anmt-capture: error: .*did not answer.*\n\Z")
            self.jvm.send_signal(signal.SIGCONT)
            self.tell("nothing")

    def test_a_signal_ends_a_tool_that_waits(self):
        for shell, number in (("dash", signal.SIGINT), ("busybox", signal.SIGHUP), ("bash", signal.SIGTERM)):
            script = self.begin_and_freeze(shell, "jattach")
            wait_until(lambda: any(line.startswith(shutil.which("jattach")) for line in session(script.pid)))
            script.send_signal(number)
            script.communicate(timeout=20)
            self.assertEqual((script.returncode, session(script.pid)), (-number, []))

    def test_it_stops_when_the_jvm_is_gone(self):
        self.start()
        script = self.begin("--every=1s")
        self.assertRegex(script.stdout.readline(), r"^\d{4}-")
        self.jvm.kill()
        self.assertIn("there is no process", script.communicate(timeout=60)[1])
        self.assertEqual(script.returncode, 1)

    def test_a_process_that_is_no_jvm(self):
        self.fails("not a running HotSpot JVM", pid=os.getpid())

    def test_a_program_that_loads_the_jvm_and_quits_on_the_signal(self):
        library = next(Path(shutil.which("java")).resolve().parents[1].glob("**/server/libjvm.so"))
        program = "import ctypes, signal, sys; ctypes.CDLL(sys.argv[1]); signal.signal(3, lambda *_: sys.exit(3)); print(flush=True); sys.stdin.read()"
        with subprocess.Popen([sys.executable, "-c", program, library], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
            host.stdout.readline()
            self.does_not_attach("could kill", pid=host.pid)
        self.assertEqual(host.returncode, 0)

    def test_a_thread_is_not_its_process(self):
        self.start()
        self.fails(f"give its process, {self.jvm.pid}", pid=max(set(os.listdir(f"/proc/{self.jvm.pid}/task")) - {str(self.jvm.pid)}))

    def test_another_users_process(self):
        self.fails("not permitted", pid=1, user="nobody" if os.geteuid() == 0 else None)

    def test_with_no_tool_it_says_how_to_get_one(self):
        self.start()
        self.path = path_with("dash")
        self.does_not_attach("apt-get install jattach")
