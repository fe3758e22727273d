#!/usr/bin/env bash
# The Rust tests that are marked as too slow for `make test`.
# builds:
source tests/support/shell.sh
source tests/support/cargo.sh

run_rust_tests "$CARGO" test --locked --workspace --features header --no-fail-fast --tests -- --ignored
