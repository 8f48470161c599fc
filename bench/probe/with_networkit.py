"""The same jobs done by NetworKit, in a Python of its own. main.c describes the protocol."""

import sys
import time
from collections.abc import Callable
from typing import Any

import networkit as nk
import numpy as np

# Like gsbench's generators of these names, with their default parameters.
GENERATORS: dict[str, Callable[[int], Any]] = {
    "barabasi-albert": lambda n: nk.generators.BarabasiAlbertGenerator(2, n),
    "erdos-renyi": lambda n: nk.generators.ErdosRenyiGenerator(n, 10 / (n - 1)),
    "lfr": lambda n: nk.generators.LFRGenerator(n).generatePowerlawDegreeSequence(10, 100, -2.5)
    .generatePowerlawCommunitySizeSequence(20, 200, -1.5).setMu(0.2),
    "rmat": lambda n: nk.generators.RmatGenerator(n.bit_length() - 1, 16, 0.57, 0.19, 0.19, 0.05),
    "stochastic-block": lambda n: nk.generators.ClusteredRandomGraphGenerator(
        n, 10, 8 / (n / 10), 2 / (0.9 * n)),
    "watts-strogatz": lambda n: nk.generators.WattsStrogatzGenerator(n, 5, 0.1),
}

READERS: dict[str, Callable[[], Any]] = {
    "edgelist": lambda: nk.graphio.EdgeListReader(" ", 0),
    "metis": lambda: nk.graphio.METISGraphReader(),
}


class Jobs:
    """Each returns its figures."""
    graph: Any
    clock: Callable[[], float]
    later: Callable[[], dict[str, float]]  # more figures, whose working out is not to be timed

    def threads(self, count: str) -> dict[str, float]:
        nk.setNumberOfThreads(int(count))
        self.clock = time.process_time if count == "1" else time.perf_counter
        return {}

    def open(self, offsets: str, targets: str) -> dict[str, float]:
        degrees = np.diff(np.fromfile(offsets, np.int64))
        rows = np.repeat(np.arange(len(degrees), dtype=np.uint64), degrees)
        columns = np.fromfile(targets, np.uint32).astype(np.uint64)
        self.graph = nk.Graph(len(degrees))
        self.graph.addEdges((rows[rows < columns], columns[rows < columns]))
        return {}

    def bfs(self) -> dict[str, float]:
        nk.distance.BFS(self.graph, 0, storePaths=False).run()
        return {"entries": 2 * self.graph.numberOfEdges()}

    def clustering(self) -> dict[str, float]:
        local = nk.centrality.LocalClusteringCoefficient(self.graph, turbo=True).run()
        self.later = lambda: {"clustering": float(np.mean(local.scores()))}
        return {}

    def read(self, path: str, form: str) -> dict[str, float]:
        self.graph = READERS[form]().read(path)
        return {"edges": self.graph.numberOfEdges()}

    def generate(self, name: str, nodes: str) -> dict[str, float]:
        if name not in GENERATORS:
            return {"edges": float("nan")}
        self.graph = GENERATORS[name](int(nodes)).generate()
        return {"edges": self.graph.numberOfEdges()}


def main() -> None:
    jobs = Jobs()
    jobs.threads("1")
    for line in sys.stdin:
        least, name, *words = line.rstrip("\n").split("\t")
        clock, repeats, seconds = jobs.clock, 0, 0.0
        while repeats == 0 or seconds < float(least):
            jobs.later = dict
            began = clock()
            figures = getattr(jobs, name)(*words)
            seconds += clock() - began
            repeats += 1
        figures.update(jobs.later(), seconds=seconds / repeats)
        print(*(f"{key}={value}" for key, value in figures.items()), flush=True)


if __name__ == "__main__":
    main()
