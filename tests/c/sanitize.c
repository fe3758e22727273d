/* Untrusted text from C: the flags, the size macros and the character facts. */
#include "check.h"

static void sanitizes(void)
{
    char out[64];

    CHECK_TEXT(out, u8x_sanitize(TEXT("a\0b\xFF"), out, sizeof out, 0), "ab\xEF\xBF\xBD");
    CHECK_TEXT(out, u8x_sanitize(TEXT("a\xFFz"), out, sizeof out, U8X_DROP), "az");
    CHECK_INT(u8x_sanitize(TEXT("a\xFF"), out, sizeof out, U8X_STRICT), U8X_ERR_INVALID_BYTE);
    CHECK_TEXT(out, u8x_sanitize(TEXT(" a\r\n b "), out, sizeof out, U8X_NAME), "a b");
    CHECK_TEXT(out, u8x_sanitize(TEXT("\U0001F600"), out, sizeof out, U8X_BMP_ONLY), "\uFFFD");
    CHECK_TEXT(out, u8x_sanitize(TEXT("\uE000\u0378"), out, sizeof out, U8X_ALLOW_PRIVATE_USE), "\uE000");
    CHECK_TEXT(out, u8x_sanitize(TEXT("\uE000\u0378"), out, sizeof out, U8X_ALLOW_UNASSIGNED), "\u0378");
}

static void sizes_hold_every_code_point(void)
{
    for (uint32_t code_point = 0; code_point <= 0x10FFFF; code_point++) {
        char c[U8X_CHAR_SIZE];
        ptrdiff_t len = u8x_get_char(code_point, c, sizeof c);

        CHECK((size_t)u8x_char_decomposition(code_point, NULL, 0) < U8X_DECOMPOSITION_SIZE);
        if (len > 0) {
            CHECK((size_t)u8x_sanitize(c, (size_t)len, NULL, 0, 0) < U8X_SANITIZE_SIZE(len));
            CHECK((size_t)u8x_skeleton(c, (size_t)len, NULL, 0, 0) < U8X_SKELETON_SIZE(len));
        }
    }
}

int main(void)
{
    on_each_backend(sanitizes);
    sizes_hold_every_code_point();

    CHECK_INT(u8x_is_blank(TEXT("\u3164 ")), 1);
    CHECK_INT(u8x_is_blank(NULL, 0), 1);
    CHECK_INT(u8x_is_blank(NULL, 1), 0);
    CHECK_INT(u8x_is_mixed_script(TEXT("p\u0430ypal")), 1);
    CHECK_INT(u8x_is_mixed_script(NULL, 1), 0);
    CHECK_INT(u8x_char_kind(0xFDD0), U8X_KIND_NONCHARACTER);
    CHECK(strcmp(u8x_char_script(0x439), "Cyrillic") == 0);
    CHECK(strcmp(u8x_char_decomposition_tag(0xB2), "super") == 0);
    return check_status();
}
