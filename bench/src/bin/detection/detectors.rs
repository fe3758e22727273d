//! u8x and its peers, each as a function from bytes to the text that it takes them for.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::{null, null_mut};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use libloading::{Error, Library};

type ByLabel = unsafe extern "C" fn(*const c_char) -> c_int;
type Detect = unsafe extern "C" fn(*const u8, usize, *const c_int, usize, *mut f64) -> c_int;
type Convert =
    unsafe extern "C" fn(c_int, *const u8, usize, *mut u8, usize, u32, *mut usize) -> isize;
type New = unsafe extern "C" fn() -> *mut c_void;
type Step = unsafe extern "C" fn(*mut c_void);
type Feed = unsafe extern "C" fn(*mut c_void, *const u8, usize) -> c_int;
type Name = unsafe extern "C" fn(*mut c_void) -> *const c_char;

pub struct Detectors {
    by_label: ByLabel,
    detect: Detect,
    convert: Convert,
    uchardet: *mut c_void,
    reset: Step,
    feed: Feed,
    end: Step,
    name: Name,
}

impl Detectors {
    pub fn load() -> Result<Self, Error> {
        // SAFETY: the types are those of u8x.h and uchardet.h, and neither library is ever unloaded.
        unsafe {
            let u8x = Box::leak(Box::new(Library::new("dist/libu8x.so")?));
            let peer = Box::leak(Box::new(Library::new("libuchardet.so.0")?));
            Ok(Self {
                by_label: *u8x.get(b"u8x_charset")?,
                detect: *u8x.get(b"u8x_detect")?,
                convert: *u8x.get(b"u8x_to_utf8")?,
                uchardet: peer.get::<New>(b"uchardet_new")?(),
                reset: *peer.get(b"uchardet_reset")?,
                feed: *peer.get(b"uchardet_handle_data")?,
                end: *peer.get(b"uchardet_data_end")?,
                name: *peer.get(b"uchardet_get_charset")?,
            })
        }
    }

    fn decode(&self, bytes: &[u8], charset: c_int) -> Option<String> {
        let mut text = vec![0; 3 * bytes.len() + 1];
        let (dst, cap) = (text.as_mut_ptr(), text.len());
        // SAFETY: both pointers come with the length of their slice.
        let length = unsafe {
            (self.convert)(charset, bytes.as_ptr(), bytes.len(), dst, cap, 0, null_mut())
        };
        text.truncate(usize::try_from(length).ok()?);
        String::from_utf8(text).ok()
    }

    /// The text, and the confidence in it.
    pub fn u8x(&self, bytes: &[u8]) -> (Option<String>, f64) {
        let mut confidence = 0.0;
        // SAFETY: the text comes with its length, and there are no candidates.
        let charset =
            unsafe { (self.detect)(bytes.as_ptr(), bytes.len(), null(), 0, &mut confidence) };
        (self.decode(bytes, charset), confidence)
    }

    /// uchardet only names a charset, so u8x converts for it.
    pub fn uchardet(&self, bytes: &[u8]) -> Option<String> {
        // SAFETY: the detector is never freed, the text comes with its length, and the name is a
        // C string that lasts until the next reset.
        let charset = unsafe {
            (self.reset)(self.uchardet);
            (self.feed)(self.uchardet, bytes.as_ptr(), bytes.len());
            (self.end)(self.uchardet);
            let name = CStr::from_ptr((self.name)(self.uchardet));
            if name.is_empty() { return None } else { (self.by_label)(name.as_ptr()) }
        };
        self.decode(bytes, charset)
    }
}

/// `domain` is a country's top-level domain, the hint that it takes.
pub fn chardetng(bytes: &[u8], domain: Option<&str>) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(bytes, true);
    let encoding = detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow);
    Some(encoding.decode_without_bom_handling(bytes).0.into())
}
