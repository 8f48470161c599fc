"""gsbench info, against igraph and against the Max-Node paper's Table 2."""

import json
import math
import random

import pytest


def info(gsbench, *arguments, **options):
    result = gsbench("info", *arguments, "--json", **options)
    return json.loads(result.stdout, parse_constant=pytest.fail)


def effective_diameter(graph):
    counts = [count for _, _, count in graph.path_length_hist(directed=False).bins()]
    within = [sum(counts[:distance]) / sum(counts) for distance in range(len(counts) + 1)]
    below = max(distance for distance, share in enumerate(within) if share < 0.9)
    return below + (0.9 - within[below]) / (within[below + 1] - within[below])


@pytest.mark.parametrize("component", ["all", "largest"])
@pytest.mark.parametrize("seed", range(4))
def test_properties_equal_igraphs(gsbench, tmp_path, seed, component):
    igraph = pytest.importorskip("igraph")
    rng = random.Random(seed)
    pairs = [(int(150 * rng.random() ** 3), rng.randrange(150)) for _ in range(150 << seed)]
    pairs += [(200, 201), (202, 202)]
    (tmp_path / "g.txt").write_text("".join(f"{a} {b}\n" for a, b in pairs))
    whole = igraph.Graph.TupleList((str(a), str(b)) for a, b in pairs).simplify()
    parts = whole.connected_components()
    graph = parts.giant() if component == "largest" else whole

    got = info(gsbench, "g.txt", "--component", component)
    expected = {
        "nodes": graph.vcount(),
        "edges": graph.ecount(),
        "isolated_nodes": graph.degree().count(0),
        "mean_degree": 2 * graph.ecount() / graph.vcount(),
        "max_degree": graph.maxdegree(),
        "density": graph.density(),
        "degeneracy": max(graph.coreness()),
        "components": len(graph.connected_components()),
        "largest_component_nodes": parts.giant().vcount(),
        "largest_component_edges": parts.giant().ecount(),
        "diameter_lower_bound": parts.giant().diameter(),
        "effective_diameter_estimate": effective_diameter(parts.giant()),
        "triangles": len(graph.cliques(3, 3)),
        "transitivity": graph.transitivity_undirected(),
        "clustering": graph.transitivity_avglocal_undirected(mode="zero"),
        "assortativity": graph.assortativity_degree(directed=False),
    }
    assert {key: got[key] for key in expected} == pytest.approx(expected, abs=1e-12)
    loops = sum(a == b for a, b in pairs)
    assert got["dropped"] == {
        "self_loops": loops,
        "duplicates": len(pairs) - loops - whole.ecount(),
        "reciprocal_pairs": len({(a, b) for a, b in pairs if a < b} & {(b, a) for a, b in pairs}),
        "direction": 0,
        "extra_columns": 0,
        "components": len(parts) - 1 if component == "largest" else 0,
        "component_nodes": whole.vcount() - graph.vcount(),
        "component_edges": whole.ecount() - graph.ecount(),
    }


@pytest.mark.parametrize("name, file, nodes, edges", [
    ("enron", "email-Enron.txt.gz", 36692, 183831),
    ("grad", "grad_edges.gz", 503, 3256),
    ("undergrad", "rice-facebook-undergrads-links.txt.gz", 1220, 43208),
])
def test_counts_are_those_of_table_2(gsbench, real_file, name, file, nodes, edges):
    path = real_file(file)
    by_name = info(gsbench, name, env={"GSBENCH_DATA": path.parent})
    assert (by_name["nodes"], by_name["edges"]) == (nodes, edges)
    assert info(gsbench, path)["hash"] == by_name["hash"]


@pytest.mark.parametrize("file, modularity", [
    ("email-Enron.txt.gz", 0.598),
    ("grad_edges.gz", 0.692),
    ("rice-facebook-undergrads-links.txt.gz", 0.394),
])
def test_modularity_is_near_that_of_table_2(gsbench, real_file, file, modularity):
    facts = info(gsbench, real_file(file))
    assert facts["modularity"] == pytest.approx(modularity, abs=0.02)


def test_distances_are_estimated_on_a_larger_graph(gsbench, tmp_path):
    igraph = pytest.importorskip("igraph")
    grid = igraph.Graph.Lattice([30, 100], circular=False)
    grid.write_edgelist(str(tmp_path / "g.txt"))
    facts = info(gsbench, "g.txt")
    assert facts["diameter_lower_bound"] == 29 + 99
    assert facts["effective_diameter_estimate"] == pytest.approx(effective_diameter(grid), rel=0.03)


def test_planted_blocks_are_found_the_same_way_each_time(gsbench, tmp_path):
    graph = "stochastic-block(nodes=2k,blocks=8,mean_degree=30,mixing=0.2)"
    facts = info(gsbench, graph)
    assert facts["communities"] == 8
    assert facts["modularity"] == pytest.approx(0.8 - 1 / 8, abs=0.01)
    shapeless = "erdos-renyi(nodes=1k)"
    first = info(gsbench, shapeless)
    assert info(gsbench, shapeless) == first
    assert info(gsbench, shapeless, env={"GSBENCH_CACHE": tmp_path / "other"}) == first


def test_slow_values_are_skipped_or_asked_for(gsbench):
    large = "watts-strogatz(nodes=2001,mean_degree=200,rewiring=0)"
    for facts in info(gsbench, large), info(gsbench, "lfr", "--quick"):
        assert facts["modularity"] is None and facts["diameter_lower_bound"] is None
        assert "--full" in facts["skipped"]
    assert info(gsbench, large, "--full")["diameter_lower_bound"] == 10
    assert "--quick" in gsbench("info", large, "--quick", "--full", status=2).stderr


def test_the_text_says_what_the_json_says(gsbench):
    graph = "barabasi-albert(nodes=2k,edges_per_node=3)"
    facts = info(gsbench, graph)
    text = dict(line.split()[:2] for line in gsbench("info", graph).stdout.splitlines()
                if not line.endswith(":"))
    assert facts["nodes"] == 2000 and -3 < facts["degree_exponent"] < -1
    assert text["hash"] == facts["hash"]
    for key, value in facts.items():
        if isinstance(value, (int, float)):
            assert math.isclose(float(text[key]), value, rel_tol=1e-5), key


def test_what_is_undefined_is_null(gsbench, tmp_path):
    (tmp_path / "g.txt").write_text("1 2\n2 3\n3 1\n")
    facts = info(gsbench, "g.txt")
    assert facts["assortativity"] is None and facts["clustering"] == 1


@pytest.mark.parametrize("name", ['a "b"\\\t\n.txt', "žluť😀.txt", "\udce9\udcc0\udc80.txt", "-g"])
def test_any_file_name_survives_in_json(gsbench, tmp_path, name):
    (tmp_path / name).write_text("1 2\n")
    text = gsbench("info", "--json", "--", name).stdout
    assert json.loads(text.encode("utf-8"))["graph"] == name


def test_bad_input_exits_2_and_names_the_cause(gsbench, tmp_path):
    (tmp_path / "bad.txt").write_text("1 2\n2 3\n4\n5 6\n")
    for graph, words in [("bad.txt", "bad.txt:3:"), ("absent.txt", "absent.txt"),
                         ("enron", "GSBENCH_DATA"), ("barabasi-albert(nodse=5)", "'nodes'?")]:
        result = gsbench("info", graph, "--json", status=2)
        assert result.stdout == "" and words in result.stderr


def test_a_large_graphs_degrees_are_the_same_from_the_cache(gsbench):
    graph = "erdos-renyi(nodes=150k,mean_degree=2)"
    first = info(gsbench, graph, "--quick")
    assert first["isolated_nodes"] == pytest.approx(150000 * math.exp(-2), rel=0.03)
    assert info(gsbench, graph, "--quick") == first
