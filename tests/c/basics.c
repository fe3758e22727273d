/* The main job through the C ABI, on every backend that this processor has. The expected values are
   those of the Unicode Standard: chapter 3 for the encoding, SpecialCasing.txt for case. */
#include "check.h"

static void code_points_round_trip(void)
{
    char out[U8X_CHAR_SIZE];
    size_t index = 0;

    CHECK_INT(u8x_get_code_point(TEXT("П😀"), &index), 0x41F);
    CHECK_INT(u8x_get_code_point(TEXT("П😀"), &index), 0x1F600);
    CHECK_INT(index, 6);
    CHECK_INT(u8x_get_code_point(TEXT("П😀"), &index), U8X_ERR_END);
    CHECK_TEXT(out, u8x_get_char(0x1F600, out, sizeof out), "\xF0\x9F\x98\x80");
    CHECK(u8x_get_char(0xD800, out, sizeof out) < 0);
}

static void validation_names_the_byte_and_the_cause(void)
{
    size_t offset = 0;

    CHECK_INT(u8x_validate(TEXT("Привет\0Hi"), NULL), U8X_OK);
    CHECK_INT(u8x_validate(NULL, 0, NULL), U8X_OK);
    CHECK_INT(u8x_validate(TEXT("да\xED\xA0\x80"), &offset), U8X_ERR_SURROGATE);
    CHECK_INT(offset, 4);
    CHECK_INT(u8x_validate(TEXT("\xC0\xAF"), NULL), U8X_ERR_OVERLONG);
    CHECK_INT(u8x_validate(TEXT("\xE2\x82"), NULL), U8X_ERR_INCOMPLETE);
}

static void length_and_substring_count_characters(void)
{
    size_t offset = 0;

    CHECK_INT(u8x_length(TEXT("Привет Hi")), 9);
    /* The standard's example of maximal subparts, in section 3.9. */
    CHECK_INT(u8x_length(TEXT("\x61\xF1\x80\x80\xE1\x80\xC2\x62\x80\x63\x80\xBF\x64")), 10);
    CHECK_INT(u8x_substr(TEXT("Привет Hi"), 2, 3, &offset), 6);
    CHECK_INT(offset, 4);
    CHECK_INT(u8x_substr(TEXT("Привет Hi"), -2, U8X_TO_END, &offset), 2);
    CHECK_INT(offset, 13);
}

static void case_mapping_is_full_and_knows_languages(void)
{
    char out[64];

    CHECK_TEXT(out, u8x_lower(TEXT("ПРИВЕТ ΟΔΟΣ"), out, sizeof out, 0), "привет οδος");
    CHECK_TEXT(out, u8x_upper(TEXT("straße"), out, sizeof out, 0), "STRASSE");
    CHECK_TEXT(out, u8x_upper(TEXT("straße"), out, sizeof out, U8X_SIMPLE), "STRAßE");
    CHECK_TEXT(out, u8x_upper(TEXT("istanbul"), out, sizeof out, U8X_LANG_TR), "İSTANBUL");
    CHECK_TEXT(out, u8x_title(TEXT("ёж и уж"), out, sizeof out, 0), "Ёж И Уж");
    CHECK_TEXT(out, u8x_fold(TEXT("Maße"), out, sizeof out, 0), "masse");
}

static void rewriting_follows_snprintf(void)
{
    char out[8] = "kept";

    CHECK_INT(u8x_lower(NULL, 1, out, sizeof out, 0), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_lower(TEXT("A"), out, sizeof out, U8X_STRICT | U8X_DROP), U8X_ERR_ARGUMENT);
    CHECK_TEXT(out, strlen(out), "kept");

    CHECK_INT(u8x_lower(TEXT("ПРИВЕТ"), NULL, 0, 0), 12);
    CHECK_INT(u8x_lower(TEXT("ПРИВЕТ"), out, sizeof out, 0), 12);
    CHECK_TEXT(out, strlen(out), "при");

    CHECK_INT(u8x_lower(TEXT("A\xFF"), out, sizeof out, 0), U8X_ERR_INVALID_BYTE);
    CHECK_TEXT(out, strlen(out), "");
    CHECK_TEXT(out, u8x_lower(TEXT("A\xFF"), out, sizeof out, U8X_KEEP), "a\xFF");
    CHECK_TEXT(out, u8x_scrub(TEXT("A\xFF"), out, sizeof out, 0), "A\xEF\xBF\xBD");
}

int main(void)
{
    CHECK(strcmp(u8x_version(), U8X_VERSION) == 0);
    on_each_backend(code_points_round_trip);
    on_each_backend(validation_names_the_byte_and_the_cause);
    on_each_backend(length_and_substring_count_characters);
    on_each_backend(case_mapping_is_full_and_knows_languages);
    on_each_backend(rewriting_follows_snprintf);
    return check_status();
}
