"""Builds libgsbench with CMake and puts it in the package.

Where that fails, the package is installed without it: the report needs no C. With
GSBENCH_REQUIRE_LIBRARY=1 the failure ends the installation. CMAKE_ARGS holds options for CMake.
"""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist
from setuptools.errors import CompileError

HERE = Path(__file__).resolve().parent
CARRIED = "c"  # the folder in which a source distribution carries what the library is built from
TREE = HERE / CARRIED if (HERE / CARRIED).is_dir() else HERE.parent
SOURCES = ("CMakeLists.txt", "LICENSE", "analysis/pyproject.toml", "cmake", "include", "src")


def build_library(destination):
    if not (TREE / "include/gsbench").is_dir():
        raise FileNotFoundError(f"its sources are not in {TREE}")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(min(os.cpu_count() or 1, 8))
    with tempfile.TemporaryDirectory() as build:
        subprocess.run(["cmake", "-S", TREE, "-B", build, "-DGSBENCH_PROGRAMS=OFF",
                        *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
        subprocess.run(["cmake", "--build", build, "--parallel", jobs], check=True)
        destination.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(build, "libgsbench.so"), destination)


class BuildLibrary(build_ext):
    def get_ext_filename(self, name):
        """ctypes loads it, so it bears no Python's tag."""
        return os.path.join(*name.split(".")) + ".so"

    def build_extension(self, extension):
        destination = Path(self.get_ext_fullpath(extension.name))
        destination.unlink(missing_ok=True)  # an earlier build's must not outlive a failure
        try:
            build_library(destination)
        except (OSError, subprocess.CalledProcessError) as error:
            raise CompileError(f"libgsbench, which sampling needs, was not built: {error}")


class CarrySources(sdist):
    def make_release_tree(self, base_dir, files):
        super().make_release_tree(base_dir, files)
        for name in SOURCES:
            source, copy = TREE / name, Path(base_dir, CARRIED, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy)


setup(cmdclass={"build_ext": BuildLibrary, "sdist": CarrySources},
      ext_modules=[Extension("gsbench.libgsbench", [],
                             optional=os.environ.get("GSBENCH_REQUIRE_LIBRARY") != "1")])
