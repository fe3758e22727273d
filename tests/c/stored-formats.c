/* What users may have stored stays byte for byte: keys, skeletons and BOM-marked fields (format 1).
   The digests are those that release 1.0.0 gives for this same program. */
#include <u8x.h>

#include "check.h"

typedef ptrdiff_t (*rewriter)(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

static uint64_t state;

static uint32_t random_below(uint32_t bound)
{
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static size_t put(uint32_t code_point, char *to)
{
    ptrdiff_t len = u8x_from_code_points(&code_point, 1, to, 5, U8X_DROP, NULL);
    return len < 0 ? 0 : (size_t)len;
}

/* FNV-1a over the result and its length, or over the error. */
static uint64_t add_result(uint64_t digest, rewriter rewrite, const char *s, size_t len, uint32_t flags)
{
    static char out[1 << 16];
    ptrdiff_t n = rewrite(s, len, out, sizeof out, flags);

    CHECK(n < (ptrdiff_t)sizeof out);
    for (ptrdiff_t i = 0; i < n; i++)
        digest = (digest ^ (unsigned char)out[i]) * 0x100000001B3u;
    return (digest ^ (uint64_t)(int64_t)n) * 0x100000001B3u;
}

/* A short text of letters, marks, jamo, compatibility characters and now and then a bad byte. */
static size_t random_text(char *text)
{
    static const uint32_t blocks[] = {0x40,  0x40,  0xC0,   0x100,  0x300,  0x300,  0x340,  0x390,  0x410,  0x430,
                                      0x5B0, 0x930, 0xF60,  0x1100, 0x1160, 0x11A0, 0x1E00, 0x1F80, 0x2000, 0x2100,
                                      0x3080, 0xAC00, 0xFB00, 0xFE00, 0xFF00, 0x1D160};
    size_t len = 0;

    for (uint32_t left = random_below(24); left > 0; left--) {
        if (random_below(40) == 0) {
            text[len++] = (char)(0x80 + random_below(0x80));
        } else {
            uint32_t block = blocks[random_below(sizeof blocks / sizeof *blocks)];
            len += put(block + random_below(64), text + len);
        }
    }
    return len;
}

static uint64_t digest_of(rewriter rewrite, uint32_t flags)
{
    static const uint32_t policies[] = {U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP};
    uint64_t digest = 0xCBF29CE484222325u;
    char text[512];

    for (uint32_t first = 0; first < 0x110000; first += 64) {
        size_t len = 0;
        for (uint32_t code_point = first; code_point < first + 64; code_point++) {
            len += put(code_point, text + len);
            text[len++] = ' ';
        }
        digest = add_result(digest, rewrite, text, len, flags);
    }
    state = 1;
    for (int i = 0; i < 20000; i++) {
        size_t len = random_text(text);
        digest = add_result(digest, rewrite, text, len, flags | policies[i % 4]);
    }
    return digest;
}

static ptrdiff_t to_cp1251(const char *s, size_t len, char *dst, size_t cap, uint32_t flags)
{
    return u8x_from_utf8(U8X_CHARSET_CP1251, s, len, dst, cap, flags, NULL);
}

static ptrdiff_t from_cp1251(const char *s, size_t len, char *dst, size_t cap, uint32_t flags)
{
    char field[1024];
    ptrdiff_t n = to_cp1251(s, len, field, sizeof field, flags);
    return n < 0 ? n : u8x_to_utf8(U8X_CHARSET_CP1251, field, (size_t)n, dst, cap, flags, NULL);
}

#define CHECK_DIGEST(rewrite, flags, digest) CHECK_INT(digest_of(rewrite, flags) >> 16, digest)

int main(void)
{
    CHECK_DIGEST(u8x_key, 0, 0xAB4B956EDE26);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE, 0xDE9364AB1D45);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE | U8X_SIMPLE, 0x739FF2D4F0B0);
    CHECK_DIGEST(u8x_key, U8X_CANONICAL, 0x3A475F2396FD);
    CHECK_DIGEST(u8x_key, U8X_COMPATIBLE, 0x43A584875A44);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE | U8X_CANONICAL, 0x133896B6B043);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE | U8X_COMPATIBLE, 0x26CAED4E0774);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE | U8X_LANG_TR, 0x7307D91F6A35);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE | U8X_COMPATIBLE | U8X_LANG_TR, 0x40D69F9496BE);
    CHECK_DIGEST(u8x_key, U8X_LANG_RU, 0xEB72EAF052CD);
    CHECK_DIGEST(u8x_key, U8X_IGNORE_CASE | U8X_CANONICAL | U8X_LANG_RU, 0xB98CE9467EF6);
    CHECK_DIGEST(u8x_skeleton, 0, 0x3530B6F4C4FE);
    CHECK_DIGEST(to_cp1251, U8X_BOM_MARKED, 0x750470708D0F);
    CHECK_DIGEST(from_cp1251, U8X_BOM_MARKED, 0x2E2809420697);
    return check_status();
}
