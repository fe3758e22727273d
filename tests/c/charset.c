/* Charsets, serialized data and JavaScript, as a C program calls them. */
#include "check.h"

static char out[256];

static void converts_both_ways(void)
{
    int cp1251 = u8x_charset("win1251");
    size_t offset = 0;

    CHECK_INT(cp1251, U8X_CHARSET_CP1251);
    CHECK(strcmp(u8x_charset_name(cp1251), "windows-1251") == 0);
    CHECK_TEXT(out, u8x_to_utf8(cp1251, TEXT("\xE4\x98\xE0"), out, sizeof out, 0, NULL), "д\xC2\x98" "а");
    CHECK_TEXT(out, u8x_to_utf8(u8x_charset("kz-1048"), TEXT("\x8D\xE0\xE7\xE0\x9D \xF2\xB3\xEB\xB3"), out,
                                sizeof out, 0, NULL), "Қазақ тілі");
    CHECK_TEXT(out, u8x_from_utf8(cp1251, TEXT("кот №1"), out, sizeof out, 0, NULL), "\xEA\xEE\xF2 \xB9" "1");
    CHECK_INT(u8x_from_utf8(cp1251, TEXT("кот😀"), out, sizeof out, 0, &offset), U8X_ERR_UNMAPPABLE);
    CHECK_INT(offset, 6);
    CHECK_INT(out[0], 0);
}

static void rewrites_data_and_scripts(void)
{
    CHECK_TEXT(out, u8x_convert_serialized(U8X_CHARSET_CP1251, TEXT("s:4:\"\xEA\xEE\xF2\xB9\";"), out, sizeof out,
                                           0, NULL), "s:9:\"кот№\";");
    CHECK_TEXT(out, u8x_escape_js(TEXT("'ж'"), out, sizeof out, 0), "'\\u0436'");
}

static void check_fits(ptrdiff_t length, size_t size)
{
    CHECK(length >= 0 && (size_t)length < size);
}

static void size_macros_hold_each_byte_and_character(void)
{
    static const int targets[] = {U8X_CHARSET_UTF8, U8X_CHARSET_UTF16, U8X_CHARSET_UTF32, U8X_CHARSET_CP1258};
    char text[U8X_CHAR_SIZE];

    for (int charset = U8X_CHARSET_ASCII; u8x_charset_name(charset); charset++) {
        for (int byte = 0; byte < 256; byte++) {
            text[0] = (char)byte;
            check_fits(u8x_to_utf8(charset, text, 1, NULL, 0, U8X_REPLACE, NULL), U8X_TO_UTF8_SIZE(1));
            check_fits(u8x_from_utf8(charset, text, 1, NULL, 0, U8X_REPLACE, NULL), U8X_FROM_UTF8_SIZE(1));
        }
    }
    check_fits(u8x_from_utf8(U8X_CHARSET_CP1251, TEXT("\xFF"), NULL, 0, U8X_REPLACE | U8X_BOM_MARKED, NULL),
               U8X_FROM_UTF8_SIZE(1));
    check_fits(u8x_escape_js(TEXT("\xFF"), NULL, 0, U8X_REPLACE), U8X_ESCAPE_JS_SIZE(1));
    for (uint32_t code_point = 0; code_point <= 0x10FFFF; code_point++) {
        ptrdiff_t length = u8x_get_char(code_point, text, sizeof text);

        if (length < 0)
            continue;
        check_fits(u8x_escape_js(text, length, NULL, 0, 0), U8X_ESCAPE_JS_SIZE(length));
        for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
            check_fits(u8x_from_utf8(targets[i], text, length, NULL, 0, U8X_REPLACE, NULL),
                       U8X_FROM_UTF8_SIZE(length));
    }
}

static void serialized_size_holds_the_widest_string(void)
{
    char data[128];
    int length = sprintf(data, "s:99:\"%99s\";", "");

    memset(data + 6, 0xB9, 99);
    check_fits(u8x_convert_serialized(U8X_CHARSET_CP1251, data, length, NULL, 0, 0, NULL),
               U8X_CONVERT_SERIALIZED_SIZE(length));
}

int main(void)
{
    on_each_backend(converts_both_ways);
    rewrites_data_and_scripts();
    size_macros_hold_each_byte_and_character();
    serialized_size_holds_the_widest_string();
    return check_status();
}
