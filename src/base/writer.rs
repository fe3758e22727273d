//! The one output of all rewriting: a bounded buffer that keeps counting when
//! it is full, so that measuring and writing are the same code.

/// The room that [`Writer::fill`] guarantees to a kernel that wants as much.
pub(crate) const SCRATCH: usize = 1024;

/// Keeps the bytes that fit its buffer, and counts them all.
///
/// ```
/// let mut measure = u8x::Writer::new(&mut []);
/// u8x::validate::scrub(b"a\xFF", u8x::Policy::Replace, &mut measure)?;
/// assert_eq!(measure.len(), 4);
/// assert!(!measure.is_complete());
/// # Ok::<(), u8x::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    len: usize,
}

impl<'a> Writer<'a> {
    /// Starts at the beginning of `buffer`. Bytes past the result may be overwritten too.
    #[inline]
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, len: 0 }
    }

    /// The length of the whole result, whether or not it fits.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the result is empty.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether the buffer holds the whole result.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.len <= self.buffer.len()
    }

    /// The bytes in the buffer. An incomplete result may end inside a character.
    #[inline]
    pub fn written(&self) -> &[u8] {
        &self.buffer[..self.len.min(self.buffer.len())]
    }

    #[inline]
    pub(crate) fn spare(&mut self) -> &mut [u8] {
        self.buffer.get_mut(self.len..).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn advance(&mut self, count: usize) {
        self.len = self.len.saturating_add(count);
    }

    #[inline]
    pub(crate) fn push(&mut self, bytes: &[u8]) {
        let spare = self.spare();
        let fitting = bytes.len().min(spare.len());
        spare[..fitting].copy_from_slice(&bytes[..fitting]);
        self.advance(bytes.len());
    }

    /// Pushes the first `len` of `bytes`. Copying them all is quicker than copying a varying number.
    #[inline(always)]
    pub(crate) fn push_start_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) {
        debug_assert!(len <= N);
        match self.spare().first_chunk_mut() {
            Some(room) => {
                *room = *bytes;
                self.len += len;
            }
            None => self.push(&bytes[..len]),
        }
    }

    #[inline]
    pub(crate) fn push_byte(&mut self, byte: u8) {
        if let Some(slot) = self.buffer.get_mut(self.len) {
            *slot = byte;
        }
        self.advance(1);
    }

    #[inline]
    pub(crate) fn push_char(&mut self, c: char) {
        match self.spare().first_chunk_mut::<4>() {
            Some(room) => self.len += c.encode_utf8(room).len(),
            None => self.push_char_near_end(c),
        }
    }

    #[inline(never)]
    fn push_char_near_end(&mut self, c: char) {
        for byte in c.encode_utf8(&mut [0; 4]).bytes() {
            self.push_byte(byte);
        }
    }

    /// Writes all that came after offset `start` `times` more. What does not fit takes no time.
    pub(crate) fn repeat_from(&mut self, start: usize, times: usize) {
        debug_assert!(start <= self.len);
        let mut filled = self.len;
        self.advance((filled - start).saturating_mul(times));
        let end = self.len.min(self.buffer.len());
        if let (1, Some([byte, rest @ ..])) = (filled - start, self.buffer.get_mut(start..end)) {
            return rest.fill(*byte);
        }
        while filled < end {
            let count = (filled - start).min(end - filled);
            self.buffer.copy_within(start..start + count, filled);
            filled += count;
        }
    }

    /// Writes the bytes at `earlier` in the result once more.
    pub(crate) fn push_again(&mut self, earlier: core::ops::Range<usize>) {
        debug_assert!(earlier.end <= self.len);
        let fitting = earlier.len().min(self.spare().len());
        if fitting > 0 {
            self.buffer.copy_within(earlier.start..earlier.start + fitting, self.len);
        }
        self.advance(earlier.len());
    }

    /// Lets `kernel` write straight into the output, and returns how much it wrote.
    ///
    /// It gets at least `wanted` bytes of room, or [`SCRATCH`] if that is less,
    /// and may scribble on all of it.
    #[inline]
    pub(crate) fn fill(&mut self, wanted: usize, kernel: impl FnOnce(&mut [u8]) -> usize) -> usize {
        let spare = self.spare();
        if spare.len() < wanted.min(SCRATCH) {
            return self.fill_through_scratch(kernel);
        }
        let (room, written) = (spare.len(), kernel(spare));
        debug_assert!(written <= room);
        self.advance(written);
        written
    }

    #[inline(never)]
    fn fill_through_scratch(&mut self, kernel: impl FnOnce(&mut [u8]) -> usize) -> usize {
        let mut scratch = [0; SCRATCH];
        let written = kernel(&mut scratch);
        self.push(&scratch[..written]);
        written
    }

    /// Takes back all but the first `len` bytes.
    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Puts `bytes` in front of what was written from `offset` on.
    pub(crate) fn insert(&mut self, offset: usize, bytes: &[u8]) {
        debug_assert!(offset <= self.len);
        self.advance(bytes.len());
        let end = self.len.min(self.buffer.len());
        if let Some(tail) = self.buffer.get_mut(offset..end) {
            let fitting = bytes.len().min(tail.len());
            tail.copy_within(..tail.len() - fitting, fitting);
            tail[..fitting].copy_from_slice(&bytes[..fitting]);
        }
    }
}

/// Runs a rewriting function into a new vector: twice, if the result is longer than `expected_len`.
///
/// ```
/// let text = b"a\xFFb";
/// let clean = u8x::collect(text.len(), |out| u8x::validate::scrub(text, u8x::Policy::Drop, out))?;
/// assert_eq!(clean, b"ab");
/// # Ok::<(), u8x::Error>(())
/// ```
pub fn collect(
    expected_len: usize,
    mut rewrite: impl FnMut(&mut Writer) -> Result<(), crate::Error>,
) -> Result<alloc::vec::Vec<u8>, crate::Error> {
    let mut buffer = alloc::vec![0; expected_len];
    loop {
        let mut out = Writer::new(&mut buffer);
        rewrite(&mut out)?;
        let (len, complete) = (out.len(), out.is_complete());
        buffer.resize(len, 0);
        if complete {
            return Ok(buffer);
        }
    }
}

/// The digits of `number`, without the size that `core::fmt` adds to a program.
pub(crate) fn decimal(mut number: usize, room: &mut [u8; 20]) -> &[u8] {
    let digits = &mut room[..=number.checked_ilog10().unwrap_or(0) as usize];
    for digit in digits.iter_mut().rev() {
        (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
    }
    digits
}
