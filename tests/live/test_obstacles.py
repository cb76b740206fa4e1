"""JVMs in their own namespaces or with other rights, as in containers. Making them needs root."""
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from live import Live, jdk, path_with, save
from support import MB, one

SETPRIV = shutil.which("setpriv")
AS_NOBODY = [SETPRIV, "--reuid=65534", "--regid=65534", "--clear-groups"]
# New kernels also show smaps to a process that has one of the other two.
WITHOUT_PTRACE = [SETPRIV, "--bounding-set=-sys_ptrace,-sys_admin,-perfmon"]


def with_own_tmp(options="rw"):
    return ["unshare", "-m", "sh", "-c", f'cd / && mount -t tmpfs -o {options} none /tmp && exec "$@"', "sh"]


def may_use_namespaces():
    return os.geteuid() == 0 and subprocess.run(["unshare", "-mpf", "true"], capture_output=True, check=False).returncode == 0


@unittest.skipUnless(may_use_namespaces(), "making namespaces and changing the user needs root")
class Obstacles(Live):
    def check_total_only(self, **options):
        status, output, messages = self.capture(**options)
        self.assertEqual(status, 0)
        self.assertRegex(messages, r"\Anmt-capture: warning: not permitted to read /proc/\d+/smaps.*SYS_PTRACE\n\Z")
        rows = self.rows(save(output))
        self.assertEqual(one(rows, level="category", category="Java Heap")["reserved_after"], 128 * MB)
        self.assertGreater(one(rows, level="resident", part="total")["committed_after"], 10 * MB)
        self.tell("nothing")

    def test_a_read_only_tmp(self):
        self.start(under=with_own_tmp("ro"))
        for shell in ("dash", "busybox"):
            self.path = path_with(shell, "jattach")
            self.assertIn("[stack]", self.does_not_attach("/tmp is read-only"))
        self.tell("nothing")

    def test_root_that_may_not_trace(self):
        for namespace in ([], with_own_tmp()):
            self.start(under=namespace + AS_NOBODY)
            self.check_total_only(under=WITHOUT_PTRACE)

    def test_a_jvm_with_a_capability(self):
        capable = AS_NOBODY + ["--inh-caps=+net_bind_service", "--ambient-caps=+net_bind_service"]
        self.start(under=capable)
        self.check_total_only(under=AS_NOBODY)
        self.start(under=with_own_tmp() + capable)
        self.does_not_attach("a /tmp of its own.*SYS_PTRACE", under=AS_NOBODY)
        self.tell("nothing")

    def test_another_user(self):
        self.start()
        self.does_not_attach("as user 0 and group 0", under=AS_NOBODY)
        self.tell("nothing")

    def test_a_tmp_of_its_own(self):
        self.start(under=with_own_tmp())
        self.path = path_with("dash", jdk(8) / "jcmd")
        self.does_not_attach("jcmd 8 cannot reach.*a /tmp of its own")
        for tool in (jdk(25) / "jcmd", "jattach"):
            self.path = path_with("dash", tool)
            self.assertIn("Total: reserved=", self.saved().read_text())
        self.tell("nothing")

    def test_the_default_jcmd_either_works_or_sends_no_signal(self):
        self.start(under=with_own_tmp())
        self.path = path_with("dash", "jcmd")
        self.assertRegex(self.capture()[2], r"\A(nmt-capture: error: jcmd \d+ cannot reach.*\n)?\Z")
        self.tell("nothing")

    def test_process_ids_of_its_own(self):
        self.start(under=["unshare", "-pf", "--kill-child", "--mount-proc"] + with_own_tmp())
        pid = int(Path(f"/proc/{self.jvm.pid}/task/{self.jvm.pid}/children").read_text())
        self.path = path_with("dash", jdk(8) / "jcmd")
        self.does_not_attach("jcmd 8 cannot reach.*process ids of its own", pid=pid)
        self.path = path_with("dash", "jattach")
        self.assertIn("Total: reserved=", self.saved(pid=pid).read_text())
        self.tell("nothing")

    def test_root_with_jcmd_and_another_users_jdk_8(self):
        self.start(java=jdk(8) / "java", under=AS_NOBODY)
        self.path = path_with("dash", jdk(25) / "jcmd")
        self.does_not_attach("only for the JVM's own user")
        self.tell("nothing")
