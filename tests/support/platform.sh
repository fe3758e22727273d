# shellcheck shell=bash
# For the scripts that try another C library or processor; source it after shell.sh.

# Builds tests/c/backends.c as $1; further arguments are the library and other options.
compile_workload() { compile "$1" -std=c99 -O1 tests/c/backends.c "${@:2}"; }

compile_workload "$WORK/native" "$DIST/libu8x.a"
native_output=$("$WORK/native")

# expect_native_results BACKEND COMMAND...: that build of the workload chooses BACKEND ("native" for
# the one chosen here) and gives the results of an ordinary build on this machine.
expect_native_results() {
    local backend=$1 output
    [[ $backend != native ]] || backend=${native_output%$'\n'*}
    output=$("${@:2}") || fail "${*:2}"
    expect_equal "$output" "$backend"$'\n'"${native_output#*$'\n'}" "the backend and digest of ${*:2}"
}
