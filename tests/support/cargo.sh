# shellcheck shell=bash
# For the scripts that run Rust tests; source it after shell.sh.

# The tests that need files which `make fetch-data` cannot get.
unfetchable_tests() {
    grep -rh -A 2 --include='*.rs' '^ *#\[ignore = "needs test data that has no public home"' src tests cli tools |
        sed -n 's/^ *fn \(\w*\)(.*/\1/p'
}

# Runs a `cargo test` command line that ends in the tests' own arguments, after `--`. It includes the
# tests that need the data folder if that is there, notes what was left out, and fails if none ran.
run_rust_tests() {
    local passed ignored name
    if [[ -d $DATA/sentences || ${U8X_REQUIRE_DATA-} == 1 ]]; then
        set -- "$@" --include-ignored
    elif [[ -d $DATA ]]; then
        set -- "$@" --include-ignored
        for name in $(unfetchable_tests); do set -- "$@" --skip "$name"; done
        note "SKIPPED: $(unfetchable_tests | wc -l) Rust tests whose data has no public home"
    fi
    "$@" 2>&1 | tee "$WORK/cargo.log" || {
        grep -E '^test .*FAILED$|^error' "$WORK/cargo.log"
        fail "$*"
    }
    passed=$(awk '/^test result:/ { passed += $4 } END { print passed + 0 }' "$WORK/cargo.log")
    ((passed > 0)) || fail "no test ran: $*"
    note "$passed Rust tests passed"
    ignored=$(awk '/^test result:/ { ignored += $8 } END { print ignored + 0 }' "$WORK/cargo.log")
    ((ignored == 0)) || note "SKIPPED: $ignored Rust tests that need the data folder; see make fetch-data"
    grep -oE '(SKIPPED|skipped:).*' "$WORK/cargo.log" | sort -u | sed 's/^/note: /' || true
}

# Runs the tests that compare the backends, known by their names, through the Cargo wrapper $1.
run_twin_tests() { run_rust_tests "$1" test --locked --no-fail-fast --tests -- backend alignment simd::; }
