//! Prints the accuracy of repair beside ftfy's. The argument is a Python that has ftfy.
//! `bench/run repair` builds and starts it.

#[allow(dead_code, reason = "shared with detection")]
#[path = "../../../tests/detect/accuracy_rows.rs"]
mod accuracy_rows;
#[path = "../../../tests/repair/damage.rs"]
mod damage;
#[allow(dead_code, reason = "shared with detection")]
#[path = "../../../tests/detect/world_rows.rs"]
mod world_rows;

use std::error::Error;
use std::process::{Command, ExitCode};

use damage::{Kind, Sample, all_languages, kinds, texts};
use libloading::Library;
use u8x_bench::data::data;
use u8x_bench::markdown::{marked, print_heading, print_row};

type Rewrite = unsafe extern "C" fn(*const u8, usize, *mut u8, usize, u32) -> isize;

const TEXTS_PER_LANGUAGE: usize = 200;
const TARGET: f64 = 99.0;

const FTFY_BY_LINE: &str = "import ftfy, sys
for line in sys.stdin.buffer: sys.stdout.buffer.write(ftfy.fix_encoding(line[:-1].decode()).encode() + b'\\n')";

fn by_u8x(repair: Rewrite, text: &str) -> String {
    let mut buffer = vec![0; 3 * text.len() + 1];
    // SAFETY: both pointers come with the length of their slice.
    let length = unsafe { repair(text.as_ptr(), text.len(), buffer.as_mut_ptr(), buffer.len(), 0) };
    String::from_utf8_lossy(&buffer[..length.max(0) as usize]).into()
}

fn by_ftfy(python: &str, kind: &Kind) -> String {
    let lines: String = kind.samples.iter().flat_map(|sample| [&sample.damaged, "\n"]).collect();
    let output =
        accuracy_rows::filter(Command::new(python).args(["-c", FTFY_BY_LINE]), lines.as_bytes());
    String::from_utf8_lossy(&output).into()
}

fn good_text() -> Kind {
    let texts = texts(&all_languages(), TEXTS_PER_LANGUAGE).into_iter();
    let both_cases = texts.flat_map(|text| [text.to_uppercase(), text]);
    let samples = both_cases.map(|text| Sample { damaged: text.clone(), repaired: text });
    Kind { name: "None: good text, also in capitals".into(), samples: samples.collect() }
}

fn run() -> Result<(), Box<dyn Error>> {
    let python = std::env::args().nth(1).ok_or("name a Python that has ftfy")?;
    // SAFETY: the type is that of u8x.h, and the library is never unloaded.
    let repair: Rewrite =
        unsafe { *Box::leak(Box::new(Library::new("dist/libu8x.so")?)).get(b"u8x_repair")? };
    println!("## Repair: samples of 24 characters that come out exactly (target {TARGET}%)\n");
    print_heading(&["Damage"], ["Samples", "u8x", "ftfy"].into_iter().map(String::from));
    for kind in kinds(TEXTS_PER_LANGUAGE).into_iter().chain([good_text()]) {
        let ours = kind.accuracy(kind.samples.iter().map(|it| by_u8x(repair, &it.damaged)));
        let theirs = by_ftfy(&python, &kind);
        if theirs.is_empty() {
            return Err("ftfy did not run".into());
        }
        let theirs = kind.accuracy(theirs.split('\n').map(String::from));
        print_row([
            kind.name,
            kind.samples.len().to_string(),
            marked(format!("{ours:.2}%"), ours < TARGET.max(theirs)),
            format!("{theirs:.2}%"),
        ]);
    }
    println!();
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(u8x_bench::trouble, |()| ExitCode::SUCCESS)
}
