"""Sampling from Python: what a call adds to the C function, and converting each kind of graph."""

import ctypes
from collections.abc import Iterator
from functools import partial
from typing import Any

import igraph
import networkx
import numpy as np
import scipy.sparse
from numpy.typing import NDArray

import gsbench
from gsbench import library, options

from .bench import Bench
from .tables import Cell, Target, table
from .timing import clocked, warmed

CALLS = (("bfs", "nodes", "100"), ("forest-fire", "nodes", "1000"), ("rw", "queries", "1000"),
         ("maxnode", "queries", "1000"), ("bfs", "nodes", "1%"), ("forest-fire", "nodes", "5%"),
         ("rw", "nodes", "5%"), ("maxnode", "queries", "5%"), ("mimic", "nodes", "1%"))


def time_call(bench: Bench, graph: gsbench.Graph, algorithm: str, unit: str,
              amount: str) -> list[Cell]:
    """Both sides include freeing the result."""
    budget: dict[str, Any] = {unit: amount if "%" in amount else bench.sized(amount, "10")}
    c, network, name = library.load(), graph._network().address, algorithm.encode()
    keywords, result, error = options.keywords(budget), ctypes.c_void_p(), library.CError()

    def bare() -> None:
        library.check(c.gs_network_sample(network, name, keywords, None, result, error), error)
        c.gs_result_free(result)

    def wrapped() -> None:
        gsbench.sample(graph, algorithm, **budget)

    race = bench.race({"C": warmed(clocked(bare)), "Python": warmed(clocked(wrapped))}, short=True)
    call = f"`{algorithm}`, {amount} {unit}"
    return [call, 1e3 * race.median("C"), 1e3 * race.median("Python"),
            bench.scores.add(Target("A Python call, time over the C function's", most=1.2), call,
                             race.ratio("Python", "C"))]


def kinds(count: int, edges: NDArray[np.int64]) -> Iterator[tuple[str, object]]:
    yield "Edge array", edges
    yield "Edge array, large ids", edges * 1_000_003
    yield "Edge array, text ids", np.array([f"n{i}" for i in range(count)], object)[edges]
    half = scipy.sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(count, count))
    yield "CSR matrix", half + half.T
    yield "igraph", igraph.Graph(count, zip(*edges.T.tolist()))
    source = networkx.empty_graph(count)
    source.add_edges_from(zip(*edges.T.tolist()))
    yield "NetworkX", source


def time_kind(bench: Bench, name: str, source: object) -> list[Cell]:
    graph = gsbench.Graph(source)
    race = bench.race({"convert": clocked(partial(gsbench.Graph, source)),
                       **{share: clocked(graph.sample("forest-fire", nodes=share).subgraph)
                          for share in ("0.5%", "5%")}})
    return [name, *(1e3 * race.median(entrant) for entrant in race.readings)]


def python(bench: Bench) -> None:
    """calls beside the C function, and conversions (NetworkX takes 6 GB with -g ba-2m)"""
    for graph in bench.graphs(["ba-2m"]):
        converted = gsbench.Graph(graph.source)
        table(f"Calls on {graph.name}, converted beforehand:",
              ["Call", "C, ms", "Python, ms", "Ratio"],
              (time_call(bench, converted, *call) for call in CALLS
               if call[0] in (bench.chosen_samplers or call)))
    for graph in [] if bench.chosen_samplers else bench.graphs(["ba-200k"]):
        with bench.probe(graph) as probe:
            count, edges = int(probe.size["nodes"]), bench.edges(probe).astype(np.int64)
        table(f"Milliseconds to convert {graph.name}, and to return a sample as the same kind:",
              ["Kind", "Convert", "Return 0.5%", "Return 5%"],
              (time_kind(bench, *kind) for kind in kinds(count, edges)))
