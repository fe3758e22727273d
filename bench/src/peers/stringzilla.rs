//! StringZilla, held to the instruction set of the backend it faces.

use stringzilla::sz::{self, StringZillableUnary, Utf8NormalForm};

use crate::contender::{Answer, Backend, Contender};
use crate::rows::Operation;

const NAME: &str = "StringZilla";

/// The bits of `sz_capability_t` for Skylake and Ice Lake.
const AVX512_CAPABILITIES: u32 = 1 << 6 | 1 << 7;

// The crate builds these two functions of the C library but does not wrap them.
unsafe extern "C" {
    safe fn sz_capabilities() -> u32;
    fn sz_dispatch_table_update(capabilities: u32);
}

pub fn contenders(operation: Operation) -> Vec<Contender> {
    [(Backend::Avx512, 0), (Backend::Avx2, AVX512_CAPABILITIES), (Backend::Neon, 0)]
        .into_iter()
        .filter_map(|(backend, withheld)| {
            let capabilities = sz_capabilities() & !withheld;
            // SAFETY: the processor has these capabilities, and no other thread is running.
            let choose = move || unsafe { sz_dispatch_table_update(capabilities) };
            Some(contender(operation)?.on(backend, choose))
        })
        .collect()
}

fn contender(operation: Operation) -> Option<Contender> {
    Some(match operation {
        Operation::Fold => Contender::new(NAME, |call, scratch| {
            Answer::Bytes(sz::utf8_uncased_fold(call.text, &mut scratch.bytes[..]).cast_signed())
        }),
        Operation::Nfc => normalizer(Utf8NormalForm::Nfc),
        Operation::Nfd => normalizer(Utf8NormalForm::Nfd),
        Operation::Nfkc => normalizer(Utf8NormalForm::Nfkc),
        Operation::Find => Contender::new(NAME, |call, _| {
            Answer::from(sz::utf8_uncased_search(call.text, call.needle).map(|(offset, _)| offset))
        }),
        Operation::Graphemes => {
            Contender::new(NAME, |call, _| Answer::from(call.text.sz_utf8_graphemes().count()))
        }
        _ => return None,
    })
}

fn normalizer(form: Utf8NormalForm) -> Contender {
    Contender::new(NAME, move |call, scratch| {
        Answer::Bytes(sz::utf8_norm(call.text, form, &mut scratch.bytes[..]).cast_signed())
    })
}
