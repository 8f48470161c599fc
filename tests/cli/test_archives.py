"""Compressed files and archives give the graph that is inside them, or say why not."""

import bz2
import gzip
import io
import lzma
import random
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from reading import attempt, hash_of, info, refusal

EDGES = [(f"é{i}", f"𝄞{i * i % 4001}") for i in range(9000)]  # more than one buffer
TEXT = "".join(f"{a} {b}\n" for a, b in EDGES).encode()
OTHER = b"1 2\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return out.getvalue()


def zstd(content):
    if not shutil.which("zstd"):
        pytest.skip("there is no zstd program")
    return subprocess.run(["zstd", "-c"], input=content, capture_output=True, check=True).stdout


WRAPPINGS = {
    "plain": lambda text: text,
    "gz twice": lambda text: gzip.compress(gzip.compress(text)),
    "bz2": bz2.compress,
    "bz2 streams": lambda text: bz2.compress(text[:999]) + bz2.compress(text[999:]),
    "xz": lzma.compress,
    "zst": zstd,
    "zip": lambda text: zipped({"réseau.txt": text}),
    "tar": lambda text: tarred({"./réseau.txt": text}),
    "tar.bz2": lambda text: bz2.compress(tarred({"g": text})),
    "tar.zst": lambda text: zstd(tarred({"g": text})),
    "gz in zip": lambda text: zipped({"g.gz": gzip.compress(text)}),
    "stored zip in tar": lambda text: tarred({"g.zip": zipped({"g": text}, zipfile.ZIP_STORED)}),
    "utf-16": lambda text: text.decode().encode("utf-16"),
    "big-endian utf-16 in gz":
        lambda text: gzip.compress(("\ufeff" + text.decode()).encode("utf-16-be")),
}


@pytest.fixture(scope="module")
def truth(module_gsbench):
    return hash_of(module_gsbench, EDGES)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_wrappings_are_known_by_content_also_in_a_pipe(gsbench, truth, wrapping):
    assert info(gsbench, "g", WRAPPINGS[wrapping](TEXT))["hash"] == truth
    with subprocess.Popen(["cat", gsbench.cwd / "g"], stdout=subprocess.PIPE) as cat:
        assert info(gsbench, "-", stdin=cat.stdout, env={"TMPDIR": gsbench.cwd})["hash"] == truth
    assert [path.name for path in gsbench.cwd.iterdir()] == ["g"]


@pytest.mark.parametrize("graph, others", [
    ("k/out.k", ["k/README.k", "k/meta.k", "k/ent.k.person.name"]),
    ("g.edges", ["readme.html", "g.node_labels", "g.nodes"]),
    ("a/a.net", ["a/aLong.nam", "a/a.clu"]),
    ("g.txt", ["__MACOSX/._g.txt", ".DS_Store"]),
    ("karate.gml", ["karate.txt"]),
    ("m/m.mtx", ["m/m_b.mtx", "m/m_nodename.txt"]),
    ("git_edges.csv", ["git_target.csv", "git_features.json", "LICENSE"]),
])
def test_the_graph_is_told_from_its_companions(gsbench, truth, graph, others):
    files = {others[0]: OTHER, graph: TEXT, **dict.fromkeys(others, OTHER)}
    for pack in zipped, tarred:
        assert info(gsbench, "g", pack(files), "--format", "edgelist")["hash"] == truth


def test_several_graphs_need_a_member(gsbench, truth):
    archive = zipped({"d/train.txt": TEXT, "d/test.edges": OTHER, "README": OTHER})
    assert "'member' to one of: d/train.txt, d/test.edges\n" in refusal(gsbench, "g", archive)
    for member in "d/train.txt", "train.txt":
        assert info(gsbench, "g", None, "--member", member)["hash"] == truth
    assert info(gsbench, "g", None, "--member", "test.edges")["edges"] == 1
    assert "no file 'x'; set 'member'" in refusal(gsbench, "g", None, "--member", "x")
    nested = tarred({"inner.zip": archive})
    assert info(gsbench, "g", nested, "--member", "train.txt")["hash"] == truth
    assert "no zip or tar" in refusal(gsbench, "g", TEXT, "--member", "x")


def packed_often():
    content = OTHER
    for _ in range(9):
        content = gzip.compress(content)
    return content


REFUSALS = {
    "save the sheet as CSV": zipped({"[Content_Types].xml": OTHER, "xl/workbook.xml": OTHER}),
    "spreadsheet": zipped({"mimetype": OTHER, "content.xml": OTHER}),
    "office file": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "holds no file": zipped({}),
    "and 92 more": tarred({f"{i}.edges": OTHER for i in range(100)}),
    "named like a graph": zipped({"README": OTHER, "paper.pdf": OTHER}),
    "g.gz/d/e.txt:2:": zipped({"d/e.txt": b"1 2\n3\n4 5\n"}),
    "zip archive is damaged or cut short": zipped({"g": TEXT})[:-30],
    "no end mark": tarred({"README": OTHER, "g": TEXT})[:1024],
    "other bytes follow": bz2.compress(OTHER) + b"C" + bz2.compress(TEXT)[1:],
    "web page": b"<!DOCTYPE html>\n<html><body>404 Not Found</body></html>\n",
    "UTF-16 text is cut short": "1 2\n".encode("utf-16")[:-1],
    "UTF-16 text is damaged": "1 2\n".encode("utf-16") + b"\x00\xdc1\x00",
    "limit of 8": packed_often(),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_give_the_cause(gsbench, cause):
    assert cause in refusal(gsbench, "g.gz", REFUSALS[cause])


def test_damaged_zstd_never_gives_another_graph(gsbench, truth):
    """The other containers are in the unit tests; libarchive writes zstd with no checksum."""
    whole = zstd(TEXT)
    rng = random.Random(1)
    for at in [*range(12), *range(-6, 0), *rng.sample(range(len(whole)), 20)]:
        flipped = bytearray(whole)
        flipped[at] ^= 1 << rng.randrange(8)
        for content in flipped, whole[:at]:
            result = attempt(gsbench, "g", content)
            assert result.returncode == 2 or truth in result.stdout


@pytest.mark.parametrize("name, pack", [
    ("g.adjlist.bz2", bz2.compress), ("g.adjlist.xz", lzma.compress), ("g.adjlist.zst", zstd),
    ("g.zip", lambda text: zipped({"g.adjlist": text})),
])
def test_an_extension_counts_through_its_wrapping(gsbench, name, pack):
    """As an edge list with weights, this would have two edges."""
    assert info(gsbench, name, pack(b"1 2 3\n4 5 6\n"))["edges"] == 4
