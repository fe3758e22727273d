//! Lists of ASCII words as one string, which unlike an array of strings needs no relocations.

/// Whether `word` is one of those that spaces separate in `list`.
#[inline(never)]
pub(crate) fn has_word(list: &str, word: &[u8]) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word)
}
