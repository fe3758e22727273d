//! One implementation of one operation, in the shape that the stopwatch and the check share.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

/// An instruction set that the library can be told to use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Backend {
    Avx512,
    Avx2,
    Neon,
    Scalar,
}

impl Backend {
    pub const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Scalar];

    /// The name that `u8x_use_backend` and the command line take.
    pub fn key(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Scalar => "scalar",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Avx512 => "AVX-512",
            Self::Avx2 => "AVX2",
            Self::Neon => "NEON",
            Self::Scalar => "Scalar",
        }
    }
}

/// The arguments of one call.
pub struct Call<'a> {
    /// The position among the calls of the job.
    pub number: usize,
    pub text: &'a [u8],
    /// `text` again, if it is UTF-8.
    pub valid_text: Option<&'a str>,
    /// What to find.
    pub needle: &'a [u8],
    /// The index of the character at which a substring starts.
    pub start: usize,
}

impl Call<'_> {
    pub fn as_str(&self) -> &str {
        self.valid_text.expect("this row's input is UTF-8")
    }
}

/// Output buffers, allocated before the clock starts.
pub struct Scratch {
    pub bytes: Vec<u8>,
    pub code_points: Vec<u32>,
    pub string: String,
}

impl Scratch {
    /// Room for any result of any of `calls`.
    pub fn for_calls(calls: &[Call]) -> Self {
        // StringZilla cannot be told the size of the buffer, and asks for this much.
        const MOST_GROWTH: usize = 18;
        let longest = calls.iter().map(|call| call.text.len()).max().unwrap_or(0) + 64;
        Self {
            bytes: vec![0; longest * MOST_GROWTH],
            code_points: vec![0; longest],
            string: String::with_capacity(longest * 3),
        }
    }
}

/// The result of a call, or where in the [`Scratch`] it is. A negative length is an error code.
#[derive(Clone, Copy)]
pub enum Answer {
    Number(isize),
    Bytes(isize),
    CodePoints(isize),
    String,
}

impl From<usize> for Answer {
    fn from(number: usize) -> Self {
        Self::Number(number.cast_signed())
    }
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        Self::Number(yes.into())
    }
}

impl From<Option<usize>> for Answer {
    fn from(number: Option<usize>) -> Self {
        number.map_or(Self::Number(-1), Self::from)
    }
}

impl Answer {
    /// A hash of the whole result, or the error code.
    fn fingerprint(self, scratch: &Scratch) -> Result<u64, isize> {
        let length = |result: isize| usize::try_from(result).map_err(|_| result);
        let mut hasher = DefaultHasher::new();
        match self {
            Self::Number(-1) => {}
            Self::Number(number) => length(number)?.hash(&mut hasher),
            Self::Bytes(result) => scratch.bytes[..length(result)?].hash(&mut hasher),
            Self::CodePoints(result) => scratch.code_points[..length(result)?].hash(&mut hasher),
            Self::String => scratch.string.as_bytes().hash(&mut hasher),
        }
        Ok(hasher.finish())
    }
}

type Batch = Box<dyn Fn(&[Call], &mut Scratch) -> Answer>;

pub struct Contender {
    pub name: &'static str,
    /// The one backend that it runs on or faces; `None` for a peer that chooses for itself.
    pub backend: Option<Backend>,
    choose_backend: Box<dyn Fn()>,
    batch: Batch,
}

impl Contender {
    /// The loop is compiled around `call`, so that a short string pays for no indirection here.
    pub fn new(name: &'static str, call: impl Fn(&Call, &mut Scratch) -> Answer + 'static) -> Self {
        let batch = move |calls: &[Call], scratch: &mut Scratch| {
            let mut last = Answer::Number(0);
            for arguments in calls {
                last = call(arguments, scratch);
                black_box(&last);
            }
            last
        };
        Self { name, backend: None, choose_backend: Box::new(|| ()), batch: Box::new(batch) }
    }

    /// Ties it to `backend`, which `choose` puts in force.
    pub fn on(self, backend: Backend, choose: impl Fn() + 'static) -> Self {
        Self { backend: Some(backend), choose_backend: Box::new(choose), ..self }
    }

    pub fn choose_backend(&self) {
        (self.choose_backend)();
    }

    /// Makes the calls and returns the last one's answer.
    pub fn run(&self, calls: &[Call], scratch: &mut Scratch) -> Answer {
        (self.batch)(black_box(calls), scratch)
    }

    /// A hash of the result of each call, or the first error code.
    pub fn fingerprints(&self, calls: &[Call], scratch: &mut Scratch) -> Result<Vec<u64>, isize> {
        self.choose_backend();
        calls.chunks(1).map(|call| self.run(call, scratch).fingerprint(scratch)).collect()
    }
}
