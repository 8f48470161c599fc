"""Recall, communities, components, modularity and clustering by degree, against igraph."""

import json
import math
import random

import h5py
import numpy as np
import pytest

igraph = pytest.importorskip("igraph")

COVERAGE = ["recall_degree", "recall_pagerank", "recall_core", "recall_betweenness",
            "community_coverage"]
METRICS = ",".join([*COVERAGE, *("observed_" + name for name in COVERAGE), "components",
                    "modularity", "clustering_distance"])
CONFIG = f"""
[run]
output = out.h5
trials = 6
[dataset g]
path = g.txt
component = all
[study s]
datasets = g
algorithms = mod, mhrw
budget = 300
checkpoints = 3
metrics = {METRICS}
"""


def write(gsbench, graph):
    """A loop names each node, so that isolated ones are in the file too."""
    pairs = graph.get_edgelist() + [(node, node) for node in range(graph.vcount())]
    (gsbench.cwd / "g.txt").write_text("".join(f"{a} {b}\n" for a, b in pairs))


def villages():
    """Dense groups in a ring, which any run of Louvain finds; then a pair and an isolated node."""
    rng = random.Random(1)
    membership, edges = [], []
    for group in range(40):
        nodes = range(len(membership), len(membership) + rng.randint(25, 40))
        membership += [group] * len(nodes)
        density = rng.uniform(0.6, 0.9)
        edges += [(a, b) for a in nodes for b in nodes if a < b and rng.random() < density]
        edges += [(nodes[0], nodes[0] - 1)] * (group > 0)
    size = len(membership)
    edges += [(rng.randrange(size), rng.randrange(size)) for _ in range(300)]
    graph = igraph.Graph(size + 3, edges + [(size, size + 1)]).simplify()
    return graph, membership + [40, 40, 41]


def recall(scores, nodes):
    """The mean over all ways to break ties."""
    scores = np.array(scores, dtype=float)
    places = max(10, math.ceil(len(scores) / 100))
    last = np.sort(scores)[-places]
    tied = np.isclose(scores, last, rtol=1e-9, atol=0)
    above = (scores > last) & ~tied
    return (above + tied * (places - above.sum()) / tied.sum())[sorted(nodes)].sum() / places


def curve(graph):
    bins = {}
    for degree, value in zip(graph.degree(), graph.transitivity_local_undirected()):
        if degree > 1:
            bins.setdefault(degree.bit_length(), []).append(value)
    return {key: np.mean(values) for key, values in bins.items()}


def sample(gsbench, *arguments):
    return json.loads(gsbench("sample", "g.txt", "--component", "all", "--json",
                              "--metrics", METRICS, *arguments).stdout)


@pytest.mark.parametrize("algorithm, model", [
    ("bfs", ()), ("mhrw", ()), ("oracle", ()), ("random", ("--reply_limit", 4))])
def test_values_equal_igraphs(gsbench, algorithm, model):
    graph, membership = villages()
    write(gsbench, graph)
    facts = sample(gsbench, algorithm, "--queries", 250, *model)
    kept = [int(node) for node in facts["nodes"]]
    sets = {"": kept}
    if not model:
        queried = [int(node) for node in facts["query_order"]]
        sets["observed_"] = set().union(*graph.neighborhood(queried))
    scores = dict(degree=graph.degree(), pagerank=graph.pagerank(), core=graph.coreness(),
                  betweenness=graph.betweenness())
    expected = {"betweenness_sources": graph.vcount()}
    for prefix, nodes in sets.items():
        expected.update({f"{prefix}recall_{name}": recall(scores[name], nodes) for name in scores})
        expected[prefix + "community_coverage"] = len({membership[v] for v in nodes}) / 42
    part = igraph.Graph(len(kept), [[kept.index(int(v)) for v in edge] for edge in facts["edges"]])
    ours, theirs = curve(part), curve(graph)
    expected.update(
        components=len(part.connected_components()),
        modularity=part.modularity([membership[node] for node in kept]),
        clustering_distance=np.mean([abs(ours[key] - theirs[key]) for key in ours.keys() & theirs]))
    assert {name: facts[name] for name in expected} == pytest.approx(expected, abs=1e-12)


def test_ids_settle_no_ties(gsbench):
    write(gsbench, igraph.Graph.Lattice([12, 12], circular=True))
    facts = sample(gsbench, "bfs", "--queries", 36)
    assert [facts[name] for name in COVERAGE[:4]] == [0.25] * 4


def test_too_many_shortest_paths_are_refused(gsbench):
    """Each of the 700 links of this chain triples them."""
    write(gsbench, igraph.Graph([(4 * link + end, 4 * link + way)
                                 for link in range(700) for way in (1, 2, 3) for end in (0, 4)]))
    result = gsbench("sample", "g.txt", "bfs", "--queries", 5, "--metrics", "recall_betweenness",
                     status=2)
    assert "1e308 shortest paths" in result.stderr


def test_sample_pays_only_for_what_it_is_asked(gsbench):
    write(gsbench, igraph.Graph.Famous("Zachary"))
    command = ("sample", "g.txt", "bfs", "--queries", 5)
    gsbench(*command)
    assert not list(gsbench.cache.rglob("*.top-*")) + list(gsbench.cache.rglob("*.partition"))
    gsbench(*command, "--metrics", "recall_core")
    assert [path.suffix for path in gsbench.cache.rglob("*.top-*")] == [".top-core"]
    for names, words in ("recal_core", "recall_core"), ("degree_ccdf", "study"), (",", "name a"):
        assert words in gsbench(*command, "--metrics", names, status=2).stderr


def run_study(gsbench, *options, ranks=None):
    (gsbench.cwd / "out.h5").unlink(missing_ok=True)
    gsbench("c.ini", *options, ranks=ranks)
    with h5py.File(gsbench.cwd / "out.h5") as file:
        names = [*METRICS.split(","), "true_components", "true_modularity", "betweenness_sources"]
        return {name: file["studies/s"][name][:].tolist() for name in names}


def test_a_study_is_the_same_on_any_ranks_and_after_damage(gsbench):
    graph, membership = villages()
    write(gsbench, graph)
    (gsbench.cwd / "c.ini").write_text(CONFIG)
    first = run_study(gsbench, "--threads", 1)
    assert first["true_components"] == [3]
    assert first["true_modularity"] == pytest.approx([graph.modularity(membership)])
    assert first["betweenness_sources"] == [graph.vcount()]
    for pattern in "*.top-*", "*.partition", "*.clustering-curve":
        for path in gsbench.cache.rglob(pattern):
            path.write_bytes(path.read_bytes()[::-1])
    np.testing.assert_equal(run_study(gsbench, "--threads", 2, ranks=2), first)

    replay = ("replay", "out.h5", "s", "g", "mhrw", 4)
    assert "identical" in gsbench(*replay, env={"GSBENCH_CACHE": gsbench.cwd / "new"}).stderr
