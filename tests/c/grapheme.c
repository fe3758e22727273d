/* Graphemes, width and shortening from C: argument order, constants and size macros. */
#include "check.h"

#define FLAG "\U0001F1F0\U0001F1FF"
/* Four clusters of 2, 2, 1 and 1 characters, and of 1, 2, 2 and 1 columns. */
#define SAMPLE "\u0438\u0306" FLAG "\u65E5!"

static void measures(void)
{
    CHECK_INT(u8x_grapheme_length(TEXT(SAMPLE)), 4);
    CHECK_INT(u8x_width(TEXT(SAMPLE)), 6);
    CHECK_INT(u8x_east_asian_width(TEXT(SAMPLE)), 7);
}

static void finds_clusters(void)
{
    size_t offset, ends[4];
    char out[U8X_GRAPHEME_REVERSE_SIZE(sizeof SAMPLE - 1)];

    CHECK_INT(u8x_grapheme_substr(TEXT(SAMPLE), -2, U8X_TO_END, &offset), 4);
    CHECK_INT(offset, 12);
    CHECK_INT(u8x_grapheme_next(TEXT(SAMPLE), 4), 12);
    CHECK_INT(u8x_grapheme_prev(TEXT(SAMPLE), 12), 4);
    CHECK(u8x_is_grapheme_boundary(TEXT(SAMPLE), 4) && !u8x_is_grapheme_boundary(TEXT(SAMPLE), 8));
    CHECK_INT(u8x_grapheme_split(TEXT(SAMPLE), 3, ends, 4), 2);
    CHECK(ends[0] == 15 && ends[1] == 16);
    CHECK_TEXT(out, u8x_grapheme_reverse(TEXT(SAMPLE), out, sizeof out, 0), "!\u65E5" FLAG "\u0438\u0306");
}

static void truncates_by_each_limit(void)
{
    const size_t any = U8X_NO_LIMIT;
    char out[U8X_TRUNCATE_SIZE(sizeof SAMPLE - 1, 1)];

    CHECK_TEXT(out, u8x_truncate(TEXT(SAMPLE), 3, any, any, any, TEXT("."), out, sizeof out), ".");
    CHECK_TEXT(out, u8x_truncate(TEXT(SAMPLE), any, 3, any, any, TEXT("."), out, sizeof out), "\u0438\u0306.");
    CHECK_INT(u8x_truncate_offset(TEXT(SAMPLE), any, any, 3, any, NULL, 0, NULL), 15);
    CHECK_INT(u8x_truncate_offset(TEXT(SAMPLE), any, any, any, 3, NULL, 0, NULL), 12);
    CHECK_TEXT(out, u8x_truncate(TEXT("abc"), 2, any, any, any, TEXT("..."), out, sizeof out), "ab");
}

static void trims_and_pads(void)
{
    size_t offset;
    char out[U8X_PAD_SIZE(1, 3)];

    CHECK_INT(u8x_trim(TEXT("\u3000a "), U8X_LEFT, &offset), 2);
    CHECK_INT(offset, 3);
    CHECK_INT(u8x_trim_chars(TEXT("-a-+"), TEXT("+-"), U8X_RIGHT, &offset), 2);
    CHECK_INT(u8x_strcut(TEXT(SAMPLE), 5, 7, &offset), 4);
    CHECK_INT(offset, 4);
    CHECK_TEXT(out, u8x_pad(TEXT("a"), 3, TEXT(FLAG), U8X_BOTH, out, sizeof out), "\U0001F1F0a\U0001F1F0");
}

static void sizes_hold_the_longest_results(void)
{
    CHECK_INT(u8x_grapheme_reverse(TEXT("\xFF\xFF"), NULL, 0, U8X_REPLACE) + 1, U8X_GRAPHEME_REVERSE_SIZE(2));
    CHECK_INT(u8x_pad(NULL, 0, 5, TEXT(FLAG), U8X_LEFT, NULL, 0) + 1, U8X_PAD_SIZE(0, 5));
    CHECK((size_t)u8x_strimwidth(TEXT("a"), 0, TEXT(FLAG), NULL, 0) < U8X_TRUNCATE_SIZE(1, 8));
}

int main(void)
{
    on_each_backend(measures);
    on_each_backend(finds_clusters);
    on_each_backend(truncates_by_each_limit);
    on_each_backend(trims_and_pads);
    sizes_hold_the_longest_results();
    return check_status();
}
