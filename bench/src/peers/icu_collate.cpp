// ICU4C's quickest routes from UTF-8 to an order, with each locale's default settings.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <unicode/ucol.h>
#include <unicode/ustring.h>
#include <vector>

namespace {

constexpr int32_t LONGEST_TEXT = 1024;

} // namespace

extern "C" {

UCollator *icu_collator_open(const char *locale) {
    UErrorCode status = U_ZERO_ERROR;
    return ucol_open(locale, &status);
}

int icu_collate(const UCollator *collator, const char *a, size_t a_len, const char *b, size_t b_len) {
    UErrorCode status = U_ZERO_ERROR;
    return ucol_strcollUTF8(collator, a, a_len, b, b_len, &status);
}

// The key's length without its terminator, or -1 for a text that is too long.
ptrdiff_t icu_sort_key(const UCollator *collator, const char *s, size_t len, uint8_t *dst, size_t cap) {
    UChar units[LONGEST_TEXT];
    UErrorCode status = U_ZERO_ERROR;
    int32_t count;
    u_strFromUTF8(units, LONGEST_TEXT, &count, s, len, &status);
    return U_SUCCESS(status) ? ucol_getSortKey(collator, units, count, dst, cap) - 1 : -1;
}

void icu_sort_by_comparing(const UCollator *collator, const char *const *strings, const size_t *lengths,
                           size_t count, size_t *order) {
    std::iota(order, order + count, 0);
    std::stable_sort(order, order + count, [=](size_t a, size_t b) {
        return icu_collate(collator, strings[a], lengths[a], strings[b], lengths[b]) < 0;
    });
}

// `keys` has room for all of them.
void icu_sort_by_keys(const UCollator *collator, const char *const *strings, const size_t *lengths,
                      size_t count, size_t *order, uint8_t *keys, size_t cap) {
    std::vector<const char *> starts(count);
    for (size_t i = 0, used = 0; i < count; i++) {
        starts[i] = reinterpret_cast<const char *>(keys + used);
        used += icu_sort_key(collator, strings[i], lengths[i], keys + used, cap - used) + 1;
    }
    std::iota(order, order + count, 0);
    std::stable_sort(order, order + count,
                     [&](size_t a, size_t b) { return std::strcmp(starts[a], starts[b]) < 0; });
}
}
