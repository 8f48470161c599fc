"""Configs that several tests run, and ways to look at a run and its results."""
import json
import os
import re
from pathlib import Path

import h5py
import numpy as np
import pytest

RUN = "[run]\nseed = 7\ntrials = 12\n"
DATASETS = [
    "[dataset ba]\ngenerator = barabasi-albert\nnodes = 2000\nedges_per_node = 2\n",
    "[dataset lfr]\ngenerator = lfr\nnodes = 600\n",
]
STUDIES = """
[study coverage]
datasets = {datasets}
algorithms = {crawlers}
budget = 10%
checkpoints = 5
metrics = nodes_observed, edges_observed

[study shape]
datasets = {datasets}
algorithms = {samplers}
budget = 5%, 10%
unit = nodes
degrees = free
metrics = degree_exponent, clustering, degree_ks, degree_ccdf, est_mean_degree
"""
LISTS = dict(datasets=["ba", "lfr"], crawlers=["maxnode", "mod", "bfs", "rw", "oracle"],
             samplers=["tse", "mhrw", "forest-fire"])
TRIALS = 12 * 2 * (5 + 3)
SMALL = RUN + DATASETS[0] + "[study s]\ndatasets = ba\nalgorithms = bfs\nbudget = 20\n" \
    "metrics = nodes_observed\n"
OUTPUT = "results/results.h5"


def config_text(step=1):
    """With a step of -1, every section and list is in reverse."""
    studies = STUDIES.format(**{name: ", ".join(items[::step]) for name, items in LISTS.items()})
    return "\n".join([RUN, *DATASETS, *studies.split("\n\n")][::step]) + "\n"


def write(program, text, name="c.ini"):
    (program.cwd / name).write_text(text, encoding="utf-8")
    return name


def arrays(path):
    """The bytes of every array but `seconds`, with datasets and algorithms sorted by label."""
    found = {}
    with h5py.File(path) as file:
        for study in file["studies"].values():
            for name, array in study.items():
                if name == "seconds" or not isinstance(array, h5py.Dataset):
                    continue
                values = array[()]
                for axis, scales in enumerate(array.dims):
                    scale = scales[0].name.rsplit("/", 1)[1] if len(scales) else name
                    if scale in ("dataset", "algorithm"):
                        values = values.take(np.argsort(study[scale][()]), axis)
                found[array.name] = values.tolist() if values.dtype == object else values.tobytes()
    return found


def messages(result):
    """What gsbench said, without the launcher's own notice of a failure."""
    assert "MPI_ABORT" not in result.stderr.upper()
    return [line for line in result.stderr.splitlines() if line.startswith("gsbench:")]


def status(gsbench, expected, *options):
    return json.loads(gsbench("status", "c.ini", "--json", *options, status=expected).stdout)


def address_space(program, *arguments):
    """The most that a run maps while it waits for its graph, MPI and threads included."""
    os.mkfifo(program.cwd / "pipe")
    write(program, SMALL.replace("= ba\n", "= piped\n") + "[dataset piped]\npath = pipe\n", "p.ini")
    with program.start("p.ini", "-o", "p.h5", *arguments) as process:
        with open(program.cwd / "pipe", "w"):
            status = Path(f"/proc/{process.pid}/status").read_text()
    peak = int(re.search(r"VmPeak:\s*(\d+) kB", status)[1]) << 10
    if peak > 1 << 40:
        pytest.skip("a sanitizer's shadow memory does not fit under a limit")
    return peak
