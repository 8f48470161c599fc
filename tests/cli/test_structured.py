"""Pajek, GML, GraphML and GEXF, as other programs write them and as people break them."""

import gzip

import pytest
from reading import attempt, hash_of, info, refusal

NAMES = ["007", "7", "Zoë", "李", "a b", "x&y", "<z>", "12345678901234567891", "[k]", "#h", "lone"]
EDGES = list(zip(NAMES[:-1], NAMES[1:-1] + NAMES[:1]))


def graphml(body):
    return f'<?xml version="1.0"?>\n<graphml><graph>\n{body}\n</graph></graphml>\n'


def gexf(nodes, edges):
    return f"<gexf><graph>\n<nodes>{nodes}</nodes>\n<edges>{edges}</edges></graph></gexf>"


AB = '<node id="a"/><node id="b"/>'
LINK = '<edge source="a" target="b"/>'
GML = "node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ]"


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("kind", ["pajek", "gml", "graphml", "gexf"])
def test_files_from_networkx(gsbench, kind, directed):
    networkx = pytest.importorskip("networkx")
    graph = networkx.DiGraph() if directed else networkx.Graph()
    graph.add_nodes_from(NAMES, club="Mr. Hi")
    graph.add_edges_from(EDGES, weight=2.5)
    getattr(networkx, f"write_{kind}")(graph, gsbench.cwd / "g")
    facts = info(gsbench, "g")
    assert facts["hash"] == hash_of(gsbench, EDGES, ["lone"])
    dropped = facts["dropped"]
    assert dropped["direction"] == directed
    assert (dropped["extra_columns"], dropped["self_loops"]) == (1, 0)


@pytest.mark.parametrize("kind", ["pajek", "gml", "graphml"])
def test_files_from_igraph(gsbench, kind):
    igraph = pytest.importorskip("igraph")
    pairs = [(NAMES.index(a), NAMES.index(b)) for a, b in EDGES]
    graph = igraph.Graph(len(NAMES), pairs, directed=True)
    graph.vs["id" if kind == "pajek" and igraph.__version__[0] == "0" else "name"] = NAMES
    graph.write(str(gsbench.cwd / "g"), format=kind)
    ids = [f"n{i}" for i in range(len(NAMES))] if kind == "graphml" else NAMES
    facts = info(gsbench, "g")
    assert facts["hash"] == hash_of(gsbench, [(ids[a], ids[b]) for a, b in pairs], ids[-1:])
    assert (facts["dropped"]["direction"], facts["dropped"]["extra_columns"]) == (1, 0)


READABLE = {
    "lists": ("*Vertices 5\n*Arcslist\n1 2 3\n4\n*Edgeslist\n3 4\n", "1-2 1-3 3-4 5-5"),
    "matrix": ("*Vertices 3\r*Matrix\r0 1 0\r0 0\r0.5 0 0 0\r", "1-2 2-3"),
    "two-mode matrix": ("*Vertices 5 2\n*Matrix\n1 0 0\n0 1 1\n", "1-3 2-4 2-5"),
    "relations": ('*Vertices 3\n*Arcs :1 "likes"\n1 2\n*Arcs\n2: 2 3 1\n', "1-2 2-3"),
    "labels out of order": ('*Vertices 3\n3 "c"\n1 "a"b" 0.1\n2 b\n*Edges\n1 3', 'a"b-c b-b'),
    "shared label": ('*Vertices 3\n1 "a"\n2 "a"\n3 "c"\n*Edges\n1 3\n', "1-3 2-2"),
    "absent label": ('*Vertices 3\n1 "3"\n2 "b"\n*Edges\n1 3\n', "1-3 2-2"),
    "project": ("% note\n*Network n\n*Vertices 2\n*Edges\n1 2\n*Partition p\n*Vertices 2\n7\n7\n",
                "1-2"),
    "gml shared label": ('graph [ node [ id 1 label "a" ] node [ id 2 label "a" ]\n'
                         "edge [ source 1 target 2 ] ]", "1-2"),
    "gml edges first": ('graph[edge[source "a" target b]node[id a g[id 5 label "]"]]node[id b]]',
                        "a-b"),
    "gml numeric labels": ("graph [ # note ]\nnode [ id 1 label 007 ] node [ id 2 label 1.50 ]\n"
                           "edge [ source 1 target 2 ] ]", "007-1.50"),
    "gml version first": (f"Version 1\ngraph [ {GML} ]", "1-2"),
    "gml on one long line": ("graph [ " + "pad 12345 " * 500_000 + GML + " ]", "1-2"),
    "graphml edges first": (graphml(LINK + AB + '<data><node id="no"/></data>'), "a-b"),
    "graphml doctype": ('<!DOCTYPE graphml SYSTEM "absent.dtd">\n'
                        f"<graphml><graph>{AB}{LINK}</graph></graphml>", "a-b"),
    "graphml in utf-16": (graphml(AB + LINK).replace("?>", ' encoding="UTF-16"?>').encode("utf-16"),
                          "a-b"),
    "graphml in latin-1": (graphml(AB + LINK).replace("?>", ' encoding="ISO-8859-1"?>')
                           .replace('"a"', '"é"').encode("latin-1"), "é-b"),
    "gexf labels": (gexf('<node id="a" label="x"/><node id="b" label="y"/>', LINK), "a-b"),
}


@pytest.mark.parametrize("case", READABLE)
def test_variants(gsbench, case):
    content, edges = READABLE[case]
    expected = hash_of(gsbench, [edge.split("-") for edge in edges.split()])
    assert info(gsbench, "g", content)["hash"] == expected


@pytest.mark.parametrize("content, message", [
    ("*Vertices 2\n*Edges\n0 1\n", "g:3: vertex 0"),
    ("*Vertices 2\r\n*Edges\r\n1 2\r\n1 3\r\n", "g:4: vertex 3, but line 1 declares only 2"),
    ("*Vertices 2\n1 a\n01 b\n", "g:3: node '1' was already declared on line 2"),
    ("*Vertices 2\n*Edges\n1 2\n1", "g:4: an edge needs two"),
    ("*Vertices 2\n*Edges 3\n1 2\n", "1 of its 3 entries"),
    ("*Vertices 2\n*Matrix\n0 1\n", "2 of its 4 entries"),
    ("*Vertices 2\n*Matrix\n0 1\n1 0 1\n", "g:4: the matrix has more"),
    ('*Vertices 2\n1 "a', "g:2: a label has no closing quote"),
    ("*Vertices 2\n1 a\n", "no edges"),
    ("*Vertices 2\n*Edges\n1 2\n*Vertices 2\n", "g:4: a second graph"),
    ("*Vertices 1999999999\n*Edges\n1 2\n", "g:1: 1999999999 vertices are declared"),
    ("*Vertices 99999999999999999999999\n", "g:1: more than the limit"),
    (f"graph [\n{GML}\nedge [ source 1 target 3 ]\n]", "g:3: an edge names node '3'"),
    (f"graph [\r\n{GML}\r\nnode [ id 2 ] ]", "g:3: node '2' was already declared on line 2"),
    (f"graph [ {GML} ]\ngraph [ ]", "g:2: a second graph"),
    (f"graph [ {GML}\nedge [ source 1 ] ]", "g:2: an edge needs"),
    (f'graph [ {GML}\nnode [ label "a" ] ]', "g:2: a node needs"),
    (f"graph [ {GML}\n", "g:1: the file is cut short"),
    (graphml(LINK), "g:3: an edge names node 'a'"),
    (graphml(AB + "\n" + AB), "g:4: node 'a' was already declared on line 3"),
    (graphml(AB + LINK + "</graph><graph>"), "g:3: a second graph"),
    (graphml(AB + "<hyperedge/>"), "g:3: a hyperedge"),
    (graphml('<node id="a"><graph/></node>'), "g:3: a graph is nested"),
    (graphml('<node id="a&#10;b"/>'), "line break"),
    (graphml(AB + LINK)[:-12], "cut short"),
    ('<?xml version="1.0"?>\n<!DOCTYPE graphml [<!ENTITY e "x">]><graphml/>', "g:2: a DOCTYPE"),
    ('<?xml version="1.0"?>\n<svg/>', "<svg>"),
    (gexf('<node id="a"/>', LINK), "g:3: an edge names node 'b'"),
    (gexf(f'<node id="c"><nodes>{AB}</nodes></node>', LINK), "g:2: a graph is nested"),
])
def test_faults_are_refused_with_their_line(gsbench, content, message):
    assert message in refusal(gsbench, "g", content)


@pytest.mark.parametrize("whole", [f"graph [ {GML} ]", gexf(AB, LINK)], ids=["gml", "gexf"])
def test_every_cut_is_refused(gsbench, whole):
    assert info(gsbench, "g", whole)["edges"] == 1
    for size in range(len("graph ["), len(whole), 3):
        assert attempt(gsbench, "g", whole[:size]).returncode == 2, whole[:size]


def test_an_endless_tag_is_refused_at_the_limit(gsbench):
    endless = gzip.compress(b"<graphml><!--") + gzip.compress(b"x" * 2**20) * 200
    assert "passes the limit" in refusal(gsbench, "g", endless)
