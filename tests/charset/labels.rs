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

/// Each line is an entry of IANA's registry of character sets: its name, then its aliases.
const REGISTERED: &str = "\
US-ASCII iso-ir-6 ANSI_X3.4-1968 ANSI_X3.4-1986 ISO_646.irv:1991 ISO646-US us IBM367 cp367 csASCII
ISO-8859-1 ISO_8859-1:1987 iso-ir-100 ISO_8859-1 latin1 l1 IBM819 CP819 csISOLatin1
ISO-8859-2 ISO_8859-2:1987 iso-ir-101 ISO_8859-2 latin2 l2 csISOLatin2
ISO-8859-3 ISO_8859-3:1988 iso-ir-109 ISO_8859-3 latin3 l3 csISOLatin3
ISO-8859-4 ISO_8859-4:1988 iso-ir-110 ISO_8859-4 latin4 l4 csISOLatin4
ISO-8859-5 ISO_8859-5:1988 iso-ir-144 ISO_8859-5 cyrillic csISOLatinCyrillic
ISO-8859-6 ISO_8859-6:1987 iso-ir-127 ISO_8859-6 ECMA-114 ASMO-708 arabic csISOLatinArabic
ISO-8859-6 ISO_8859-6-E csISO88596E ISO_8859-6-I csISO88596I
ISO-8859-7 ISO_8859-7:1987 iso-ir-126 ISO_8859-7 ELOT_928 ECMA-118 greek greek8 csISOLatinGreek
ISO-8859-8 ISO_8859-8:1988 iso-ir-138 ISO_8859-8 hebrew csISOLatinHebrew
ISO-8859-8 ISO_8859-8-E csISO88598E ISO_8859-8-I csISO88598I
ISO-8859-9 ISO_8859-9:1989 iso-ir-148 ISO_8859-9 latin5 l5 csISOLatin5
ISO-8859-10 iso-ir-157 l6 ISO_8859-10:1992 csISOLatin6 latin6
ISO-8859-13 csISO885913
ISO-8859-14 iso-ir-199 ISO_8859-14:1998 ISO_8859-14 latin8 iso-celtic l8 csISO885914
ISO-8859-15 ISO_8859-15 Latin-9 csISO885915
ISO-8859-16 iso-ir-226 ISO_8859-16:2001 ISO_8859-16 latin10 l10 csISO885916
UTF-8 csUTF8
UTF-16 csUTF16
UTF-16BE csUTF16BE
UTF-16LE csUTF16LE
UTF-32 csUTF32
UTF-32BE csUTF32BE
UTF-32LE csUTF32LE
ISO-10646-UCS-2 csUnicode
windows-874 cswindows874
windows-1250 cswindows1250
windows-1258 cswindows1258
KOI8-R csKOI8R
KOI8-U csKOI8U
IBM437 cp437 437 csPC8CodePage437
IBM850 cp850 850 csPC850Multilingual
IBM852 cp852 852 csPCp852
IBM855 cp855 855 csIBM855
IBM866 cp866 866 csIBM866
KZ-1048 STRK1048-2002 RK1048 csKZ1048
PTCP154 csPTCP154 PT154 CP154 Cyrillic-Asian
TIS-620 csTIS620
macintosh mac csMacintosh
Shift_JIS MS_Kanji csShiftJIS Windows-31J csWindows31J
EUC-JP Extended_UNIX_Code_Packed_Format_for_Japanese csEUCPkdFmtJapanese
ISO-2022-JP csISO2022JP
GBK CP936 MS936 windows-936 csGBK GB2312 csGB2312 GB_2312-80 iso-ir-58 chinese csISO58GB231280
GB18030 csGB18030
Big5 csBig5 Big5-HKSCS csBig5HKSCS
EUC-KR csEUCKR KS_C_5601-1987 iso-ir-149 KS_C_5601-1989 KSC_5601 korean csKSC56011987";

#[test]
fn registered_aliases_name_the_charset_of_their_entry() {
    for entry in REGISTERED.lines() {
        let numbers: Vec<c_int> = entry.split(' ').map(number_of).collect();
        assert!(numbers.iter().all(|&number| number > 0 && number == numbers[0]), "{entry}");
    }
}

#[test]
fn iconv_and_we_both_take_each_iconv_name() {
    let has_glibc = super::iconv::Iconv::open(Cp1251, Utf8).is_some();
    for charset in Charset::ALL {
        assert_eq!(number_of(charset.iconv_name()), charset as c_int);
        assert!(!has_glibc || super::iconv::Iconv::open(charset, Utf8).is_some(), "{charset:?}");
    }
}
