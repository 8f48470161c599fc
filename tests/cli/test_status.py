"""Shards, and the status command."""

import os

import numpy as np
import pytest
from studies import status
from watching import GRAPH, read, study, write


def test_shards_divide_the_trials_evenly_and_change_no_value(gsbench):
    config = write(gsbench, GRAPH, study("s", "bfs, rw, mod", 1000))
    gsbench(config, "-o", "whole.h5")
    whole = read(gsbench, "s/nodes_observed", "whole.h5")
    owners = np.zeros(whole.shape)
    for i in 1, 2, 3:
        shard, output = ["--shard", f"{i}/3"], f"results/results.{i}-of-3.h5"
        planned = gsbench("plan", config, *shard).stdout
        assert status(gsbench, 75, *shard)["done"] == 0
        gsbench(config, *shard, ranks=2 if i == 2 else None)
        done = read(gsbench, "s/status", output) != 0
        assert (read(gsbench, "s/nodes_observed", output)[done] == whole[done]).all()
        assert (abs(done.sum(axis=2) - 1000 / 3) < 1000 / 3 / 32).all()
        assert f"To run: {done.sum():,} trials" in planned and output in planned
        assert status(gsbench, 0, *shard)["done"] == done.sum()
        owners += done
    assert (owners == 1).all()


def test_a_trial_keeps_its_shard_when_the_config_changes(gsbench):
    gsbench(write(gsbench, GRAPH, study("s", "bfs, rw", 200)), "--shard", "2/3", "-o", "a.h5")
    gsbench(write(gsbench, study("t", "mod, rw, bfs", 500), GRAPH), "--shard", "2/3", "-o", "b.h5")
    before = read(gsbench, "s/status", "a.2-of-3.h5")
    assert (read(gsbench, "t/status", "b.2-of-3.h5")[:, :0:-1, :200] == before).all()


def test_a_shard_with_no_trials_completes(gsbench):
    config = write(gsbench, GRAPH, study("s", "bfs", 1))
    for shard in "1/2", "2/2":
        status(gsbench, 75, "--shard", shard)
        gsbench(config, "--shard", shard)
    assert {status(gsbench, 0, "--shard", shard)["done"] for shard in ("1/2", "2/2")} == {0, 1}


@pytest.mark.parametrize("shard", ["0/3", "4/3", "1", "/3", "1/", "-1/3", "1/3x", "1/9999999999"])
def test_a_bad_shard_is_refused(gsbench, shard):
    config = write(gsbench, GRAPH, study("s", "bfs", 1))
    assert "I from 1 to N" in gsbench("status", config, f"--shard={shard}", status=2).stderr


def test_status_follows_a_growing_config_and_imports_nothing(gsbench):
    config = write(gsbench, GRAPH, study("s", "bfs", 4))
    assert "not started; 4 trials to do" in gsbench("status", config, status=75).stdout
    assert os.listdir(gsbench.cwd) == [config] and not os.listdir(gsbench.cache)
    gsbench(config)
    assert "complete" in gsbench("status", config).stdout

    cached = set(gsbench.cache.rglob("*"))
    write(gsbench, GRAPH, GRAPH.replace("ba]", "new]").replace("2000", "3000"),
          study("s", "bfs", 6, "ba, new"))
    assert status(gsbench, 75)["studies"] == [dict(name="s", trials=12, done=4, to_do=8, no_data=0)]
    assert set(gsbench.cache.rglob("*")) == cached


def test_trials_that_are_done_but_not_published_are_work(gsbench):
    gsbench(write(gsbench, GRAPH, study("s", "bfs", 4)))
    config = write(gsbench, GRAPH, study("renamed", "bfs", 4))
    assert "yet to be written" in gsbench("status", config, status=75).stdout
    gsbench(config)
    status(gsbench, 0)


def test_missing_data_is_bad_input_unless_optional(gsbench):
    config = write(gsbench, GRAPH, study("s", "bfs", 4, "ba, mine"),
                   "[dataset mine]\npath = no.txt\n")
    assert "no.txt" in gsbench("status", config, status=2).stderr
    optional = ["--set", "mine.optional=true"]
    gsbench(config, *optional)
    assert status(gsbench, 0, *optional)["no_data"] == 4
