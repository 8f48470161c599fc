"""SIGKILL at seeded random moments, then the same command again.

GSBENCH_KILLS is the least number of kills, and GSBENCH_KILL_SEED chooses the moments. With pytest's
-s, the test prints what they hit.
"""

import collections
import contextlib
import fcntl
import itertools
import os
import random
import re
import shutil
import signal
import time
from pathlib import Path

import pytest
import survival
from studies import OUTPUT, SMALL, arrays, write
from survival import JOURNAL, NO_GRACE, TRIALS, computed, differences, prepare, size_of, wait_until

whole = survival.whole

VICTIMS = {"plain": 0, "master": 0, "worker": 1}  # and their ranks
STAGES = ["import", "trials", "publishing"]


def ranks_below(launcher, program):
    """{rank: process id} of the launcher's descendants that run the program."""
    children = collections.defaultdict(list)
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            parent = int((folder / "stat").read_bytes().rsplit(b")", 1)[1].split()[1])
            children[parent].append(int(folder.name))
    ranks, family = {}, [launcher]
    for pid in family:
        family += children[pid]
        with contextlib.suppress(OSError):
            if os.path.samefile(f"/proc/{pid}/exe", program):
                for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                    if entry.startswith((b"PMIX_RANK=", b"PMI_RANK=")):
                        ranks[int(entry.split(b"=")[1])] = pid
    return ranks


def send(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


class Job:
    """A run of c.ini, and what can be seen of it from outside."""

    def __init__(self, program, ranks):
        self.program = program
        self.log = program.cwd / "log"
        self.old_drafts = self.drafts()
        self.old_journal = size_of(program.cwd / JOURNAL)
        self.old_cache = self.cached()
        with open(self.log, "w") as log:
            self.process = program.start("c.ini", ranks=ranks, env=NO_GRACE, stdout=log, stderr=log)
        self.pids = {} if ranks else {0: self.process.pid}
        while len(self.pids) < (ranks or 1) and self.process.poll() is None:
            time.sleep(0.01)
            self.pids = ranks_below(self.process.pid, program.path)

    def drafts(self):
        return set((self.program.cwd / OUTPUT).parent.glob("*.draft"))

    def cached(self):
        return set(self.program.cache.glob("*/*.*"))

    def stage(self):
        if self.drafts() - self.old_drafts:
            return "publishing"
        said = self.log.read_text()
        if "gsbench: ran " in said or "nothing to run" in said:
            return "around publishing"
        if "gsbench: running" in said:
            return "trials"
        return "import" if self.cached() - self.old_cache else "start"

    def aim(self, stage, rng):
        """Waits for a random moment that is likely to lie in the stage."""
        files, growth = rng.randint(1, 4), rng.randrange(5 << 20)
        signs = {
            "import": lambda: len(self.cached() - self.old_cache) >= files,
            "trials": lambda: size_of(self.program.cwd / JOURNAL) > self.old_journal + growth,
            "publishing": lambda: self.drafts() - self.old_drafts,
            "any": lambda: True,
        }
        wait_until(signs[stage], self.process)
        time.sleep(rng.uniform(0, {"publishing": 0.06, "any": 0.6}.get(stage, 0.005)))

    def kill(self, rank):
        """Returns the stage that the kill hit, or None if the run was over."""
        stage = None
        if self.process.poll() is None and rank in self.pids:
            send(self.pids.values(), signal.SIGSTOP)  # so that the stage is the kill's own
            try:
                stage = self.stage()
                send([self.pids[rank]], signal.SIGKILL)
            finally:
                send(self.pids.values(), signal.SIGCONT)
        ended_well = self.process.wait(timeout=120) == 0
        assert stage or ended_well, self.log.read_text()
        return None if ended_well else stage


def await_unlocked(program):
    """A launcher can end before the last of its ranks has."""
    with contextlib.suppress(FileNotFoundError), open(program.cwd / (OUTPUT + ".lock"), "r+") as f:
        fcntl.lockf(f, fcntl.LOCK_EX)


def test_a_rerun_after_kills_gives_the_uninterrupted_result(gsbench, whole, tmp_path_factory):
    wanted = int(os.environ.get("GSBENCH_KILLS", 12))
    rng = random.Random(int(os.environ.get("GSBENCH_KILL_SEED", 1)))
    gsbench.env["TMPDIR"] = str(tmp_path_factory.mktemp("mpi"))  # for what killed ranks leave
    prepare(gsbench)
    output = gsbench.cwd / OUTPUT
    gsbench("c.ini", "--set", "run.trials=20", "-o", "earlier.h5")
    earlier = gsbench.cwd / "earlier.h5"

    required = list(itertools.product(VICTIMS, STAGES))
    tally, reruns, resumed = collections.Counter(), 0, 0
    while (unhit := [each for each in required if not tally[each]]) or sum(tally.values()) < wanted:
        assert reruns < 2 * wanted + 50, f"no kill hit {unhit}"
        shutil.rmtree(output.parent, ignore_errors=True)
        shutil.rmtree(gsbench.cache)
        stored = 0
        if reruns % 2:
            output.parent.mkdir()
            shutil.copy(earlier, output)
            stored = 20 * 6
        targets = [rng.choice(unhit or required)]
        targets += [(rng.choice(list(VICTIMS)), rng.choice([*STAGES[1:], "any"]))
                    for _ in range(2 if reruns % 4 == 3 else 0)]
        hits = []
        for victim, stage in targets:
            job = Job(gsbench, None if victim == "plain" else rng.randint(2, 3))
            job.aim(stage, rng)
            if hit := job.kill(VICTIMS[victim]):
                hits.append((victim, hit))
            await_unlocked(gsbench)
            if stored or output.exists():
                assert arrays(output), hits

        left = computed(gsbench("c.ini", ranks=rng.choice([None, None, 2])))
        assert not differences(output, whole), hits
        assert os.listdir(output.parent) == ["results.h5"], hits
        assert left <= TRIALS - stored, hits
        if any(stage == "publishing" for _, stage in hits):
            assert left == 0, hits
        tally.update(hits)
        reruns += 1
        resumed += 0 < left < TRIALS - stored
    assert resumed > 0
    print(f"\n{sum(tally.values())} kills, {reruns} reruns, {resumed} from a partial journal")
    for (victim, stage), count in sorted(tally.items()):
        print(f"{count:5} {victim}, {stage}")


@pytest.mark.parametrize("ranks", [None, 3])
def test_a_kill_loses_only_the_last_second(gsbench, plugin, ranks, tmp_path_factory):
    """A busy machine can hold up any one run, so one of three must keep the promise."""
    gsbench.env["TMPDIR"] = str(tmp_path_factory.mktemp("mpi"))
    write(gsbench, SMALL.replace("bfs", "ticker").replace("trials = 12", "trials = 100000")
          + f"[algorithm ticker]\nplugin = {plugin('ticker')}\n")
    for delay in (1.5, 1.7, 1.9):
        shutil.rmtree(gsbench.cwd / "results", ignore_errors=True)
        job = Job(gsbench, ranks)
        assert wait_until(lambda: "tick " in job.log.read_text(), job.process)
        time.sleep(delay)
        killed = time.monotonic()
        assert job.kill(0) == "trials"
        await_unlocked(gsbench)
        ticks = map(float, re.findall(r"tick (\d+\.\d{9})", job.log.read_text()))
        due = sum(tick < killed - 1 for tick in ticks)
        left = re.search(r"To run: ([\d,]+)", gsbench("plan", "c.ini").stdout)[1]
        saved = 100000 - int(left.replace(",", ""))
        if saved >= due:
            break
    assert saved >= due > 0


def test_drafts_that_killed_importers_leave_are_removed_once_old(gsbench):
    def drafts():
        return list(gsbench.cache.rglob("*.graph.*.draft"))

    for seed in range(20):
        with gsbench.start("info", f"barabasi-albert(nodes=200k,seed={seed})") as process:
            wait_until(drafts, process)
            process.kill()
        if drafts():
            break
    [draft] = drafts()
    gsbench("info", "barabasi-albert(nodes=100)")
    assert draft.exists(), "its writer could be alive on another host"
    os.utime(draft, (time.time() - 3700,) * 2)
    gsbench("info", "barabasi-albert(nodes=100)")
    assert not drafts()
