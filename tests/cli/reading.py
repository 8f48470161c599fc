"""Reads and samples graph files through the program."""

import json

import pytest

# Small graphs, and the start of a Matrix Market file.
PATH = [(1, 2), (2, 3)]
NAMES = [("ann", "bob"), ("bob", "cy"), ("cy", "ann"), ("cy", "di")]
BANNER = "%%MatrixMarket matrix coordinate "
CLIQUE = [(a, b) for a in range(1, 5) for b in range(1, a)]


def info(gsbench, name, content=None, *options, **run_options):
    """What `info --json` says of a file, written first if `content` is given."""
    result = attempt(gsbench, name, content, *options, **run_options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout, parse_constant=pytest.fail)


def sample(gsbench, *arguments, **run_options):
    """What `sample --json` says."""
    result = gsbench("sample", *arguments, "--json", **run_options)
    return json.loads(result.stdout, parse_constant=pytest.fail)


def refusal(gsbench, name, content, *options):
    """The message with which a file is refused."""
    result = attempt(gsbench, name, content, *options)
    assert result.returncode == 2, result.stdout + result.stderr
    return result.stderr


def attempt(gsbench, name, content, *options, **run_options):
    """Skips the test if the program lacks the optional library that the file needs."""
    if content is not None:
        (gsbench.cwd / name).write_bytes(content.encode() if isinstance(content, str) else content)
    result = gsbench("info", name, "--json", *options, status=None, **run_options)
    if "was built without" in result.stderr:
        pytest.skip(result.stderr)
    return result


def write_csv(path, pairs):
    """An edge list in which every label is quoted."""
    lines = (",".join('"' + str(end).replace('"', '""') + '"' for end in row) for row in pairs)
    path.write_text("source,target\n" + "\n".join(lines) + "\n", "utf-8", "surrogateescape")


def hash_of(gsbench, edges, isolated=()):
    """The hash of a graph with exactly these labels."""
    write_csv(gsbench.cwd / "truth.csv", [*edges, *((node, node) for node in isolated)])
    return info(gsbench, "truth.csv", None, "--quick")["hash"]
