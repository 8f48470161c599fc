"""gsbench-report from the build folder, from cmake --install, from pip, and after jobs/local.sh."""

import os
import shutil
import signal
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

from conftest import PROGRAM, ROOT

CONFIG = """\
[run]
trials = 3
output = from config.h5
[dataset ba]
generator = barabasi-albert
nodes = 200
[study coverage]
datasets = ba
algorithms = mod, bfs
budget = 10
"""


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == status, done.stderr
    return done


def write_script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def bare_python_first(folder):
    """An environment whose first python3 has no libraries, and whose second is this one."""
    write_script(folder / "bare/python3", f'exec "{sys.executable}" -I -S "$@"')
    write_script(folder / "full/python3", f'exec "{sys.executable}" "$@"')
    kept = {name: value for name, value in os.environ.items() if name != "GSBENCH_PYTHON"}
    return {**kept, "PATH": f"{folder}/bare:{folder}/full:{os.environ['PATH']}"}


@pytest.fixture(scope="module")
def results(module_gsbench):
    (module_gsbench.cwd / "study.ini").write_text(CONFIG)
    module_gsbench("study.ini", "-o", "r.h5")
    return module_gsbench.cwd / "r.h5"


def check_report(script, results, folder, env):
    (folder / "numpy.py").write_text("raise SystemExit('the working folder was imported')")
    run(script, results, "-o", "the report", cwd=folder, env=env)
    assert "coverage" in (folder / "the report/report.html").read_text("utf-8")


def test_from_the_build_folder(results, tmp_path):
    check_report(PROGRAM.parent / "gsbench-report", results, tmp_path, bare_python_first(tmp_path))


def test_installed_moved_and_linked(results, tmp_path):
    run("cmake", "--install", PROGRAM.parent, "--prefix", tmp_path / "prefix")
    moved = (tmp_path / "prefix").rename(tmp_path / "it's moved")
    (tmp_path / "link").symlink_to(moved / "bin/gsbench-report")
    check_report(tmp_path / "link", results, tmp_path, bare_python_first(tmp_path))
    shutil.rmtree(moved / "share/gsbench/python")  # it used that copy, and not the source tree
    assert "gsbench" in run(tmp_path / "link", "--help", status=1).stderr


def test_installed_by_pip(results, tmp_path):
    if not all(map(find_spec, ("pip", "setuptools", "wheel"))):
        pytest.skip("this Python lacks pip, setuptools or wheel")
    source = shutil.copytree(ROOT / "analysis", tmp_path / "source")  # pip builds in place
    run(sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--no-deps",
        "--no-cache-dir", "--target", tmp_path / "site", source)
    shutil.rmtree(source)
    assert (tmp_path / "site/gsbench/py.typed").exists()
    version = next((tmp_path / "site").glob("gsbench-*.dist-info")).stem.partition("-")[2]
    assert version in run(PROGRAM, "--version").stdout.split()
    check_report(tmp_path / "site/bin/gsbench-report", results, tmp_path,
                 {**os.environ, "PYTHONPATH": str(tmp_path / "site")})
    assert not list((tmp_path / "site").rglob("*.so"))  # the copy had no C sources beside it


@pytest.fixture
def local(gsbench):
    """Starts jobs/local.sh on this build. CMake is a stand-in, so that nothing is rebuilt."""
    folder = gsbench.cwd
    build = folder / "build"
    write_script(folder / "bin/cmake", f'echo "cmake version 3.18"; : >"{build}/missing.txt"')
    build.mkdir()
    for name in "gsbench", "gsbench-report":
        (build / name).symlink_to(PROGRAM.parent / name)
    (folder / "study.ini").write_text(CONFIG)

    def start(*arguments, python=sys.executable, launcher=os.environ.get("GSBENCH_MPIEXEC", "")):
        (build / "CMakeCache.txt").write_text(
            f"GSBENCH_MPIEXEC:INTERNAL={launcher}\nGSBENCH_REPORT_PYTHON:INTERNAL={python}\n")
        return subprocess.Popen(
            [ROOT / "jobs/local.sh", "study.ini", *arguments], cwd=folder, text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env={**gsbench.env, "GSBENCH_BUILD": str(build), "GSBENCH_NO_INSTALL": "1",
                 "GSBENCH_RANKS": "1", "PATH": f"{folder}/bin:{os.environ['PATH']}"})
    return start


def finish(job, status):
    output = job.communicate(timeout=300)[0]
    assert job.returncode == status, output
    return output


@pytest.mark.parametrize("options, name", [((), "from config"),
                                           (("-o", "é/r.h5", "--shard", "1/2"), "é/r.1-of-2")])
def test_the_local_job_reports_on_the_file_that_it_wrote(local, tmp_path, options, name):
    page = tmp_path / f"{name}-report/report.html"
    assert str(page) in finish(local(*options), 0).splitlines()[-1]
    assert page.exists()


def test_the_local_job_succeeds_without_a_report(local, tmp_path):
    assert "no report was made" in finish(local(python=""), 0)
    (tmp_path / "from config-report").write_text("in the way")
    assert "could not be made" in finish(local(), 0)


def test_a_refused_run_keeps_its_status_and_gets_no_report(local, gsbench):
    gsbench("study.ini")
    finish(local("--set", "run.trials=none"), 2)
    assert not list(gsbench.cwd.glob("*-report"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
def test_a_stopped_run_keeps_its_status_and_gets_no_report(local, tmp_path, plugin, stop):
    (tmp_path / "study.ini").write_text(
        CONFIG.replace("mod, bfs", "slow").replace("trials = 3", "trials = 3000")
        + f"[algorithm slow]\nplugin = {plugin('sleeper')}\nseconds = 0.1\n")
    job = local(launcher="")
    while job.poll() is None and not list(tmp_path.glob("*.journal")):
        time.sleep(.02)
    job.send_signal(stop)
    finish(job, 75)
    assert (tmp_path / "from config.h5").exists() and not list(tmp_path.glob("*-report"))
