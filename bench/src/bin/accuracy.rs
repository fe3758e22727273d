//! Prints the accuracy of detection beside chardetng and uchardet, and that of repair.
//! `bench/run accuracy` builds and starts it.

#[path = "../../../tests/detect/accuracy_rows.rs"]
mod accuracy_rows;
#[path = "../../../tests/detect/repair_rows.rs"]
mod repair_rows;

use std::error::Error;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::process::ExitCode;
use std::ptr::null_mut;

use accuracy_rows::Row;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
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

/// Conversion from `auto`, and repair.
fn u8x() -> Result<[Decoder; 2], libloading::Error> {
    type ByLabel = unsafe extern "C" fn(*const c_char) -> c_int;
    type Convert =
        unsafe extern "C" fn(c_int, *const u8, usize, *mut u8, usize, u32, *mut usize) -> isize;
    type Rewrite = unsafe extern "C" fn(*const u8, usize, *mut u8, usize, u32) -> isize;
    // SAFETY: the types are those of u8x.h, the library is never unloaded, and each call gets
    // live slices.
    unsafe {
        let library = Box::leak(Box::new(Library::new("dist/libu8x.so")?));
        let auto = library.get::<ByLabel>(b"u8x_charset")?(c"auto".as_ptr());
        let convert = *library.get::<Convert>(b"u8x_to_utf8")?;
        let repair = *library.get::<Rewrite>(b"u8x_repair")?;
        Ok([
            Box::new(move |s| {
                written(s, |dst, cap| convert(auto, s.as_ptr(), s.len(), dst, cap, 0, null_mut()))
            }),
            Box::new(move |s| written(s, |dst, cap| repair(s.as_ptr(), s.len(), dst, cap, 0))),
        ])
    }
}

fn uchardet() -> Result<Decoder, libloading::Error> {
    type New = unsafe extern "C" fn() -> *mut c_void;
    type Step = unsafe extern "C" fn(*mut c_void);
    type Feed = unsafe extern "C" fn(*mut c_void, *const u8, usize) -> c_int;
    type Name = unsafe extern "C" fn(*mut c_void) -> *const c_char;
    // SAFETY: the types are those of uchardet.h, and neither library nor detector is ever freed.
    unsafe {
        let library = Box::leak(Box::new(Library::new("libuchardet.so.0")?));
        let detector = library.get::<New>(b"uchardet_new")?();
        let reset = *library.get::<Step>(b"uchardet_reset")?;
        let feed = *library.get::<Feed>(b"uchardet_handle_data")?;
        let end = *library.get::<Step>(b"uchardet_data_end")?;
        let name = *library.get::<Name>(b"uchardet_get_charset")?;
        Ok(Box::new(move |bytes| {
            reset(detector);
            feed(detector, bytes.as_ptr(), bytes.len());
            end(detector);
            let encoding = match CStr::from_ptr(name(detector)).to_bytes() {
                b"MAC-CYRILLIC" => encoding_rs::X_MAC_CYRILLIC,
                label => Encoding::for_label(label)?,
            };
            Some(encoding.decode_without_bom_handling(bytes).0.into())
        }))
    }
}

fn chardetng(bytes: &[u8], domain: Option<&str>) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let encoding = detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow);
    Some(encoding.decode_without_bom_handling(bytes).0.into())
}

fn print(row: &Row, ours: f64, peers: &[f64]) {
    let percent = |share: f64| format!("{share:.2}%");
    let cells = [
        row.name.clone(),
        row.samples.len().to_string(),
        row.target.map_or(String::new(), |target| format!("{target}%")),
        marked(percent(ours), row.target.is_some_and(|target| ours < target)),
    ];
    print_row(cells.into_iter().chain(peers.iter().copied().map(percent)));
}

fn run() -> Result<(), Box<dyn Error>> {
    const NO_DATA: &str = "the data folder is needed: set U8X_TEST_DATA";
    let ([convert, repair], uchardet) = (u8x()?, uchardet()?);
    let columns = ["Samples", "Target", "u8x", "chardetng", "with domain", "uchardet"];

    println!("## Detection: samples decoded exactly\n");
    print_heading(&["Text, characters"], columns.into_iter().map(String::from));
    for row in accuracy_rows::rows().ok_or(NO_DATA)? {
        let peers = [
            row.accuracy(|bytes| chardetng(bytes, None)),
            row.accuracy(|bytes| chardetng(bytes, Some(row.domain))),
            row.accuracy(&uchardet),
        ];
        print(&row, row.accuracy(&convert), &peers);
    }

    println!("\n## Repair: Russian samples of 24 characters restored exactly\n");
    print_heading(&["Damage, text"], columns[..3].iter().map(|&title| title.into()));
    for row in repair_rows::rows().ok_or(NO_DATA)? {
        print(&row, row.accuracy(&repair), &[]);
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
