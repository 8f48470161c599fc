#!/usr/bin/env bash
# Builds and runs the speed benchmarks in bench/speed. --help lists their parts and options, and
# docs/performance.md explains the figures.

# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(readlink -f -- "$0")")/../scripts/setup.sh" || exit 1

set_up test
if grep -q igraph "$build/missing.txt"; then
    die "the benchmarks need igraph, for C and for Python, and NetworkX"
fi
[[ ${1:-} == -h || ${1:-} == --help ]] || compile gsbench bench_probe
PYTHONPATH=$root/bench:$root/analysis exec "$(build_setting GSBENCH_TEST_PYTHON)" -B -m speed \
    --build "$build" --launcher "$(build_setting GSBENCH_MPIEXEC)" "$@"
