// ICU4C's quickest route from UTF-8 to UTF-8 for each row. Every object is opened once.
// A negative result is a failure.

#include <cstddef>
#include <cstdint>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/ubrk.h>
#include <unicode/ucasemap.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/uregex.h>
#include <unicode/utext.h>
#include <unicode/utf8.h>
#include <unicode/uvernum.h>

namespace {

// ICU does nothing once a status has failed, so a failure to open shows in every later call.
UErrorCode opened = U_ZERO_ERROR;
UCaseMap *const case_map = ucasemap_open("", 0, &opened);
const icu::Normalizer2 *const nfc = icu::Normalizer2::getNFCInstance(opened);
const icu::Normalizer2 *const nfd = icu::Normalizer2::getNFDInstance(opened);
const icu::Normalizer2 *const nfkc = icu::Normalizer2::getNFKCInstance(opened);
UBreakIterator *const clusters = ubrk_open(UBRK_CHARACTER, "", nullptr, 0, &opened);
UConverter *const cp1251 = ucnv_open("windows-1251", &opened);
UConverter *const utf8 = ucnv_open("UTF-8", &opened);
UCharsetDetector *const detector = ucsdet_open(&opened);
UText reused_text = UTEXT_INITIALIZER;

ptrdiff_t checked(ptrdiff_t result, UErrorCode status) { return U_SUCCESS(status) ? result : -1; }

template <typename Mapping>
ptrdiff_t map_case(Mapping map, const char *s, size_t len, char *dst, size_t cap) {
    UErrorCode status = opened;
    int32_t written = map(case_map, dst, cap, s, len, &status);
    return checked(written, status);
}

ptrdiff_t normalize(const icu::Normalizer2 *form, const char *s, size_t len, char *dst, size_t cap) {
    UErrorCode status = opened;
    if (U_FAILURE(status)) return -1;
    icu::CheckedArrayByteSink sink(dst, cap);
    form->normalizeUTF8(0, icu::StringPiece(s, len), sink, nullptr, status);
    return checked(sink.NumberOfBytesWritten(), status);
}

ptrdiff_t convert(UConverter *from, UConverter *to, const char *s, size_t len, char *dst, size_t cap) {
    UErrorCode status = opened;
    char *end = dst;
    ucnv_convertEx(to, from, &end, dst + cap, &s, s + len, nullptr, nullptr, nullptr, nullptr,
                   true, true, &status);
    return checked(end - dst, status);
}

template <typename Visit> ptrdiff_t decode(const char *s, size_t len, Visit visit) {
    ptrdiff_t count = 0;
    for (int32_t at = 0, end = len; at < end; count++) {
        UChar32 code_point;
        U8_NEXT(s, at, end, code_point);
        if (code_point < 0) return -1;
        visit(count, code_point);
    }
    return count;
}

} // namespace

extern "C" {

const char *peer_icu_version() { return U_ICU_VERSION; }

ptrdiff_t peer_icu_length(const char *s, size_t len) {
    return decode(s, len, [](ptrdiff_t, UChar32) {});
}

ptrdiff_t peer_icu_code_points(const char *s, size_t len, uint32_t *dst) {
    return decode(s, len, [dst](ptrdiff_t index, UChar32 code_point) { dst[index] = code_point; });
}

ptrdiff_t peer_icu_skip(const char *s, size_t len, size_t count) {
    int32_t at = 0;
    U8_FWD_N(s, at, static_cast<int32_t>(len), count);
    return at;
}

ptrdiff_t peer_icu_lower(const char *s, size_t len, char *dst, size_t cap) {
    return map_case(ucasemap_utf8ToLower, s, len, dst, cap);
}

ptrdiff_t peer_icu_upper(const char *s, size_t len, char *dst, size_t cap) {
    return map_case(ucasemap_utf8ToUpper, s, len, dst, cap);
}

ptrdiff_t peer_icu_fold(const char *s, size_t len, char *dst, size_t cap) {
    return map_case(ucasemap_utf8FoldCase, s, len, dst, cap);
}

ptrdiff_t peer_icu_nfc(const char *s, size_t len, char *dst, size_t cap) {
    return normalize(nfc, s, len, dst, cap);
}

ptrdiff_t peer_icu_nfd(const char *s, size_t len, char *dst, size_t cap) {
    return normalize(nfd, s, len, dst, cap);
}

ptrdiff_t peer_icu_nfkc(const char *s, size_t len, char *dst, size_t cap) {
    return normalize(nfkc, s, len, dst, cap);
}

ptrdiff_t peer_icu_from_cp1251(const char *s, size_t len, char *dst, size_t cap) {
    return convert(cp1251, utf8, s, len, dst, cap);
}

ptrdiff_t peer_icu_to_cp1251(const char *s, size_t len, char *dst, size_t cap) {
    return convert(utf8, cp1251, s, len, dst, cap);
}

ptrdiff_t peer_icu_graphemes(const char *s, size_t len) {
    UErrorCode status = opened;
    utext_openUTF8(&reused_text, s, len, &status);
    ubrk_setUText(clusters, &reused_text, &status);
    if (U_FAILURE(status)) return -1;
    ptrdiff_t count = 0;
    while (ubrk_next(clusters) != UBRK_DONE) count++;
    return count;
}

// The offset of the first match, or -1. Of ICU's two caseless searches this is the quicker;
// the other needs a collator.
ptrdiff_t peer_icu_find(const char *s, size_t len, const char *needle, size_t needle_len) {
    UErrorCode status = opened;
    UText pattern = UTEXT_INITIALIZER;
    utext_openUTF8(&pattern, needle, needle_len, &status);
    URegularExpression *search =
        uregex_openUText(&pattern, UREGEX_LITERAL | UREGEX_CASE_INSENSITIVE, nullptr, &status);
    utext_openUTF8(&reused_text, s, len, &status);
    uregex_setUText(search, &reused_text, &status);
    ptrdiff_t offset = uregex_findNext(search, &status) ? uregex_start64(search, 0, &status) : -1;
    uregex_close(search);
    utext_close(&pattern);
    return U_SUCCESS(status) ? offset : -2;
}

// The name of the likeliest charset, or "".
const char *peer_icu_detect(const char *s, size_t len) {
    UErrorCode status = opened;
    ucsdet_setText(detector, s, len, &status);
    const UCharsetMatch *match = ucsdet_detect(detector, &status);
    return match ? ucsdet_getName(match, &status) : "";
}
}
