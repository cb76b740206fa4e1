"""Which cgroup's files nmt-capture saves. The trees are made up, and no real cgroup is used."""
import subprocess
import tempfile
import unittest
from pathlib import Path

from live import SCRATCH, SCRIPT, path_with

NO_LIMIT = 9223372036854771712


class Cgroups(unittest.TestCase):
    def check(self, cgroup, files, *expected):
        """Runs the script's function for process 7. In a file's name, ^ is the JVM's root folder."""
        top = Path(tempfile.mkdtemp(dir=SCRATCH))
        (top / "cgroup").write_text(cgroup + "\n")
        for name, content in files.items():
            path = top / name.replace("^", f"root{top}/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"{content}\n")
            path.with_name("cgroup.procs").touch()
        functions = SCRIPT.read_text().rsplit("\nmain ", 1)[0]
        for shell in ("dash", "busybox"):
            folder = path_with(shell)
            printed = subprocess.run([folder / "sh"], input=f"{functions}\npid=7 proc={top}; print_cgroup {top}/fs", env={"PATH": str(folder)},
                                     text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True).stdout
            self.assertEqual(printed.splitlines(), list(expected), shell)

    def test_the_group_with_the_least_limit(self):
        self.check("0::/a/b/c", {"fs/a/memory.max": 3000000000, "fs/a/memory.current": 1,
                                 "fs/a/b/memory.max": 900000000, "fs/a/b/memory.current": 2, "fs/a/b/memory.stat": "anon 5\nfile 6", "fs/a/b/memory.events": "oom 0",
                                 "fs/a/b/c/memory.max": "max", "fs/a/b/c/memory.current": 3},
                   "memory.max:900000000", "memory.current:2", "memory.stat:anon 5", "memory.stat:file 6", "memory.events:oom 0")
        self.check("0::/a/b", {"fs/a/memory.max": 500, "fs/a/b/cpu.max": 1}, "memory.max:500")
        self.check("0::/", {"fs/memory.max": 700}, "memory.max:700")

    def test_of_equal_limits_the_pod_and_not_its_container(self):
        self.check("0::/a/b", {"fs/a/memory.max": 500, "fs/a/memory.current": 400, "fs/a/b/memory.max": 500, "fs/a/b/memory.current": 300},
                   "memory.max:500", "memory.current:400")

    def test_with_no_limit_the_jvms_own_group(self):
        self.check("0::/a/b", {"fs/a/memory.max": "max", "fs/a/memory.current": 9, "fs/a/b/memory.max": "max", "fs/a/b/memory.current": 4},
                   "memory.max:max", "memory.current:4")
        self.check("4:memory:/a", {"fs/memory/memory.limit_in_bytes": NO_LIMIT, "fs/memory/memory.usage_in_bytes": 9,
                                   "fs/memory/a/memory.limit_in_bytes": NO_LIMIT, "fs/memory/a/memory.usage_in_bytes": 4},
                   f"memory.limit_in_bytes:{NO_LIMIT}", "memory.usage_in_bytes:4")

    def test_from_a_neighbouring_container(self):
        self.check("0::/../app", {"fs/memory.max": 100, "^fs/memory.max": 800}, "memory.max:800")

    def test_a_service_of_the_host_from_a_container(self):
        files = {"fs/memory.max": "max", "^fs/cpu.stat": 1, "^fs/system.slice/app.service/memory.max": 800, "^fs/system.slice/app.service/cgroup.procs": 7,
                 "^fs/other.slice/app.service/memory.max": 100, "^fs/other.slice/app.service/cgroup.procs": 8}
        for path in ("/../../../system.slice/app.service", "/../app.service"):
            self.check(f"0::{path}", files, "memory.max:800")

    def test_version_1(self):
        files = {"fs/memory/a/memory.limit_in_bytes": 600, "fs/memory/a/memory.usage_in_bytes": 5, "fs/memory/a/memory.kmem.usage_in_bytes": 2,
                 "fs/memory/a/memory.stat": "total_rss 3", "fs/memory/a/b/memory.limit_in_bytes": NO_LIMIT}
        for controllers in ("memory", "cpu,memory", "memory,pids"):
            self.check(f"4:{controllers}:/a/b\n0::/", files,
                       "memory.limit_in_bytes:600", "memory.usage_in_bytes:5", "memory.kmem.usage_in_bytes:2", "memory.stat:total_rss 3")

    def test_version_1_tells_the_limit_of_a_hidden_parent(self):
        self.check("4:memory:/docker/x", {"^fs/memory/memory.limit_in_bytes": NO_LIMIT, "^fs/memory/memory.stat": "hierarchical_memory_limit 400"},
                   "memory.limit_in_bytes:400", "memory.stat:hierarchical_memory_limit 400")

    def test_no_group_is_better_than_the_wrong_one(self):
        self.check("0::/a", {})
        self.check("0::/../app", {"fs/memory.max": 100, "fs/cgroup.procs": 8})
