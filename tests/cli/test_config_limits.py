"""A config past any limit in docs/config.md is refused, with little memory and little work."""

import resource

import pytest
from studies import address_space

STUDY = "[study s]\ndatasets = d\nalgorithms = bfs\nbudget = 1\n"
DATASET = "[dataset d]\ngenerator = barabasi-albert\n"


def numbers(count, first=1):
    return ",\n ".join(map(str, range(first, first + count)))


def repeated(text, count):
    return "".join(text.replace("@", str(i)) for i in range(count))


def seeds(count, name="d"):
    return f"[dataset {name}]\ngenerator = barabasi-albert\nseed = {numbers(count)}\n"


def fires(count, name):
    values = ",\n ".join(f"0.5{i:06}" for i in range(count))
    return f"[algorithm {name}]\nsampler = forest-fire\np = {values}\n"


CASES = {
    "size": (lambda: "#\n" * (8 << 20) + "#", "16777216"),
    "line": (lambda: "#" * ((1 << 20) + 1), "1048576 bytes"),
    "sections": (lambda: repeated("[dataset d@]\n", 10001), "10000 sections"),
    "values": (lambda: seeds(1000001), "1000000 values"),
    "keys": (lambda: "[run]\n" + repeated("k@ = 1\n", 101), "100 keys"),
    "name": (lambda: f"[study {'n' * 201}]", "200 bytes"),
    "sweep": (lambda: seeds(10001) + STUDY, "10000"),
    "product": (lambda: seeds(9999) + f"nodes = {numbers(9999, 10000)}\n"
                f"edges_per_node = {numbers(9999)}\n" + STUDY, "10000"),
    "datasets": (lambda: repeated(seeds(10000, "e@"), 10) + DATASET + STUDY, "100000 datasets"),
    "algorithms": (lambda: repeated(fires(10000, "a@"), 10) + DATASET + STUDY,
                   "100000 algorithms"),
    "budget": (lambda: DATASET + STUDY.replace("= 1", f"= {2 ** 40 + 1}"), "budget"),
    "share": (lambda: DATASET + STUDY.replace("= 1", "= 100.1%"), "100%"),
    "checkpoints": (lambda: DATASET + STUDY + "checkpoints = 100001", "100000"),
    "listed": (lambda: DATASET + STUDY.replace("= 1", f"= {numbers(100001)}"), "100000"),
    "budgets": (lambda: seeds(1001) + STUDY + "checkpoints = 100k", "100000000"),
    "cells": (lambda: seeds(1001) + fires(1000, "a") + STUDY.replace("bfs", "a"), "1000000"),
    "trials": (lambda: DATASET + STUDY + "trials = 100000001", "100000000"),
    "all trials": (lambda: seeds(11) + STUDY + "trials = 100M", "1000000000"),
    "nodes": (lambda: DATASET + "nodes = 2000000001\n" + STUDY, "2000000000"),
    "edges": (lambda: DATASET + "nodes = 2G\nedges_per_node = 6\n" + STUDY, "10000000000"),
}


@pytest.fixture(scope="module")
def capped(module_gsbench):
    """Allows 128 MB more than the program starts with, and kills it after 20 s of CPU time."""
    size = address_space(module_gsbench, "--threads", 1) + (128 << 20)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (size, size))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    return cap


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(gsbench, tmp_path, capped, case):
    text, words = CASES[case]
    (tmp_path / "c.ini").write_text(text())
    message = gsbench("plan", "c.ini", status=2, preexec_fn=capped).stderr
    assert "c.ini" in message and words in message
