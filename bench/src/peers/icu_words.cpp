// ICU4C's words, line breaks and Russian in ASCII, from UTF-8. Every object is opened once, on
// first use. A negative result is a failure.

#include <cstddef>
#include <unicode/translit.h>
#include <unicode/ubrk.h>
#include <unicode/utext.h>

namespace {

// The segments whose rule status is at least `least_status`.
ptrdiff_t count_segments(UBreakIterator *breaks, int32_t least_status, const char *s, size_t len) {
    static UText text = UTEXT_INITIALIZER;
    UErrorCode status = U_ZERO_ERROR;
    if (!breaks) return -1;
    ubrk_setUText(breaks, utext_openUTF8(&text, s, len, &status), &status);
    if (U_FAILURE(status)) return -1;
    ptrdiff_t count = 0;
    while (ubrk_next(breaks) != UBRK_DONE)
        count += least_status == 0 || ubrk_getRuleStatus(breaks) >= least_status;
    return count;
}

UBreakIterator *open_breaks(UBreakIteratorType type) {
    UErrorCode status = U_ZERO_ERROR;
    return ubrk_open(type, "", nullptr, 0, &status);
}

} // namespace

extern "C" {

ptrdiff_t peer_icu_words(const char *s, size_t len) {
    static UBreakIterator *const words = open_breaks(UBRK_WORD);
    return count_segments(words, UBRK_WORD_NONE_LIMIT, s, len);
}

ptrdiff_t peer_icu_line_breaks(const char *s, size_t len) {
    static UBreakIterator *const lines = open_breaks(UBRK_LINE);
    return count_segments(lines, 0, s, len);
}

ptrdiff_t peer_icu_russian_to_ascii(const char *s, size_t len, char *dst, size_t cap) {
    static UErrorCode opened = U_ZERO_ERROR;
    static const icu::Transliterator *const scheme =
        icu::Transliterator::createInstance("Russian-Latin/BGN; Latin-ASCII", UTRANS_FORWARD, opened);
    if (U_FAILURE(opened)) return -1;
    auto text = icu::UnicodeString::fromUTF8(icu::StringPiece(s, len));
    scheme->transliterate(text);
    icu::CheckedArrayByteSink sink(dst, cap);
    text.toUTF8(sink);
    return sink.NumberOfBytesWritten();
}

} // extern "C"
