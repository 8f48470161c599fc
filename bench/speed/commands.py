"""Whole processes: every command, every sampler through each interface, and a live crawl."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import h5py

import gsbench
from probe import source

from .bench import PROBES, Bench
from .graphs import Graph
from .tables import Cell, Target, table
from .timing import Entrant, Entrants, Reading, clocked


def dataset(graph: Graph) -> str:
    if not graph.is_generated:
        return f"[dataset g]\npath = {graph.source}\n"
    name, settings = graph.source[:-1].split("(")
    return "\n".join(["[dataset g]", f"generator = {name}", *settings.split(","), ""])


def command(bench: Bench, *arguments: object, clearing: str = "") -> Entrant:
    """`clearing` is a pattern for what an earlier turn left behind."""
    def entrant(turn: int) -> Reading:
        for path in bench.folder.glob(clearing) if clearing else ():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        return clocked(partial(bench.gsbench, *arguments))(turn)
    return entrant


def seeded(work: Callable[[int], object]) -> Entrant:
    return lambda turn: clocked(partial(work, turn + 1))(turn)


def studies(samplers: dict[str, Reading], budget: int, trials: int) -> str:
    text = ""
    for n, (name, traits) in enumerate(samplers.items()):
        text += (f"[algorithm a{n}]\n{'plugin' if '/' in name else 'sampler'} = {name}\n"
                 f"[study s{n}]\ndatasets = g\nalgorithms = a{n}\ntrials = {trials}\n"
                 f"budget = {budget}\nunit = {'nodes' if traits['plans'] else 'queries'}\n"
                 + "".join(f"{key} = free\n" for key in ("degrees", "jumps") if traits[key]))
    return text


def through_interfaces(bench: Bench, graph: Graph, samplers: dict[str, Reading]) -> None:
    converted = gsbench.Graph(graph.source, component="largest")
    with bench.probe(graph) as probe:
        budget = probe.share(2)
        (bench.folder / "all.ini").write_text(
            dataset(graph) + studies(samplers, budget, bench.sized(20, 1)))

        def sample(name: str, unit: str, seed: int) -> None:
            bench.gsbench("sample", graph.source, name, f"--{unit}", budget, "--seed", seed,
                          "--component", "largest", "-o", os.devnull,
                          *["--crawl-only"] * (name == "mimic"))

        def call(name: str, unit: str, seed: int) -> None:
            amount: dict[str, Any] = {unit: budget}
            converted.sample(name, seed=seed, crawl_only=name == "mimic", **amount)

        entrants: Entrants = {}
        for name, traits in samplers.items():
            unit = "nodes" if traits["plans"] else "queries"
            entrants.update({(name, "bare"): probe.trials(name, budget, checkpoints=1),
                             (name, "sample"): seeded(partial(sample, name, unit)),
                             (name, "Python"): seeded(partial(call, name, unit))})
        entrants["run"] = command(bench, "all.ini", "-o", "all.h5", clearing="all.h5*")
        race = bench.race(entrants, patience=0.2)
    with h5py.File(bench.folder / "all.h5") as results:
        in_run = [float(results[f"studies/s{n}/seconds"][()].mean()) for n in range(len(samplers))]
    table(f"Milliseconds for a budget of 2% of {graph.name}. `sample` is the whole process, which "
          "also measures and writes the sample:",
          ["Sampler", "A bare trial", "A trial of a run", "`sample`", "`Graph.sample`"],
          ([f"`{name}`", 1e3 * race.median((name, "bare")), 1e3 * seconds,
            1e3 * race.median((name, "sample")), 1e3 * race.median((name, "Python"))]
           for name, seconds in zip(samplers, in_run)))


def interfaces(bench: Bench) -> None:
    """every sampler through a config, `sample` and Python"""
    for graph in bench.graphs(["rmat-15"]):
        through_interfaces(bench, graph, bench.samplers())


STUDY = "[study s]\ndatasets = g\nalgorithms = bfs, mod, rw\nbudget = 1%\ncheckpoints = 10\n"

SAMPLE = "sample GRAPH forest-fire --nodes 5%"

# In an order in which each finds the files that it needs.
COMMANDS = ["--version", "list", "describe mod", "info GRAPH --quick", "info GRAPH",
            SAMPLE, "sample GRAPH mod --queries 10% -o out.graphml",
            "plan c.ini", "fetch c.ini", "c.ini -o new.h5", "c.ini -o done.h5",
            "status c.ini -o done.h5", "merge done.h5 new.h5 -o merged.h5",
            "replay done.h5 s g mod 0", "check mod"]
LABELS = {"c.ini -o new.h5": "A run of 60 trials", "c.ini -o done.h5": "The same, all done already"}


def commands(bench: Bench) -> None:
    """every command, as a whole process on a cached graph"""
    others = bench.gsbench("--help").split("other commands")[1].split("\n\n")[0]
    bench.require_all("command", re.findall(r"^  (\w+)", others, re.MULTILINE),
                      ["crawl", *(line.split()[0] for line in COMMANDS)])
    races = {}
    for graph in bench.graphs(["facebook", "caida", "rmat-15", "lfr-1m"]):
        (bench.folder / "c.ini").write_text(f"{dataset(graph)}{STUDY}trials = 20\n")
        (bench.folder / "done.h5").unlink(missing_ok=True)
        entrants = {line: command(bench, *(graph.source if word == "GRAPH" else word
                                           for word in line.split()),
                                  clearing="new.h5*" if line.endswith("-o new.h5") else "")
                    for line in COMMANDS}
        if not bench.smoke:
            bench.race(entrants, patience=0)  # fills the cache, and done.h5
        race = races[graph.name] = bench.race(entrants, patience=0.25, short=True)
        with bench.probe(graph) as probe:
            if probe.size["edges"] < 1e6:
                bench.scores.add(Target("`sample` on a small cached graph, whole process, ms",
                                        most=20), graph.name, 1e3 * race.median(SAMPLE))
    table("Milliseconds:", ["Command", *races],
          ([LABELS.get(line, f"`{line}`"), *(1e3 * race.median(line) for race in races.values())]
           for line in COMMANDS))


def store_barely(bench: Bench, replies: int) -> None:
    """The least that storing each reply before its use can cost."""
    with open(bench.folder / "bare.log", "wb", buffering=0) as log:
        for _ in range(replies):
            log.write(b"r" * 128)
            os.fdatasync(log.fileno())


def live(bench: Bench) -> None:
    """a live crawl over a source that costs next to nothing"""
    queries = bench.sized(1000, 10)
    shell = shlex.join([sys.executable, "-IS", str(PROBES / "source.py")])
    rows: list[list[Cell]] = []
    for name, traits in bench.samplers(["bfs", "maxnode", "rw"]).items():
        if any(traits[need] for need in ("plans", "whole_graph", "degrees", "jumps")):
            continue
        crawl = "crawl", name, "--source", shell, "--start", 0, "--queries", queries, "-o", "live"
        call = partial(gsbench.crawl, neighbors=source.neighbors, algorithm=name, start=0,
                       output=None)
        race = bench.race({"new": command(bench, *crawl, clearing="live"),
                           "resumed": command(bench, *crawl),
                           "disk": clocked(partial(store_barely, bench, queries)),
                           "Python": clocked(partial(call, queries=queries)),
                           "longer": clocked(partial(call, queries=30 * queries))}, patience=1)
        rows.append([f"`{name}`", 1e6 * race.median("new") / queries, race.ratio("new", "disk"),
                     1e6 * race.median("resumed") / queries, 1e6 * race.median("Python") / queries,
                     race.ratio("longer", "Python") / 30])
    table(f"Microseconds a query in a crawl of {queries:,}, with the process's start and its "
          "output:",
          ["Sampler", "`crawl`", "Over bare synced writes", "Resumed with every reply stored",
           "`gsbench.crawl`, storing nothing", "At 30 times the budget, over that"], rows)
