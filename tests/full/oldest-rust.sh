#!/usr/bin/env bash
# The oldest Rust that Cargo.toml promises builds the libraries, and compiles the command.
# builds: lib
source tests/support/shell.sh
source tests/support/platform.sh

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
prefix=$(conda_env "rust-$version" "rust=$version")
export PATH=$prefix/bin:$PATH CARGO=cargo CARGO_TARGET_DIR=target/rust-$version
[[ $(rustc --version) == "rustc $version."* ]] || fail "this is not Rust $version"

make lib DIST="$WORK/dist"
compile_workload "$WORK/workload" "$WORK/dist/libu8x.a"
expect_native_results native "$WORK/workload"
cargo check --locked --package u8x-cli
note "Rust $version"
