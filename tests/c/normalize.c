/* Normalizing, comparing and searching, as a C program calls them. */
#include "check.h"

#define ACUTE "\xCC\x81"
#define CASELESS (U8X_IGNORE_CASE | U8X_CANONICAL)

static void normalizes(void)
{
    char out[U8X_NORMALIZE_SIZE(16)];

    CHECK_TEXT(out, u8x_normalize(U8X_NFC, TEXT("cafe" ACUTE), out, sizeof out, 0), "café");
    CHECK_TEXT(out, u8x_normalize(U8X_NFD, TEXT("café"), out, sizeof out, 0), "cafe" ACUTE);
    CHECK_TEXT(out, u8x_normalize(U8X_NFKC, TEXT("ﬁ²"), out, sizeof out, U8X_KEEP_SUPER_SUB), "fi²");
    CHECK_TEXT(out, u8x_normalize(U8X_NFKC_CASEFOLD, TEXT("Ｍａße"), out, sizeof out, 0), "masse");
    CHECK_INT(u8x_normalize(U8X_NFKD, TEXT("\xEF\xB7\xBA"), NULL, 0, 0) + 1, U8X_NORMALIZE_SIZE(3));
    CHECK_INT(u8x_normalize(U8X_NFC, TEXT("a\xFF"), out, sizeof out, 0), U8X_ERR_INVALID_BYTE);
    CHECK_INT(u8x_is_normalized(U8X_NFC, TEXT("café"), 0), 1);
    CHECK_INT(u8x_normalized_prefix(U8X_NFC, TEXT("cafe" ACUTE), 0), 3);
}

static void joins(void)
{
    char out[U8X_CONCAT_NORMALIZED_SIZE(4, 3)];
    size_t offset = 0;

    CHECK_TEXT(out, u8x_concat_normalized(U8X_NFC, TEXT("cafe"), TEXT(ACUTE "s"), out, sizeof out, 0, NULL),
               "cafés");
    CHECK_INT(u8x_concat_normalized(U8X_NFC, TEXT("cafe"), TEXT("s\xFF"), out, sizeof out, 0, &offset),
              U8X_ERR_INVALID_BYTE);
    CHECK_INT(offset, 5);
}

static void compares(void)
{
    char key[U8X_KEY_SIZE(16)];
    int order = 9;

    CHECK_INT(u8x_equals(TEXT("CAFE" ACUTE), TEXT("café"), CASELESS), 1);
    CHECK_INT(u8x_compare(TEXT("z"), TEXT("e" ACUTE), CASELESS, &order), U8X_OK);
    CHECK_INT(order, -1);
    CHECK_TEXT(key, u8x_key(TEXT("Зелёный"), key, sizeof key, CASELESS | U8X_LANG_RU), "зеленый");
}

static void searches(void)
{
    size_t length = 0;

    CHECK_INT(u8x_find(TEXT("é E" ACUTE " e"), TEXT("é"), 0, CASELESS | U8X_BACKWARDS, &length), 3);
    CHECK_INT(length, 3);
    CHECK_INT(u8x_find(TEXT("e" ACUTE), TEXT("e"), 0, CASELESS, NULL), U8X_ERR_NOT_FOUND);
    CHECK_INT(u8x_count(TEXT("é E" ACUTE " e"), TEXT("é"), CASELESS), 2);
}

int main(void)
{
    on_each_backend(normalizes);
    on_each_backend(joins);
    on_each_backend(compares);
    on_each_backend(searches);
    return check_status();
}
