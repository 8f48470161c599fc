"""The shared library, the manual page and docs/embedding.md. tests/install.sh does the rest."""

import json
import os
import re
import shutil
import subprocess

import pytest

from conftest import PROGRAM, ROOT

BUILD = PROGRAM.parent
LIBRARY = BUILD / "libgsbench.so"


def output(*command, **options):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def functions(path):
    return set(re.findall(r" [Ti] (\w+)", output("nm", "--defined-only", "--extern-only", path)))


def test_the_library_exports_just_what_the_headers_declare():
    text = "".join(header.read_text() for header in (ROOT / "include/gsbench").glob("*.h"))
    named = set(re.findall(r"\w+", re.sub(r"/\*.*?\*/", "", text, flags=re.S)))
    exported = set(re.findall(r"(\S+)$", output("nm", "-D", "--defined-only", LIBRARY), re.M))
    assert {"gs_query", "gs_network_sample"} < exported
    assert exported == named & functions(BUILD / "libgsbench_core.a")


def test_the_library_is_complete_without_mpi_and_hdf5():
    assert not re.search("undefined symbol|libmpi|libhdf5", output("ldd", "-r", LIBRARY))


def test_nothing_is_compiled_for_this_cpu_alone():
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    assert commands and not [entry["file"] for entry in commands
                             if re.search(r" -m(\w+=native|avx|fma|bmi)", entry["command"])]


def test_the_manual_page_has_all_of_the_help(gsbench):
    def squeezed(text):
        return re.sub(r"\s", "", text)

    page = squeezed(re.sub(r"^\.[A-Za-z]+|\\&", "", (BUILD / "gsbench.1").read_text(), flags=re.M)
                    .replace(r"\-", "-").replace(r"\(aq", "'").replace(r"\(dq", '"')
                    .replace(r"\e", "\\"))
    overview = gsbench("--help").stdout
    commands = re.findall(r"^  ([a-z]+) ", overview, re.M)
    assert {"sample", "check"} < set(commands)
    for text in [overview.partition("\nother commands")[0].partition("\n")[2],
                 *(gsbench(command, "--help").stdout for command in commands)]:
        assert squeezed(re.sub("^(usage|options):", "", text, flags=re.M)) in page


def test_the_manual_page_is_sound():
    output("man", "--version")
    done = subprocess.run(["man", "--warnings=w", "--local-file", BUILD / "gsbench.1"],
                          capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"})
    assert "gsbench sample" in done.stdout and done.stderr == ""
    assert "gsbench-report RESULTS" in done.stdout


def test_the_page_on_embedding(gsbench):
    def shell(script):
        return output("sh", "-ec", script, cwd=gsbench.cwd,
                      env={**gsbench.env, "PKG_CONFIG_PATH": str(BUILD)})

    output("pkg-config", "--version")
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs/embedding.md").read_text(),
                             re.S | re.M))
    assert len(set(shell(blocks["sh"]).split())) == 50
    (gsbench.cwd / "embed.c").write_text(blocks["c"])
    assert shell(blocks["sh"].partition("\n")[2]).split() == ["dan", "cat", "bob"]
