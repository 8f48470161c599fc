"""The private hosts of tests/cluster/, for the tests that need several."""

import contextlib
import os
import re
import shutil
import subprocess
import time

import pytest

from conftest import MPIEXEC, ROOT

FIXTURES = ROOT / "tests/cluster"
PATH = os.environ["PATH"] + ":/usr/sbin:/sbin"
AS_ROOT = os.geteuid() == 0


def require(condition, reason):
    """Skips the test, or fails it where GSBENCH_REQUIRE_CLUSTER says that it must run."""
    if not condition:
        (pytest.fail if os.environ.get("GSBENCH_REQUIRE_CLUSTER") else pytest.skip)(reason)


def require_programs(*names):
    missing = [name for name in names if not shutil.which(name, path=PATH)]
    require(not missing, f"not installed: {', '.join(missing)}")


def mpiexec():
    require(MPIEXEC, "no MPI launcher was found")
    version = subprocess.run([MPIEXEC, "--version"], capture_output=True, text=True).stdout
    require(re.search("Open ?(MPI|RTE)", version),
            "needs Open MPI: on these hosts, MPICH 4.0 often hangs even with a tiny program")
    return MPIEXEC


def wait_for(look, what, seconds=120, pause=0.2):
    """Returns the first true value of look(). what() explains a timeout."""
    deadline = time.monotonic() + seconds
    while not (value := look()):
        assert time.monotonic() < deadline, f"gave up waiting: {what()}"
        time.sleep(pause)
    return value


class Head:
    """Runs commands on the head host, with a Program's folder and environment."""

    def __init__(self, pid):
        self.enter = ["nsenter", "--target", pid, "--net", "--mount", "--uts", "--ipc", "--pid"]
        if not AS_ROOT:
            self.enter += ["--user", "--preserve-credentials"]

    def start(self, program, *command, env=None):
        # On a real cluster, the tests must not take its job or its settings for theirs.
        kept = {name: value for name, value in program.env.items()
                if not name.startswith(("SLURM", "SBATCH", "SRUN", "SQUEUE", "SCANCEL", "PMI"))}
        kept.pop("GSBENCH_SITE", None)
        kept.update(PATH=PATH, SLURM_CONF="/run/slurm/slurm.conf", GSBENCH_SCRATCH="")
        kept.update({name: str(value) for name, value in (env or {}).items()})
        words = [*self.enter, "env", "--chdir", program.cwd, *command]
        return subprocess.Popen([str(word) for word in words], env=kept, text=True,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE)

    def __call__(self, program, *command, status=0, env=None):
        process = self.start(program, *command, env=env)
        stdout, stderr = process.communicate(timeout=120)
        assert status in (None, process.returncode), f"exit status {process.returncode}\n{stderr}"
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


@contextlib.contextmanager
def private_hosts(*script):
    """Gives the Head of new hosts, which end with the block."""
    require_programs("unshare", "nsenter", "ip")
    probe = subprocess.run(
        ["unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc",
         *([] if AS_ROOT else ["--map-root-user"]), "ip", "link", "add", "type", "veth"],
        env={"PATH": PATH}, capture_output=True, text=True)
    require(probe.returncode == 0, f"cannot make network namespaces: {probe.stderr.strip()}")
    with subprocess.Popen([FIXTURES / "hosts.sh", *script], text=True, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        words = holder.stdout.readline().split()
        assert words[:1] == ["ready"], "the hosts did not start"
        yield Head(words[1])
