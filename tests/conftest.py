"""Fixtures for tests that run the program as a user does."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = Path(os.environ.get("GSBENCH_PROGRAM", ROOT / "build/gsbench")).resolve()
MPIEXEC = os.environ.get("GSBENCH_MPIEXEC") or shutil.which("mpiexec")
# Their samples are not induced subgraphs.
KEEP_EDGES = {"diffusion-tree", "loop-erased-rw", "random-edge", "node-edge", "hybrid-edge",
              "partial-induced-edge"}

# Open MPI's settings for root, for more ranks than cores (4 and 5), and for a quick start on one
# host. MPICH ignores them and needs none.
MPI_SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "OMPI_MCA_pml": "ob1",
}


class Program:
    """Runs gsbench in the folder `cwd`, offline and with the private cache `cache`."""

    def __init__(self, cwd, cache):
        self.path = PROGRAM
        self.cwd = cwd
        self.cache = cache
        self.env = {**os.environ, **MPI_SETTINGS}
        self.env.update(GSBENCH_OFFLINE="1", GSBENCH_CACHE=str(cache))
        # Open MPI's launchers race over one folder when tests start them side by side.
        self.env["OMPI_MCA_orte_tmpdir_base"] = str(cache.with_name(f"{cache.name}-mpi"))
        self.env.pop("GSBENCH_DATA", None)

    def command(self, *arguments, ranks=None):
        """The command line, under the MPI launcher if `ranks` is given."""
        launcher = []
        if ranks is not None:
            if not MPIEXEC:
                pytest.skip("no MPI launcher was found")
            launcher = [MPIEXEC, "-n", ranks]
        return [str(word) for word in (*launcher, self.path, *arguments)]

    def start(self, *arguments, ranks=None, env=None, **options):
        """Starts the program and returns its Popen. `env` adds to the environment."""
        defaults = dict(cwd=self.cwd, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                        stderr=subprocess.PIPE, encoding="utf-8", errors="surrogateescape")
        added = {name: str(value) for name, value in (env or {}).items()}
        return subprocess.Popen(self.command(*arguments, ranks=ranks),
                                env={**self.env, **added}, **{**defaults, **options})

    def __call__(self, *arguments, status=0, timeout=300, **options):
        """Runs the program to its end, and checks its exit status unless `status` is None."""
        with self.start(*arguments, **options) as process:
            try:
                stdout, stderr = process.communicate(timeout=timeout)
            except subprocess.TimeoutExpired:
                process.terminate()  # unlike a kill, this lets a launcher end its ranks
                raise
        assert status in (None, process.returncode), f"exit status {process.returncode}\n{stderr}"
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


@pytest.fixture
def gsbench(tmp_path, tmp_path_factory):
    """gsbench("info", "g.txt", status=0, ranks=None, env={}) runs in the test's tmp_path."""
    return Program(tmp_path, tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def module_gsbench(tmp_path_factory):
    """The same for fixtures that a module's tests share; its folder is `.cwd`."""
    return Program(tmp_path_factory.mktemp("work"), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def root():
    """The top of the source tree."""
    return ROOT


@pytest.fixture(scope="session")
def real_file():
    """real_file(name) is that file's path in a GSBENCH_DATA folder, or skips the test.

    The program sees real data only where a test passes env={"GSBENCH_DATA": path.parent}.
    """
    def find(name):
        for folder in filter(None, os.environ.get("GSBENCH_DATA", "").split(":")):
            if Path(folder, name).exists():
                return Path(folder, name).resolve()
        pytest.skip(f"{name} is in no GSBENCH_DATA folder")
    return find


@pytest.fixture(scope="session")
def plugin():
    """plugin("sleeper") is the path of tests/plugins/sleeper.c as the build compiled it."""
    return lambda name: PROGRAM.parent / "tests" / f"{name}.so"
