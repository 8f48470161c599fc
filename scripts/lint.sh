#!/usr/bin/env bash
# Runs the linters over the source tree. Any warning is a failure.
#
#   scripts/lint.sh [clang-format] [flake8] [mypy] [shellcheck] [clang-tidy]
#
# With no argument it runs all five.

# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(readlink -f -- "$0")")/setup.sh" || exit 1
offer_help "${1:-}"

# The project's files with names like the pattern, each ended by a NUL.
files() {
    find . \( -path './build*' -o -path ./analysis/build -o -path './.*' -o -samefile "$build" \) \
        -prune -o -name "$1" -type f -print0
}

check_types() {
    find bench scripts -name '*.py' -print0 |
        xargs -0 "$(build_setting GSBENCH_MYPY_PYTHON)" -m mypy --cache-dir "$build/mypy" \
            --config-file analysis/pyproject.toml --strict analysis/gsbench
}

lint() {
    case $1 in
    clang-format) files '*.[ch]' | xargs -0 clang-format --dry-run --Werror ;;
    flake8) files '*.py' | xargs -0 flake8 ;;
    mypy) check_types ;;
    shellcheck)
        files '*.sh' | xargs -0 shellcheck --external-sources .ci/run cmake/gsbench-report.in \
            cmake/setup.sh.in cmake/debian/{nothing,prerm}
        ;;
    clang-tidy) files '*.c' | xargs -0 -n 1 -P "$cores" clang-tidy --quiet -p "$build" ;;
    *) die "unknown linter '$1'; choose from: clang-format, flake8, mypy, shellcheck, clang-tidy" ;;
    esac
}

(($#)) || set -- clang-format flake8 mypy shellcheck clang-tidy
set_up all
cd "$root" || exit 1
failed=()
for linter in "$@"; do
    say "$linter"
    lint "$linter" || failed+=("$linter")
done
((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
