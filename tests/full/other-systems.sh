#!/usr/bin/env bash
# The library and the command pass `cargo check` for Windows and macOS. Nothing is linked or run.
# builds:
source tests/support/shell.sh

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
packages=("${targets[@]/#/rust-std-}")
prefix=$(conda_env rust-systems rust=1.94.0 "${packages[@]/%/=1.94.0}")
export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=target/other-systems RUSTFLAGS=-Dwarnings

for target in "${targets[@]}"; do
    cargo check --locked --package u8x --package u8x-cli --target "$target"
done
