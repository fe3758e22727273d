//! What the benchmark programs share. `bench/run` builds and starts them.

#[path = "../../tests/support/data.rs"]
pub mod data;

pub mod chart;
pub mod contender;
pub mod inputs;
pub mod job;
pub mod library;
pub mod linearity;
pub mod markdown;
pub mod options;
pub mod peers;
pub mod race;
pub mod report;
pub mod rows;
pub mod stopwatch;

/// Reports what stopped a program, and gives its exit status.
pub fn trouble(error: impl std::fmt::Display) -> std::process::ExitCode {
    eprintln!("bench: {error}");
    std::process::ExitCode::from(2)
}
