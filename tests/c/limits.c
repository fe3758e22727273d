/* Each stated limit, at it and just past it, and inputs that have no limit at a size where quadratic
   time would pass the cap. The process is capped in memory and in processor time. */
#define _POSIX_C_SOURCE 200809L
#include <sys/resource.h>

#include "check.h"

#define MEMORY_CAP (128 << 20)
#define SECONDS_CAP 40
#define MANY 150000

#define ACUTE "\xCC\x81"
#define DOT_BELOW "\xCC\xA3"
#define OPEN_ISOLATE "\xE2\x81\xA6"
#define CLOSE_ISOLATE "\xE2\x81\xA9"

static char text[8 << 20], out[32 << 20], stream[1 << 16];
static size_t len;

#define IN text, len
#define OUT out, sizeof out

static void append(const char *piece, size_t times)
{
    for (size_t size = strlen(piece); times > 0; times--, len += size)
        memcpy(text + len, piece, size);
}

/* Makes the text `open` so many times, then `middle`, then `close` as many times. */
static void nest(const char *open, const char *middle, const char *close, size_t times)
{
    len = 0;
    append(open, times);
    append(middle, 1);
    append(close, times);
}

static void serialized_arrays_nest_to_the_stated_depth(void)
{
    nest("a:1:{i:0;", "s:1:\"\xFF\";", "}", SERIALIZED_DEPTH);
    CHECK_INT(u8x_convert_serialized(U8X_CHARSET_CP1251, IN, OUT, 0, NULL), len + 1);
    nest("a:1:{i:0;", "s:1:\"\xFF\";", "}", SERIALIZED_DEPTH + 1);
    CHECK_INT(u8x_convert_serialized(U8X_CHARSET_CP1251, IN, OUT, 0, NULL), U8X_ERR_TOO_DEEP);
    nest("a:1:{i:0;", "N;", "}", MANY);
    CHECK_INT(u8x_convert_serialized(U8X_CHARSET_CP1251, IN, OUT, 0, NULL), U8X_ERR_TOO_DEEP);
}

/* Converts serialized data that holds `layers` serialized strings within each other. */
static ptrdiff_t convert_layers(int layers)
{
    nest("", "\xFF", "", 0);
    for (; layers >= 0; layers--) {
        int size = snprintf(OUT, "s:%zu:\"%.*s\";", len, (int)len, text);
        memcpy(text, out, len = (size_t)size);
    }
    return u8x_convert_serialized(U8X_CHARSET_CP1251, IN, OUT, 0, NULL);
}

static void serialized_strings_nest_32_deep(void)
{
    CHECK(convert_layers(32) > 0);
    CHECK(strstr(out, "s:2:\"я\";") != NULL);
    CHECK_INT(convert_layers(33), U8X_ERR_TOO_DEEP);
}

static void template_literals_nest_64_deep(void)
{
    nest("`${", "'я'", "}`", 64);
    CHECK_INT(u8x_escape_js(IN, OUT, 0), len + strlen("\\u044F") - strlen("я"));
    nest("`${", "'я'", "}`", 65);
    CHECK_INT(u8x_escape_js(IN, OUT, 0), U8X_ERR_TOO_DEEP);
}

static void sanitize_keeps_8_marks_and_125_isolates(void)
{
    nest("", "q", ACUTE, 8);
    CHECK_INT(u8x_sanitize(IN, OUT, 0), len);
    append(ACUTE, 1);
    CHECK_INT(u8x_sanitize(IN, OUT, 0), len - strlen(ACUTE));

    nest(OPEN_ISOLATE, "a", CLOSE_ISOLATE, 125);
    CHECK_INT(u8x_sanitize(IN, OUT, 0), len);
    nest(OPEN_ISOLATE, "a", CLOSE_ISOLATE, 126);
    CHECK_INT(u8x_sanitize(IN, OUT, 0), len - strlen(OPEN_ISOLATE CLOSE_ISOLATE));
}

static void an_equivalent_needle_may_have_the_stated_length(void)
{
    nest("", "z", "a", U8X_NEEDLE_MAX + 1);
    CHECK_INT(u8x_find(IN, text + 1, U8X_NEEDLE_MAX, 0, U8X_CANONICAL, NULL), 1);
    CHECK_INT(u8x_find(IN, text + 1, U8X_NEEDLE_MAX + 1, 0, U8X_CANONICAL, NULL), U8X_ERR_NEEDLE_TOO_LONG);
    CHECK_INT(u8x_find(IN, text + 1, U8X_NEEDLE_MAX + 1, 0, U8X_IGNORE_CASE, NULL), 1);
}

/* Streams the text into `out` as NFD, a byte in and `cap` bytes out at a time: the length, or an error. */
static ptrdiff_t stream_nfd(size_t cap)
{
    ptrdiff_t total = 0, written = u8x_stream_init_normalize(stream, sizeof stream, U8X_NFD, 0);

    for (size_t end = 1, index = 0; end <= len && written == 0; end++)
        while ((written = u8x_stream_feed(stream, text, end, &index, out + total, cap, NULL)) > 0)
            total += written;
    while (written >= 0 && (written = u8x_stream_finish(stream, out + total, cap, NULL)) > 0)
        total += written;
    return written < 0 ? written : total;
}

static void streams_hold_back_the_stated_run(void)
{
    ptrdiff_t result;

    /* The last mark sorts before all the others, so nothing can be let out early. */
    nest("", "ж", ACUTE, U8X_STREAM_HOLD_BACK / 2 - 2);
    append(DOT_BELOW, 1);
    CHECK_INT(stream_nfd(U8X_STREAM_MIN_OUTPUT), U8X_STREAM_HOLD_BACK);
    CHECK_TEXT(out, 6, "ж" DOT_BELOW ACUTE);
    CHECK_INT(stream_nfd(U8X_STREAM_MIN_OUTPUT - 1), U8X_ERR_ARGUMENT);

    append(DOT_BELOW, 1);
    result = stream_nfd(64);
    CHECK(result == U8X_ERR_HOLD_BACK ||
          (result == (ptrdiff_t)len && memcmp(out, TEXT("ж" DOT_BELOW DOT_BELOW ACUTE)) == 0));
    append(DOT_BELOW, MANY);
    CHECK_INT(stream_nfd(64), U8X_ERR_HOLD_BACK);

    CHECK_INT(u8x_stream_init_scrub(stream, u8x_stream_size(), 0), U8X_OK);
    CHECK_INT(u8x_stream_init_scrub(stream, u8x_stream_size() - 1, 0), U8X_ERR_ARGUMENT);
}

static void every_area_finishes(void)
{
    const uint32_t loosely = U8X_IGNORE_CASE | U8X_COMPATIBLE;
    size_t half = (size_t)u8x_substr(IN, 0, u8x_length(IN) / 2, NULL);

    CHECK(u8x_lower(IN, OUT, U8X_REPLACE | U8X_LANG_LT) > 0);
    CHECK(u8x_upper(IN, OUT, U8X_REPLACE | U8X_LANG_EL) > 0);
    CHECK(u8x_title(IN, OUT, U8X_REPLACE) > 0);
    CHECK(u8x_normalize(U8X_NFKC, IN, OUT, U8X_REPLACE) > 0);
    CHECK(u8x_key(IN, OUT, loosely | U8X_REPLACE) > 0);
    CHECK(u8x_sanitize(IN, OUT, 0) > 0);
    CHECK(u8x_skeleton(IN, OUT, U8X_REPLACE) > 0);
    CHECK(u8x_grapheme_reverse(IN, OUT, U8X_REPLACE) > 0);
    CHECK(u8x_grapheme_substr(IN, -2, 1, NULL) > 0);
    CHECK(u8x_width(IN) > 0);
    CHECK(u8x_repair(IN, OUT, U8X_REPLACE) > 0);
    CHECK(u8x_from_utf8(U8X_CHARSET_CP1258, IN, OUT, U8X_REPLACE, NULL) > 0);
    CHECK(u8x_to_utf8(U8X_CHARSET_AUTO, IN, OUT, U8X_BY_LINE | U8X_REPLACE, NULL) > 0);

    /* A needle that nearly matches everywhere: half the text, then a character that it lacks. */
    memcpy(out, text, half);
    out[half] = '#';
    CHECK_INT(u8x_find(IN, out, half + 1, 0, 0, NULL), U8X_ERR_NOT_FOUND);
    CHECK_INT(u8x_find(IN, out, half + 1, 0, U8X_IGNORE_CASE, NULL), U8X_ERR_NOT_FOUND);
    CHECK_INT(u8x_find(IN, out, half + 1, 0, U8X_IGNORE_CASE | U8X_BACKWARDS, NULL), U8X_ERR_NOT_FOUND);
    /* Under an equivalence the needle has a limit, and its key may be three times as long. */
    half = (size_t)u8x_char_start(IN, U8X_NEEDLE_MAX / 4);
    out[half] = '#';
    CHECK_INT(u8x_find(IN, out, half + 1, 0, loosely, NULL), U8X_ERR_NOT_FOUND);
    CHECK_INT(u8x_find(IN, out, half + 1, 0, loosely | U8X_BACKWARDS, NULL), U8X_ERR_NOT_FOUND);
}

static void long_runs_take_linear_time(void)
{
    static const char *const runs[] = {
        "a", "ß", "İ", "\xFF", "\xE2\x82", ACUTE DOT_BELOW, "'", "🇰", "👩\xE2\x80\x8D", "ᄀ",
        OPEN_ISOLATE, "\xC2\xAD", "\xE4\n", "Ð¿",
    };

    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        fprintf(stderr, "Run %zu\n", i);
        nest("", "zΑΣ", runs[i], MANY);
        every_area_finishes();
        nest(runs[i], "zΑΣ", "", MANY);
        every_area_finishes();
    }
}

int main(void)
{
    const struct rlimit memory = {MEMORY_CAP, MEMORY_CAP}, seconds = {SECONDS_CAP, SECONDS_CAP};

    CHECK_INT(setrlimit(RLIMIT_AS, &memory), 0);
    CHECK_INT(setrlimit(RLIMIT_CPU, &seconds), 0);
    serialized_arrays_nest_to_the_stated_depth();
    serialized_strings_nest_32_deep();
    template_literals_nest_64_deep();
    sanitize_keeps_8_marks_and_125_isolates();
    an_equivalent_needle_may_have_the_stated_length();
    streams_hold_back_the_stated_run();
    long_runs_take_linear_time();
    return check_status();
}
