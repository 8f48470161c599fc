"""A changed config computes what is new, and neither reuses stale trials nor loses stored ones."""

import os
import shutil

import h5py
import pytest
from studies import OUTPUT, arrays, write
from survival import computed

CONFIG = """
[run]
trials = 4
[dataset ring]
path = ring.txt
[dataset ba]
generator = barabasi-albert
nodes = 300
[algorithm fire]
sampler = forest-fire
p = 0.5
[study s]
datasets = ring, ba
algorithms = bfs, fire
budget = 20
checkpoints = 2
metrics = nodes_observed
"""


def write_ring(program, step):
    edges = [(i, (i + k) % 100) for i in range(100) for k in (1, step)]
    write(program, "".join(f"{a:03} {b:03}\n" for a, b in edges), "ring.txt")


@pytest.fixture
def earlier(gsbench):
    """The bytes of the config's results file."""
    write_ring(gsbench, 2)
    assert computed(gsbench(write(gsbench, CONFIG))) == 16
    return (gsbench.cwd / OUTPUT).read_bytes()


def check_rerun(program, trials, backup):
    """The rerun computes that many trials, keeps `backup` if any, and equals a fresh run."""
    result = program("c.ini")
    assert computed(result) == trials
    kept = program.cwd / "results/results.1.h5"
    assert (kept.read_bytes() if kept.exists() else None) == backup
    assert ("results/results.1.h5" in result.stderr) == bool(backup)
    program("c.ini", "-o", "fresh.h5", env={"GSBENCH_CACHE": program.cwd / "fresh"})
    assert arrays(program.cwd / OUTPUT) == arrays(program.cwd / "fresh.h5")


STUDY = "[study t]\ndatasets = ba\nalgorithms = dfs\nbudget = 9\nmetrics = edges_observed\n"

# Old text, new text, trials to compute, and whether stored ones are dropped.
CHANGES = {
    "more trials": ("trials = 4", "trials = 6", 8, False),
    "another algorithm": ("bfs, fire", "rw, bfs, fire", 8, False),
    "another dataset": ("nodes = 300", "nodes = 200, 300", 8, False),
    "another study": ("[study s]", STUDY + "[study s]", 4, False),
    "a new name": ("[study s]", "[study t]", 0, False),
    "a parameter": ("p = 0.5", "p = 0.5000001", 8, True),
    "a generator's parameter": ("nodes = 300", "nodes = 301", 8, True),
    "the seed": ("[run]", "[run]\nseed = 99", 16, True),
    "the budget": ("budget = 20", "budget = 22", 16, True),
    "the unit": ("budget = 20", "budget = 20\nunit = nodes", 16, True),
    "the query model": ("budget = 20", "budget = 20\ndegrees = free", 16, True),
    "the metric": ("nodes_observed", "edges_observed", 16, True),
    "fewer trials": ("trials = 4", "trials = 3", 0, True),
    "fewer algorithms": ("bfs, fire", "fire", 0, True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_config(gsbench, earlier, change):
    old, new, trials, drops = CHANGES[change]
    write(gsbench, CONFIG.replace(old, new))
    check_rerun(gsbench, trials, earlier if drops else None)


@pytest.mark.parametrize("step, trials", [(3, 8), (2, 0)])
def test_a_graph_file_counts_by_content_whatever_its_size_and_date(gsbench, earlier, step, trials):
    before = (gsbench.cwd / "ring.txt").stat()
    write_ring(gsbench, step)
    os.utime(gsbench.cwd / "ring.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    check_rerun(gsbench, trials, earlier if trials else None)


def test_a_rebuilt_plugin_is_run_again(gsbench, plugin):
    """Its author has changed neither its name nor its revision."""
    mine = gsbench.cwd / "mine.so"
    shutil.copy(plugin("sleeper"), mine)
    write_ring(gsbench, 2)
    write(gsbench, CONFIG.replace("sampler = forest-fire\np = 0.5", "plugin = mine.so\nseconds=0"))
    gsbench("c.ini")
    assert computed(gsbench("c.ini")) == 0
    earlier = (gsbench.cwd / OUTPUT).read_bytes()
    mine.write_bytes(mine.read_bytes().replace(b"sleeps\0", b"snores\0"))
    check_rerun(gsbench, 8, earlier)


def test_backups_take_the_next_number_while_a_reader_holds_the_file(gsbench, earlier):
    with h5py.File(gsbench.cwd / OUTPUT) as held:
        for number in (1, 2):
            result = gsbench("c.ini", "--set", f"run.seed={number + 10}")
            assert f"results/results.{number}.h5" in result.stderr
        assert (held["studies/s/status"][()] == 1).all()
    assert (gsbench.cwd / "results/results.1.h5").read_bytes() == earlier
    assert computed(gsbench("c.ini", "--set", "run.seed=11", "-o", "results/results.2.h5")) == 0
