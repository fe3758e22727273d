#!/usr/bin/env bash
# The Rust tests of the library, the command and the table generator, and through them the C tests.
# needs: git
# builds:
source tests/support/shell.sh
source tests/support/cargo.sh

run_rust_tests "$CARGO" test --locked --workspace --features header --no-fail-fast --
