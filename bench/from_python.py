#!/usr/bin/env python3
"""Times sampling from Python: a call beside the bare C function that it wraps, then converting
each kind of graph and getting a sample back as that kind. Run it on an idle machine:

    PYTHONPATH=analysis GSBENCH_LIBRARY=build/libgsbench.so bench/from_python.py [calls] [kinds]

A NetworkX graph of the default size takes about 6 GB."""

import argparse
import ctypes
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import gsbench
from gsbench import library, options

CALLS = (("bfs", "nodes", "100"), ("forest-fire", "nodes", "1000"), ("rw", "queries", "1000"),
         ("maxnode", "queries", "1000"), ("bfs", "nodes", "1%"), ("forest-fire", "nodes", "5%"),
         ("rw", "nodes", "5%"), ("maxnode", "queries", "5%"), ("mimic", "nodes", "1%"))
SECONDS = 2  # for each row of calls


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    value = work()
    return time.perf_counter() - began, value


def time_call(graph: gsbench.Graph, algorithm: str, budget: dict[str, Any]) -> tuple[float, float]:
    """Median seconds in C and from Python, taking turns. Both include freeing the result."""
    c, network, name = library.load(), graph._network().address, algorithm.encode()
    keywords, result, error = options.keywords(budget), ctypes.c_void_p(), library.CError()

    def bare() -> None:
        library.check(c.gs_network_sample(network, name, keywords, None, result, error), error)
        c.gs_result_free(result)

    def wrapped() -> None:
        gsbench.sample(graph, algorithm, **budget)

    bare()
    rounds: list[tuple[float, float]] = []
    end = time.monotonic() + SECONDS
    while len(rounds) < 3 or time.monotonic() < end:
        rounds.append((timed(bare)[0], timed(wrapped)[0]))
    in_c, in_python = np.median(rounds, axis=0)
    return in_c, in_python


def calls(graph: gsbench.Graph) -> None:
    print("| Call | C, ms | Python, ms | Ratio |\n|---|---|---|---|")
    for algorithm, unit, amount in CALLS:
        in_c, in_python = time_call(graph, algorithm, {unit: amount})
        print(f"| {algorithm}, {amount} {unit} | {1e3 * in_c:.3f} | {1e3 * in_python:.3f} | "
              f"{in_python / in_c:.2f} |", flush=True)


def time_kind(name: str, source: object) -> None:
    seconds, graph = timed(lambda: gsbench.Graph(source))
    samples = [graph.sample("forest-fire", nodes=nodes) for nodes in (1000, "5%")]
    back = [np.median([timed(sample.subgraph)[0] for _ in range(3)]) for sample in samples]
    print(f"| {name} | {seconds:.2f} | {1e3 * back[0]:.1f} | {1e3 * back[1]:.1f} |", flush=True)


def kinds(graph: gsbench.Graph) -> None:
    import igraph
    import networkx
    import scipy.sparse

    whole = graph.sample("bfs", nodes="100%")
    edges, count = np.array(whole.nodes, np.int64)[whole._ends], whole.node_count
    print("| Kind | Convert, s | Return 1000 nodes, ms | Return 5%, ms |\n|---|---|---|---|")
    time_kind("edge array", edges)
    time_kind("edge array, large ids", edges * 1_000_003)
    time_kind("edge array, text ids", np.array([f"n{i}" for i in range(count)], object)[edges])
    half = scipy.sparse.csr_matrix((np.ones(len(edges)), edges.T), shape=(count, count))
    time_kind("CSR matrix", half + half.T)
    time_kind("igraph", igraph.Graph(count, zip(*edges.T.tolist())))
    source = networkx.empty_graph(count)
    source.add_edges_from(zip(*edges.T.tolist()))
    time_kind("NetworkX", source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="calls|kinds", default=["calls", "kinds"])
    parser.add_argument("--nodes", default="2M", help="of the Barabási–Albert graph")
    arguments = parser.parse_args()
    parts = {"calls": calls, "kinds": kinds}
    if not set(arguments.parts) <= set(parts):
        parser.error("the parts are calls and kinds")
    graph = gsbench.Graph(f"barabasi-albert(nodes={arguments.nodes},edges_per_node=8)")
    for part in arguments.parts:
        parts[part](graph)


if __name__ == "__main__":
    main()
