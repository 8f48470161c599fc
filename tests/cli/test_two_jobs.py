"""One output has one writer. The first job reads its graph from a pipe or runs sleeping trials,
so that it lasts for as long as a test needs."""

import contextlib
import os
import time

from studies import OUTPUT, SMALL, arrays, messages, write
from survival import JOURNAL, NO_GRACE, computed, size_of, wait_until
from watching import running

PIPED = SMALL.replace("datasets = ba", "datasets = piped") + "[dataset piped]\npath = pipe\n"
RING = "".join(f"{i} {(i + 1) % 50}\n" for i in range(50))


def test_a_second_job_is_refused_while_the_first_imports(gsbench):
    os.mkfifo(gsbench.cwd / "pipe")
    with running(gsbench, write(gsbench, PIPED)) as first:
        with open(gsbench.cwd / "pipe", "w") as pipe:
            [message] = messages(gsbench(write(gsbench, SMALL, "other.ini"), status=1))
            assert "another job" in message and f"process {first.pid} " in message
            pipe.write(RING)
        assert first.wait() == 0
    assert os.listdir(gsbench.cwd / "results") == ["results.h5"]


def test_a_second_job_is_refused_until_the_first_is_dead(gsbench, plugin):
    write(gsbench, SMALL.replace("trials = 12", "trials = 100000").replace("bfs", "sleeper")
          + f"[algorithm sleeper]\nplugin = {plugin('sleeper')}\nseconds = 0.01\n")
    os.symlink("results", gsbench.cwd / "alias")
    with running(gsbench, "c.ini") as first:
        assert wait_until(lambda: size_of(gsbench.cwd / JOURNAL), first)
        for output, ranks in ((OUTPUT, 2), ("alias/results.h5", None)):
            second = gsbench("c.ini", "-o", output, ranks=ranks, status=1, env=NO_GRACE)
            assert len(messages(second)) == 1 and "another job" in second.stderr
        assert first.poll() is None
        first.kill()
    assert (gsbench.cwd / (OUTPUT + ".lock")).exists()
    assert computed(gsbench("c.ini", "--set", "run.trials=1")) == 0


def test_of_the_rank_zeros_of_a_foreign_launcher_one_runs(gsbench):
    """Another MPI's launcher starts separate processes, as this test does."""
    os.mkfifo(gsbench.cwd / "pipe")
    write(gsbench, PIPED)
    with contextlib.ExitStack() as stack:
        jobs = [stack.enter_context(running(gsbench, "c.ini")) for _ in range(4)]
        deadline = time.monotonic() + 60
        while sum(job.poll() is None for job in jobs) > 1 and time.monotonic() < deadline:
            time.sleep(0.01)
        assert [job.poll() for job in jobs].count(1) == 3
        write(gsbench, RING, "pipe")
        said = [job.communicate()[1] for job in jobs]
    assert sum("another job" in text for text in said) == 3
    assert sum("wrote" in text for text in said) == 1
    assert arrays(gsbench.cwd / OUTPUT)["/studies/s/status"] == bytes([1] * 12)


def test_one_lock_lasts_from_the_import_to_the_trials(gsbench, plugin):
    os.mkfifo(gsbench.cwd / "pipe")
    write(gsbench, PIPED.replace("trials = 12", "trials = 100000").replace("bfs", "sleeper")
          + f"[algorithm sleeper]\nplugin = {plugin('sleeper')}\nseconds = 0.01\n")
    with running(gsbench, "c.ini") as job, open(gsbench.cwd / "pipe", "w") as pipe:
        with open(gsbench.cwd / (OUTPUT + ".lock")) as lock:
            pipe.write(RING)
            pipe.close()
            assert wait_until(lambda: size_of(gsbench.cwd / JOURNAL), job)
            assert os.fstat(lock.fileno()).st_nlink == 1, "releasing a lock removes its file"


def test_a_bad_output_is_refused_before_the_import(gsbench):
    os.mkfifo(gsbench.cwd / "pipe")
    write(gsbench, "my notes", "out.h5")
    refused = gsbench(write(gsbench, PIPED), "-o", "out.h5", status=2, timeout=60)
    assert "not a gsbench results file" in refused.stderr


def test_lone_processes_share_no_folder_of_mpis(gsbench, root):
    """Open MPI 4 would give them all the same one, and those that start together would fail."""
    (gsbench.cwd / "file").touch()
    gsbench(root / "configs/quick.ini", "--output", "lone.h5",
            env={"OMPI_MCA_orte_tmpdir_base": gsbench.cwd / "file/no-folder"})
    assert (gsbench.cwd / "lone.h5").exists()
