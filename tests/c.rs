//! Builds each program of `tests/c` against both C libraries, and runs it.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("c")
}

/// Runs `command`, and gives what it printed if it fails.
fn run(command: &mut Command) -> Result<(), String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() {
        Ok(())
    } else {
        Err(format!("{command:?}: {}\n{printed}", output.status))
    }
}

fn compiler() -> Command {
    let mut build = cc::Build::new();
    build.cargo_metadata(false).target(env!("U8X_TARGET")).host(env!("U8X_TARGET"));
    build.opt_level(1).debug(false).std("c99").flag("-pedantic").flag("-pthread");
    build.warnings(true).extra_warnings(true).warnings_into_errors(true);
    build.include(root().join("include")).get_compiler().to_command()
}

fn build_and_run(source: &Path, library: &str) -> Result<(), String> {
    let name = source.file_stem().unwrap().display();
    let program = scratch().join(format!("{name}-with-{library}"));
    run(compiler().arg(source).arg(scratch().join(library)).arg("-o").arg(&program))?;
    run(Command::new(program).env("LD_LIBRARY_PATH", scratch()))
}

#[test]
fn every_c_program_passes_with_the_static_and_the_shared_library() {
    let destination = format!("DIST={}", scratch().display());
    run(Command::new("make").current_dir(root()).args(["lib", &destination])).unwrap();

    let files = fs::read_dir(root().join("tests/c")).unwrap().map(|entry| entry.unwrap().path());
    let sources: Vec<_> = files.filter(|path| path.extension() == Some("c".as_ref())).collect();
    assert!(!sources.is_empty());
    let failures: Vec<String> = (sources.iter())
        .flat_map(|source| ["libu8x.a", "libu8x.so"].map(|library| build_and_run(source, library)))
        .filter_map(Result::err)
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
