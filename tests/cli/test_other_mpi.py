"""A build against another MPI, which GSBENCH_OTHER_PROGRAM names, gives the same results."""

import copy
import os
from pathlib import Path

import h5py
import pytest
from studies import OUTPUT, TRIALS, arrays, config_text, write
from survival import computed

pytestmark = pytest.mark.skipif("GSBENCH_OTHER_PROGRAM" not in os.environ,
                                reason="scripts/mpich.sh runs this")


def test_two_mpis_agree_and_continue_each_other(gsbench):
    other = copy.copy(gsbench)
    other.path = Path(os.environ["GSBENCH_OTHER_PROGRAM"])
    config = write(gsbench, config_text())
    other(config, "-o", "other.h5", env={"GSBENCH_CACHE": gsbench.cwd / "cache"})
    assert "4 ranks" in gsbench(config, "-o", "this.h5", ranks=4).stderr
    assert arrays(gsbench.cwd / "this.h5") == arrays(gsbench.cwd / "other.h5")

    other(config, "--set", "run.trials=6")
    assert computed(gsbench(config, ranks=3)) == TRIALS // 2
    assert arrays(gsbench.cwd / OUTPUT) == arrays(gsbench.cwd / "other.h5")
    with h5py.File(gsbench.cwd / OUTPUT) as file:
        first, second = (text.split(";")[0] for text in file["runs/libraries"].asstr())
    assert first != second
