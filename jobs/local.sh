#!/usr/bin/env bash
# Installs what is missing, builds gsbench, runs a config under MPI on all of this machine's cores,
# and makes the report of NAME.h5 in NAME-report. The exit status is the run's.
#
#   jobs/local.sh [CONFIG] [OPTION]...
#
# Without CONFIG it runs configs/paper.ini into the source tree's results/results.h5. The options
# are gsbench's own, such as --output FILE and --set run.trials=3.
#
#   GSBENCH_RANKS   how many ranks to start (default: one per core)
#
# scripts/setup.sh --help describes the set-up. An installed copy of this script sets up and builds
# nothing, and its results/ is under the working folder.

# shellcheck source=scripts/setup.sh
source "$(dirname -- "$(readlink -f -- "$0")")/../scripts/setup.sh" || exit 1
offer_help "${1:-}"

if [[ ${1:--} == -* ]]; then
    # Of two --output options the later one counts, so the caller's wins.
    [[ $* == *run.output=* ]] || set -- --output "$results/results.h5" "$@"
    set -- "$root/configs/paper.ini" "$@"
fi

# Runs the command, and passes on the signals that stop a run. Ctrl-C reaches it by itself, and a
# second INT would end it unsaved, so INT goes on as USR1.
supervise() {
    local child status interrupted=yes
    (trap - INT QUIT && exec "$@") <&0 &
    child=$!
    trap 'interrupted=yes; kill -USR1 $child 2>/dev/null || true' INT USR1
    trap 'interrupted=yes; kill -TERM $child 2>/dev/null || true' TERM HUP
    while [[ $interrupted ]]; do
        interrupted='' status=0
        wait $child || status=$?
    done
    trap - INT USR1 TERM HUP
    return $status
}

# Only gsbench knows what the config, --set, --output and --shard make of the file's name. Its
# status command also fails unless that file holds every trial, so a stale file gets no report.
report() {
    local python state output
    python=$(build_setting GSBENCH_REPORT_PYTHON)
    state=$("$build/gsbench" status "$@" --json 2>/dev/null) || return 0
    if [[ -z $python ]]; then
        say "no report was made, since no python3 has h5py, Matplotlib and SciPy"
        return
    fi
    output=$("$python" -I -c 'import json, os, sys
sys.stdout.buffer.write(os.fsencode(json.load(sys.stdin.buffer)["output"]))' <<<"$state")
    [[ $output == /* ]] || output=$PWD/$output
    GSBENCH_PYTHON=$python "$build/gsbench-report" "$output" ||
        say "the report could not be made; the results are in $output"
}

set_up run
compile gsbench

# Open MPI 4 and 5 refuse root, count no hardware threads as slots, and bind a rank to one core,
# which would starve its threads. Other MPIs do none of this, and ignore these.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
# A rank's own message says why it failed; the launcher's banner would bury it.
export OMPI_MCA_orte_execute_quiet=1

launcher=$(build_setting GSBENCH_MPIEXEC)
launch=()
if [[ $launcher ]]; then
    launch=("$launcher" -n "${GSBENCH_RANKS:-$cores}")
else
    say "with no MPI launcher, one process will run on all cores"
fi

status=0
supervise "${launch[@]}" "$build/gsbench" "$@" || status=$?
if ((status <= 1)); then report "$@" || true; fi # 1 may mean only that some trials failed
exit $status
