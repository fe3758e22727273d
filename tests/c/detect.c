/* Detection and repair as a C program calls them. */
#include "check.h"

#define KOI8_HELLO "\xD0\xD2\xC9\xD7\xC5\xD4, \xCD\xC9\xD2"

static void detects_among_the_default_or_the_given_candidates(void)
{
    const int western[] = {u8x_charset("UTF-8"), u8x_charset("CP1252")};
    double confidence = -1;

    CHECK_INT(u8x_detect(TEXT(KOI8_HELLO), NULL, 0, &confidence), u8x_charset("KOI8-R"));
    CHECK(confidence > 0.99 && confidence <= 1);
    CHECK_INT(u8x_detect(TEXT(KOI8_HELLO), western, 2, &confidence), western[1]);
    CHECK(confidence >= 0 && confidence < 0.5);
    CHECK_INT(u8x_detect(NULL, 0, NULL, 0, NULL), u8x_charset("ASCII"));
    CHECK_INT(u8x_detect(TEXT("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), NULL, 0, NULL), U8X_CHARSET_BINARY);
}

static void refuses_what_is_no_candidate(void)
{
    const int wrong[] = {U8X_CHARSET_AUTO, U8X_CHARSET_BINARY, 0, -1, 1000};
    double confidence = -1;

    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        CHECK_INT(u8x_detect(TEXT("a"), wrong + i, 1, &confidence), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_detect(TEXT("a"), NULL, 1, &confidence), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_detect(NULL, 1, NULL, 0, &confidence), U8X_ERR_ARGUMENT);
    CHECK(confidence == -1);
}

static void auto_converts_by_the_best_guess_and_refuses_binary_data(void)
{
    char out[64];

    CHECK_TEXT(out, u8x_to_utf8(U8X_CHARSET_AUTO, TEXT(KOI8_HELLO), out, sizeof out, 0, NULL), "привет, мир");
    CHECK_INT(u8x_to_utf8(U8X_CHARSET_AUTO, TEXT("\x1F\x8B\x08\0\0\0\0\0"), out, sizeof out, 0, NULL),
              U8X_ERR_BINARY);
}

static void repairs_and_names_the_steps(void)
{
    char out[U8X_REPAIR_SIZE(sizeof "Íîâûé çàêàç")];
    int steps[U8X_REPAIR_MAX_STEPS];
    size_t offset = 0;

    CHECK_TEXT(out, u8x_repair(TEXT("Íîâûé çàêàç"), out, sizeof out, 0), "Новый заказ");
    CHECK_INT(u8x_repair(TEXT("a"), out, sizeof out, U8X_BY_LINE), U8X_ERR_ARGUMENT);

    steps[1] = 0;
    CHECK_INT(u8x_repair_steps(TEXT("cafÃƒÂ©"), steps, 1, 0, NULL), 2);
    CHECK_INT(steps[0], U8X_STEP_UTF8_AS_CP1252);
    CHECK_INT(steps[1], 0);
    CHECK_INT(u8x_repair_steps(TEXT("café"), NULL, 0, 0, NULL), 0);
    CHECK_INT(u8x_repair_steps(TEXT("\xED\xA0\xBD\xED\xB8\x80\xFF"), NULL, 0, 0, &offset), U8X_ERR_INVALID_BYTE);
    CHECK_INT(offset, 6);
    CHECK_INT(u8x_repair_steps(TEXT("a"), NULL, 1, 0, NULL), U8X_ERR_ARGUMENT);
}

static void each_step_constant_has_its_name(void)
{
#define CHECK_NAME(step, name) CHECK(strcmp(u8x_repair_step_name(U8X_STEP_##step), name) == 0)
    CHECK_NAME(UTF8_AS_LATIN1, "UTF-8 read as ISO-8859-1");
    CHECK_NAME(UTF8_AS_CP1252, "UTF-8 read as windows-1252");
    CHECK_NAME(UTF8_AS_CP1251, "UTF-8 read as windows-1251");
    CHECK_NAME(UTF8_AS_KOI8R, "UTF-8 read as KOI8-R");
    CHECK_NAME(UTF8_AS_CP866, "UTF-8 read as CP866");
    CHECK_NAME(CP1251_AS_LATIN1, "windows-1251 read as ISO-8859-1");
    CHECK_NAME(CP1251_AS_CP1252, "windows-1251 read as windows-1252");
    CHECK_NAME(KOI8R_AS_CP1251, "KOI8-R read as windows-1251");
    CHECK_NAME(CP1251_AS_KOI8R, "windows-1251 read as KOI8-R");
    CHECK_NAME(CESU8, "CESU-8");
    CHECK(u8x_repair_step_name(0) == NULL && u8x_repair_step_name(U8X_STEP_CESU8 + 1) == NULL);
}

int main(void)
{
    detects_among_the_default_or_the_given_candidates();
    refuses_what_is_no_candidate();
    auto_converts_by_the_best_guess_and_refuses_binary_data();
    repairs_and_names_the_steps();
    each_step_constant_has_its_name();
    return check_status();
}
