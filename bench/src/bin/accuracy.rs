//! Prints the accuracy of repair.
//! `bench/run accuracy` builds and starts it.

#[allow(dead_code, reason = "shared with detection")]
#[path = "../../../tests/detect/accuracy_rows.rs"]
mod accuracy_rows;
#[path = "../../../tests/detect/repair_rows.rs"]
mod repair_rows;

use std::error::Error;
use std::process::ExitCode;

use accuracy_rows::Row;
use libloading::Library;
use u8x_bench::data::data;
use u8x_bench::markdown::{marked, print_heading, print_row};

type Decoder = Box<dyn Fn(&[u8]) -> Option<String>>;

/// The text that a function with the contract of `snprintf` writes.
fn written(input: &[u8], write: impl Fn(*mut u8, usize) -> isize) -> Option<String> {
    let mut buffer = vec![0; 3 * input.len() + 1];
    let length = usize::try_from(write(buffer.as_mut_ptr(), buffer.len())).ok()?;
    buffer.truncate(length);
    String::from_utf8(buffer).ok()
}

fn repairer() -> Result<Decoder, libloading::Error> {
    type Rewrite = unsafe extern "C" fn(*const u8, usize, *mut u8, usize, u32) -> isize;
    // SAFETY: the type is that of u8x.h, the library is never unloaded, and each call gets live
    // slices.
    unsafe {
        let library = Box::leak(Box::new(Library::new("dist/libu8x.so")?));
        let repair = *library.get::<Rewrite>(b"u8x_repair")?;
        Ok(Box::new(move |s| written(s, |dst, cap| repair(s.as_ptr(), s.len(), dst, cap, 0))))
    }
}

fn print(row: &Row, ours: f64) {
    print_row([
        row.name.clone(),
        row.samples.len().to_string(),
        row.target.map_or(String::new(), |target| format!("{target}%")),
        marked(format!("{ours:.2}%"), row.target.is_some_and(|target| ours < target)),
    ]);
}

fn run() -> Result<(), Box<dyn Error>> {
    let repair = repairer()?;
    println!("## Repair: Russian samples of 24 characters restored exactly\n");
    print_heading(&["Damage, text"], ["Samples", "Target", "u8x"].into_iter().map(String::from));
    for row in repair_rows::rows() {
        print(&row, row.accuracy(&repair));
    }
    println!();
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("bench: {error}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}
