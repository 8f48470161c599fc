"""Files that an earlier gsbench wrote must open whole, whatever has changed since.

Each numbered folder of released/ is of that format version, and is never changed or written again.
Of the 18 trials of its study.ini, the results file holds those of --shard 1/3, and the journal
those of --shard 2/3, whose publishing failed. values.json has the arrays of an unsharded run.
"""

import gzip
import json
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
from survival import computed

RELEASED = Path(__file__).parent / "released"
IN_FILE, IN_JOURNAL, TRIALS = 6, 6, 18


@pytest.fixture(params=sorted(path.name for path in RELEASED.glob("[0-9]*")))
def folder(request, gsbench):
    """The release's files, with a copy of the results as old.h5."""
    shutil.copytree(RELEASED / request.param, gsbench.cwd, dirs_exist_ok=True)
    for name in "results.h5", "old.h5":
        (gsbench.cwd / name).write_bytes(gzip.decompress(
            (gsbench.cwd / "results.h5.gz").read_bytes()))
    return gsbench.cwd


def load(path, group="studies/s"):
    with h5py.File(path) as file:
        return {name: array[()] for name, array in file[group].items()}


def stored(path):
    """Whether each trial is there, by dataset, algorithm and trial."""
    return load(path)["status"][..., 0] != 0


def assert_released_values(path, trials):
    found = load(path)
    for name, values in json.loads((path.parent / "values.json").read_text()).items():
        np.testing.assert_array_equal(found[name][trials], np.array(values)[trials], name)


def unrevised(gsbench):
    """Runs the study into fresh.h5, and tells by algorithm whether its old trials still stand."""
    gsbench("study.ini", "-o", "fresh.h5")
    old, new = load(gsbench.cwd / "old.h5"), load(gsbench.cwd / "fresh.h5")
    return ((old["sampler_revision"] == new["sampler_revision"])
            & (old["harness_revision"] == new["harness_revision"])
            & (old["graph_hash"] == new["graph_hash"]))


def test_a_merge_carries_over_every_array(gsbench, folder):
    said = gsbench("merge", "old.h5", "-o", "new.h5").stderr
    assert f"{TRIALS} trials, {TRIALS - IN_FILE} pending" in said
    new = load(folder / "new.h5")
    for name, values in load(folder / "old.h5").items():
        np.testing.assert_array_equal(new[name], values, name)
    runs = load(folder / "new.h5", "runs")
    for name, values in load(folder / "old.h5", "runs").items():
        assert values[0] in runs[name], name


def test_the_journal_is_published(gsbench, folder):
    gsbench("merge", "old.h5", "-o", "results.h5")
    trials = stored(folder / "results.h5")
    assert trials.sum() == IN_FILE + IN_JOURNAL
    assert_released_values(folder / "results.h5", trials)
    assert not list(folder.glob("*.journal"))


def test_a_run_computes_only_what_is_missing_or_revised(gsbench, folder):
    standing = unrevised(gsbench)
    reusable = (IN_FILE + IN_JOURNAL) * standing.sum() // len(standing)
    command = ["study.ini", "-o", "results.h5"]
    assert json.loads(gsbench("status", *command, "--json", status=75).stdout)["done"] == reusable
    assert computed(gsbench(*command)) == TRIALS - reusable

    old, new = load(folder / "old.h5"), load(folder / "results.h5")
    assert stored(folder / "results.h5").all()
    kept = stored(folder / "old.h5") & standing[:, None]
    for name in "seconds", "nodes_observed", "clustering":
        np.testing.assert_array_equal(new[name][kept], old[name][kept], name)
    np.testing.assert_array_equal(new["nodes_observed"],
                                  load(folder / "fresh.h5")["nodes_observed"])
    if standing.all():
        assert not list(folder.glob("results.1.*"))
    else:
        gsbench("merge", "old.h5", "-o", "results.1.h5")
        trials = stored(folder / "results.1.h5")
        # The journal is kept whole, with what this run added for the other algorithms.
        assert trials[:, ~standing].sum() == IN_FILE + IN_JOURNAL - reusable
        assert_released_values(folder / "results.1.h5", trials)
