//! Labels, names and constants.

use std::ffi::{CStr, CString};

use u8x::charset::Charset::*;

use super::*;

fn number_of(label: &str) -> c_int {
    let label = CString::new(label).unwrap();
    // SAFETY: the label ends in NUL.
    unsafe { u8x_charset(label.as_ptr()) }
}

#[test]
fn usual_spellings_are_understood() {
    let spellings = [
        (
            Cp1251,
            "CP1251,cp-1251,windows-1251,Windows_1251,win1251,WIN-1251,1251,x-cp1251, cp1251\n",
        ),
        (Cp1252, "cp1252,ms-ansi"),
        (Iso8859_1, "ISO-8859-1,iso8859_1,latin1,Latin-1,l1,ISO_8859-1:1987,IBM819,cp28591"),
        (Iso8859_9, "latin5,ISO-8859-9"),
        (Iso8859_13, "latin7"),
        (Iso8859_15, "latin-9,ISO8859-15"),
        (Koi8R, "koi8-r,KOI8R,koi8_r,koi8,cp20866"),
        (Koi8U, "koi8-u,koi8u"),
        (Cp866, "cp866,IBM866,866,dos-866"),
        (MacCyrillic, "mac-cyrillic,x-mac-cyrillic,MacCyrillic,mac_cyrillic,cp10007"),
        (Kz1048, "kz-1048,KZ1048,RK1048,STRK1048-2002"),
        (Pt154, "pt154,PTCP154,cp154"),
        (Utf8, "utf-8,UTF8,utf8mb4,cp65001"),
        (Utf16Le, "UTF-16LE,utf_16_le"),
        (Ascii, "ascii,US-ASCII,ANSI_X3.4-1968"),
    ];
    for (charset, labels) in spellings {
        for label in labels.split(',') {
            assert_eq!(number_of(label), charset as c_int, "{label}");
        }
    }
    assert_eq!(number_of("Auto"), U8X_CHARSET_AUTO);
}

#[test]
fn other_labels_are_unknown() {
    let long = "windows-1251".repeat(20);
    let labels =
        ["", "-", "cp", "cp1259", "iso-8859-12", "latin0x", "l0", "latin11", "utf-7", "кои8"];
    for label in labels.into_iter().chain(["cp1251//IGNORE", "cp4294968547", "koi8-ru", &long]) {
        assert_eq!(number_of(label), U8X_ERR_UNKNOWN_CHARSET, "{label}");
    }
    // SAFETY: NULL is allowed.
    assert_eq!(unsafe { u8x_charset(ptr::null()) }, U8X_ERR_ARGUMENT);
}

#[test]
fn each_constant_in_the_header_has_a_name_that_leads_back_to_it() {
    let header = include_str!("../../include/u8x.h");
    let constants = header.lines().filter_map(|line| line.strip_prefix("#define U8X_CHARSET_"));
    let constants: Vec<_> = constants.filter_map(|rest| rest.split_once(' ')).collect();
    assert_eq!(constants.len(), Charset::ALL.len() + 2);
    for (constant, number) in constants {
        let number = number.parse().unwrap();
        // SAFETY: the name of a charset is a static string.
        let name = unsafe { CStr::from_ptr(u8x_charset_name(number)) }.to_str().unwrap();
        assert_eq!((number_of(constant), number_of(name)), (number, number), "{constant}");
    }
    assert!(u8x_charset_name(0).is_null() && u8x_charset_name(-14).is_null());
}
