/*
 * Normalizes seeded strings with u8x and with ICU. They hold only characters that this ICU knows,
 * whose normal forms no later version of Unicode may change.
 */
#include <stdio.h>
#include <string.h>
#include <u8x.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

enum { ROUNDS = 100000, MOST_PICKS = 8, ROOM = 2048 };

typedef struct {
    UChar32 items[0x8000];
    uint32_t count;
} pool;

/* Characters that some form changes, and those that attach to the one before. */
static pool changing, attaching;

static uint32_t random_below(uint32_t bound)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static void fill_pools(void)
{
    for (UChar32 c = 0; c <= 0x10FFFF; c++) {
        int is_most_syllables = c >= 0xAC80 && c <= 0xD7A3;

        if (u_charType(c) == U_UNASSIGNED || is_most_syllables) {
            continue;
        }
        if (u_getCombiningClass(c) || u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) == UNORM_MAYBE) {
            attaching.items[attaching.count++] = c;
        } else if (u_hasBinaryProperty(c, UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED) ||
                   !u_hasBinaryProperty(c, UCHAR_NFC_INERT)) {
            changing.items[changing.count++] = c;
        }
    }
}

static UChar32 random_char(void)
{
    switch (random_below(6)) {
    case 0:
        return (UChar32)('A' + random_below(58));
    case 1:
        return (UChar32)(0x300 + random_below(0x46));
    case 2:
        return attaching.items[random_below(attaching.count)];
    case 3:
        return changing.items[random_below(changing.count / 8)];
    default:
        return changing.items[random_below(changing.count)];
    }
}

static int agrees(int form, const UNormalizer2 *normalizer, const UChar *text, int32_t count)
{
    UChar normal[ROOM];
    char source[ROOM], expected[ROOM], got[ROOM];
    int32_t len, expected_len;
    UErrorCode status = U_ZERO_ERROR;
    int32_t normal_count = unorm2_normalize(normalizer, text, count, normal, ROOM, &status);

    u_strToUTF8(source, ROOM, &len, text, count, &status);
    u_strToUTF8(expected, ROOM, &expected_len, normal, normal_count, &status);
    if (U_SUCCESS(status) && u8x_normalize(form, source, (size_t)len, got, ROOM, 0) == expected_len &&
        memcmp(got, expected, (size_t)expected_len) == 0) {
        return 1;
    }
    fprintf(stderr, "form %d differs on the UTF-16 text", form);
    for (int32_t at = 0; at < count; at++) {
        fprintf(stderr, " %04X", text[at]);
    }
    fputc('\n', stderr);
    return 0;
}

int main(void)
{
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *normalizers[] = {
        [U8X_NFC] = unorm2_getNFCInstance(&status),
        [U8X_NFD] = unorm2_getNFDInstance(&status),
        [U8X_NFKC] = unorm2_getNFKCInstance(&status),
        [U8X_NFKD] = unorm2_getNFKDInstance(&status),
        [U8X_NFKC_CASEFOLD] = unorm2_getNFKCCasefoldInstance(&status),
    };

    if (U_FAILURE(status)) {
        fprintf(stderr, "ICU: %s\n", u_errorName(status));
        return 1;
    }
    fill_pools();
    for (int round = 0; round < ROUNDS; round++) {
        UChar text[2 * MOST_PICKS];
        int32_t count = 0;

        for (uint32_t picks = 1 + random_below(MOST_PICKS); picks > 0; picks--) {
            UChar32 c = random_char();

            U16_APPEND_UNSAFE(text, count, c);
        }
        for (int form = U8X_NFC; form <= U8X_NFKC_CASEFOLD; form++) {
            if (!agrees(form, normalizers[form], text, count)) {
                return 1;
            }
        }
    }
    printf("%d strings agree with ICU %s in five forms\n", ROUNDS, U_ICU_VERSION);
    return 0;
}
