"""Shared by the tests of sampling from Python. Importing it points the package at the build."""

import json
import os
import subprocess
import sys
import textwrap

import pytest

from conftest import PROGRAM, ROOT

os.environ["GSBENCH_LIBRARY"] = str(PROGRAM.with_name("libgsbench.so"))


@pytest.fixture(autouse=True)
def private_folders(gsbench, monkeypatch):
    """This process gets the program's working folder and cache."""
    monkeypatch.chdir(gsbench.cwd)
    monkeypatch.setenv("GSBENCH_CACHE", str(gsbench.cache))
    monkeypatch.setenv("GSBENCH_OFFLINE", "1")


def python(code, *arguments, status=0, **env):
    """Runs the code in a new process, and returns what it printed."""
    done = subprocess.run([sys.executable, "-B", "-c", textwrap.dedent(code), *map(str, arguments)],
                          env={**os.environ, "PYTHONPATH": str(ROOT / "analysis"), **env},
                          capture_output=True, text=True, timeout=120)
    assert done.returncode == status, f"exit status {done.returncode}\n{done.stderr}"
    assert status or "Exception ignored" not in done.stderr, done.stderr
    return done.stdout


def pairs(edges):
    """Undirected edges as sets of ids, without self-loops."""
    return {frozenset((str(u), str(v))) for u, v, *_ in edges if u != v}


def save(edges, path):
    path.write_text("".join(f"{u} {v}\n" for u, v, *_ in edges))
    return path


def command_sample(gsbench, *arguments):
    return json.loads(gsbench("sample", *arguments, "--json").stdout)
