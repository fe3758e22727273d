#!/usr/bin/env bash
# A `no_std` crate can depend on u8x, and a dependent shared library exports nothing of ours.
# builds:
source tests/support/shell.sh

# build_dependent NAME CRATE_TYPE: builds tests/linking/NAME.rs into $built.
built=$ROOT/target/dependents/debug
build_dependent() {
    mkdir "$WORK/$1"
    cp Cargo.lock "$WORK/$1"
    cat >"$WORK/$1/Cargo.toml" <<END
[package]
name = "$1"
edition = "2024"

[lib]
path = "$ROOT/tests/linking/$1.rs"
crate-type = ["$2"]

[dependencies]
u8x = { path = "$ROOT" }

[profile.dev]
panic = "abort"
debug = false
END
    "$CARGO" build --manifest-path "$WORK/$1/Cargo.toml" --target-dir "$ROOT/target/dependents"
}

build_dependent no-std staticlib
build_dependent plugin cdylib
expect_equal "$(symbols "$built/libplugin.so")" own_length "the exports of a dependent library"
