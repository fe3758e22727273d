#!/usr/bin/env bash
# Clippy on what the quick lint leaves out for its compile time: the benchmark, the fuzz targets
# and the NEON backend.
# needs: clippy g++ pkg-config libicu-dev
# builds:
source tests/support/shell.sh

for package in bench fuzz; do
    "$CARGO" clippy --locked --all-targets --manifest-path $package/Cargo.toml -- -D warnings
done
tools/cargo-aarch64 clippy --locked --lib -- -D warnings
