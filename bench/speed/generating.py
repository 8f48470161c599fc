"""Every generator, with its default parameters."""

import math
from collections.abc import Callable
from functools import partial

import igraph

from .bench import Bench
from .files import imported
from .tables import Cell, table
from .timing import Entrants, clocked


def blocks_with_igraph(n: int) -> object:
    chances = [[8 / (n / 10) if a == b else 2 / (0.9 * n) for b in range(10)] for a in range(10)]
    return igraph.Graph.SBM(n, chances, [n // 10 + (block < n % 10) for block in range(10)])


IGRAPH: dict[str, Callable[[int], object]] = {
    "barabasi-albert": lambda n: igraph.Graph.Barabasi(n, 2),
    "erdos-renyi": lambda n: igraph.Graph.Erdos_Renyi(n, 10 / (n - 1)),
    "stochastic-block": blocks_with_igraph,
    "watts-strogatz": lambda n: igraph.Graph.Watts_Strogatz(1, n, 5, 0.1),
}


def generators(bench: Bench) -> None:
    """every generator, beside igraph and NetworKit"""
    scales = bench.sized([16, 19], [9, 10])
    rows: list[list[Cell]] = []
    # Python's generator, which igraph would call for each number, is far slower than its own.
    igraph.set_random_number_generator(None)
    with bench.probe() as probe, bench.networkit() as networkit:
        for name in bench.listed("generators"):
            by_scale = "  scale = " in bench.gsbench("describe", name)
            small, large = (f"{name}(scale={scale})" if by_scale else f"{name}(nodes={2**scale})"
                            for scale in scales)
            entrants: Entrants = {"drawn": probe.job("generate", small),
                                  "small": partial(imported, bench, small),
                                  "large": partial(imported, bench, large)}
            if name in IGRAPH:
                entrants["igraph"] = clocked(partial(IGRAPH[name], 2**scales[0]))
            if networkit and not math.isnan(networkit.ask("generate", name, 512)["edges"]):
                entrants["NetworKit"] = networkit.job("generate", name, 2**scales[0])
            race = bench.race(entrants)
            rows.append([f"`{name}`", race.median("drawn", "edges/seconds") / 1e6,
                         race.median("small", "edges/seconds") / 1e6,
                         race.ratio("igraph", "small"), race.ratio("NetworKit", "small"),
                         race.ratio("large", "small", "seconds/edges")])
    table(f"{2**scales[0]:,} nodes on one thread. A finished graph is sorted and in the cache, "
          "where the peers' is only in memory:",
          ["Generator", "Drawn, M edges/s", "Finished, M edges/s", "× igraph", "× NetworKit",
           f"Time an edge at {2**scales[1]:,} nodes over that"], rows)
