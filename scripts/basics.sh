# What every script needs, in a source tree or installed. They source this file.
# shellcheck shell=bash disable=SC2034
set -euo pipefail

root=$(CDPATH='' cd -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")/.." && pwd)
cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc) # nproc would obey these

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
    say "$@"
    exit 1
}

works() { "$@" >/dev/null 2>&1; }

# Prints the comment that opens the running script, if the argument asks for help.
offer_help() {
    if [[ $1 == -h || $1 == --help ]]; then
        sed -n '2,/^[^#]/s/^# \?//p' "$0"
        exit 0
    fi
}
