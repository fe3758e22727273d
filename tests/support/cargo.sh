# shellcheck shell=bash
# For the scripts that run Rust tests; source it after shell.sh.

# Runs a `cargo test` command line, and notes the totals and what the tests say they left out.
# Fails if no test ran.
run_rust_tests() {
    local passed
    "$@" 2>&1 | tee "$WORK/cargo.log" || {
        grep -E '^test .*FAILED$|^error' "$WORK/cargo.log"
        fail "$*"
    }
    passed=$(awk '/^test result:/ { passed += $4 } END { print passed + 0 }' "$WORK/cargo.log")
    ((passed > 0)) || fail "no test ran: $*"
    note "$passed Rust tests passed"
    grep -oE '(SKIPPED|skipped:).*' "$WORK/cargo.log" | sort -u | sed 's/^/note: /' || true
}

# Runs the tests that compare the backends, known by their names, through the Cargo wrapper $1.
run_twin_tests() { run_rust_tests "$1" test --locked --no-fail-fast --tests -- backend alignment simd::; }
