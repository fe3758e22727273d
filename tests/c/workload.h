/* A tour of every area of the library, for the tests of where and how it can run. It checks some
   known answers, then drives the deepest paths with awkward text and returns a digest of the
   results, which must not depend on the backend, the processor or the C library. It allocates
   nothing, and keeps its buffers off the stack. */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <u8x.h>

#include "check.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

#ifndef SHORT_TEXTS
#define SHORT_TEXTS 150
#endif

struct workspace {
    uint64_t digest;
    size_t len;
    char text[1 << 16];
    char out[1 << 18];
    char stream[1 << 16];
};

static void check_known_answers(char *out, size_t cap)
{
    CHECK_INT(u8x_length(TEXT("Привет")), 6);
    CHECK_INT(u8x_grapheme_length(TEXT("🇰🇿и\xCC\x86")), 2);
    CHECK_INT(u8x_width(TEXT("日本")), 4);
    CHECK_INT(u8x_find(TEXT("die Straße"), TEXT("STRASSE"), 0, U8X_IGNORE_CASE, NULL), 4);
    CHECK_TEXT(out, u8x_upper(TEXT("ёж ß"), out, cap, 0), "ЁЖ SS");
    CHECK_TEXT(out, u8x_normalize(U8X_NFC, TEXT("и\xCC\x86"), out, cap, 0), "\xD0\xB9");
    CHECK_TEXT(out, u8x_sanitize(TEXT("a\x01z"), out, cap, 0), "az");
    CHECK_TEXT(out, u8x_to_utf8(u8x_charset("CP1251"), TEXT("\xE4\xE0"), out, cap, 0, NULL), "да");
}

static void append(struct workspace *w, const char *piece, int times)
{
    for (; times > 0; times--) {
        memcpy(w->text + w->len, piece, strlen(piece));
        w->len += strlen(piece);
    }
}

/* FNV-1a, a value at a time. */
static void record(struct workspace *w, ptrdiff_t value)
{
    w->digest = (w->digest ^ (uint64_t)value) * 0x100000001B3u;
}

static void record_output(struct workspace *w, ptrdiff_t length, int line)
{
    /* A refusal would leave the path untried. */
    check_int(length < 0 ? length : U8X_OK, U8X_OK, "the status", __FILE__, line);
    record(w, length);
    for (ptrdiff_t i = 0; i < length && i < (ptrdiff_t)sizeof w->out; i++)
        record(w, (unsigned char)w->out[i]);
}

#define OUTPUT(call) record_output(w, call, __LINE__)
#define IN w->text, w->len
#define OUT w->out, sizeof w->out

static void rewrite_and_measure(struct workspace *w)
{
    static ptrdiff_t (*const rewriters[])(const char *, size_t, char *, size_t, uint32_t) = {
        u8x_lower, u8x_upper, u8x_title, u8x_fold, u8x_scrub, u8x_sanitize,
        u8x_skeleton, u8x_repair, u8x_escape_js, u8x_grapheme_reverse,
    };
    static ptrdiff_t (*const measures[])(const char *, size_t) = {
        u8x_length, u8x_grapheme_length, u8x_width, u8x_east_asian_width,
    };
    static const int forms[] = {U8X_NFC, U8X_NFD, U8X_NFKC, U8X_NFKD, U8X_NFKC_CASEFOLD};

    for (size_t i = 0; i < COUNT(rewriters); i++)
        OUTPUT(rewriters[i](IN, OUT, U8X_REPLACE));
    for (size_t i = 0; i < COUNT(measures); i++)
        record(w, measures[i](IN));
    for (size_t i = 0; i < COUNT(forms); i++)
        OUTPUT(u8x_normalize(forms[i], IN, OUT, U8X_REPLACE));
    OUTPUT(u8x_concat_normalized(U8X_NFC, IN, IN, OUT, U8X_REPLACE, NULL));
    OUTPUT(u8x_upper(IN, OUT, U8X_REPLACE | U8X_LANG_EL));
    OUTPUT(u8x_sanitize(IN, OUT, U8X_NAME));
    OUTPUT(u8x_truncate(IN, 3000, 2000, 1000, 900, TEXT("…"), OUT));
    record(w, u8x_validate(IN, NULL));
    record(w, u8x_substr(IN, 3, -2, NULL));
    record(w, u8x_is_mixed_script(IN));
}

static void break_and_spell(struct workspace *w)
{
    size_t starts[40], ends[40];
    ptrdiff_t count;

    record(w, u8x_word_count(IN));
    for (count = u8x_words(IN, starts, ends, COUNT(ends)); count > 0; count--)
        record(w, (ptrdiff_t)(starts[count - 1] + ends[count - 1]));
    OUTPUT(u8x_wrap(IN, 20, TEXT("\n"), 1, OUT));
    OUTPUT(u8x_truncate_at_word(IN, 3000, 2000, 1000, 30, TEXT("…"), OUT));
    OUTPUT(u8x_ucwords(IN, OUT, U8X_REPLACE));
    OUTPUT(u8x_substr_replace(IN, 3, -2, TEXT("-"), OUT));
    OUTPUT(u8x_decode_entities(IN, OUT, U8X_REPLACE));
    OUTPUT(u8x_encode_entities(U8X_CHARSET_CP1251, IN, OUT, U8X_REPLACE, NULL));
    /* A build may lack the feature. */
    if (u8x_to_ascii(U8X_SCHEME_GENERAL, NULL, 0, OUT, 0, NULL) != U8X_ERR_UNSUPPORTED) {
        OUTPUT(u8x_to_ascii(u8x_scheme("ru-bgn"), IN, OUT, U8X_REPLACE, NULL));
        OUTPUT(u8x_slug(U8X_SCHEME_GENERAL, IN, TEXT("-"), OUT, U8X_REPLACE));
        OUTPUT(u8x_from_utf8(U8X_CHARSET_CP1252, IN, OUT, U8X_TRANSLIT | U8X_REPLACE, NULL));
    }
}

static void compare_and_search(struct workspace *w)
{
    static const uint32_t equalities[] = {
        0, U8X_IGNORE_CASE, U8X_IGNORE_CASE | U8X_COMPATIBLE | U8X_WHOLE_GRAPHEMES, U8X_IGNORE_ACCENTS,
    };
    size_t needle_start, needle_len = (size_t)u8x_substr(IN, -1 - (ptrdiff_t)w->len / 8, U8X_TO_END, &needle_start);
    const char *needle = w->text + needle_start;
    size_t spans[8];

    for (size_t i = 0; i < COUNT(equalities); i++) {
        OUTPUT(u8x_key(IN, OUT, equalities[i] | U8X_REPLACE));
        record(w, u8x_equals(IN, w->text, w->len - 1, equalities[i]));
        record(w, u8x_find(IN, needle, needle_len, 0, equalities[i], NULL));
        record(w, u8x_find(IN, needle, needle_len, 0, equalities[i] | U8X_BACKWARDS, NULL));
        record(w, u8x_find_all(IN, needle, needle_len, 0, equalities[i], spans, COUNT(spans) / 2));
        record(w, u8x_match_prefix(needle, needle_len, needle, needle_len, equalities[i]));
        record(w, u8x_starts_with(IN, needle, needle_len, equalities[i]));
        record(w, u8x_ends_with(IN, needle, needle_len, equalities[i]));
        OUTPUT(u8x_replace(IN, needle, needle_len, TEXT("-"), OUT, equalities[i] | U8X_REPLACE, NULL, NULL));
    }
    record(w, u8x_find_exact(IN, needle, needle_len, 0, 0));
    record(w, u8x_fold_code_point((uint32_t)w->len, 0));
}

static void collate(struct workspace *w)
{
    const char *texts[] = {w->text + w->len / 2, w->text, w->text + 1};
    size_t lengths[] = {w->len - w->len / 2, w->len, w->len - 1}, order[COUNT(texts)];
    int locale = u8x_locale("fr-CA"), sign = 2;

    OUTPUT(u8x_sort_key(locale, IN, OUT, U8X_NUMERIC));
    CHECK_INT(u8x_collate(locale, IN, w->text, w->len - 1, U8X_IGNORE_PUNCTUATION, &sign), U8X_OK);
    CHECK_INT(u8x_sort(locale, texts, lengths, COUNT(texts), order, OUT, 0), U8X_OK);
    record(w, sign);
    record(w, (ptrdiff_t)order[0]);
}

static void convert(struct workspace *w)
{
    static const int charsets[] = {U8X_CHARSET_CP1251, U8X_CHARSET_CP1258, U8X_CHARSET_UTF16LE};

    for (size_t i = 0; i < COUNT(charsets); i++) {
        OUTPUT(u8x_from_utf8(charsets[i], IN, OUT, U8X_REPLACE, NULL));
        OUTPUT(u8x_to_utf8(charsets[i], IN, OUT, U8X_REPLACE, NULL));
    }
    record(w, u8x_detect(IN, NULL, 0, NULL));
}

/* Feeds the text to a stream whose set-up returned `status`, in pieces that split characters. */
static void stream(struct workspace *w, int status)
{
    ptrdiff_t written;

    CHECK_INT(status, U8X_OK);
    for (size_t end = 0, index = 0; end < w->len;) {
        end = w->len - end > 777 ? end + 777 : w->len;
        while ((written = u8x_stream_feed(w->stream, w->text, end, &index, w->out, 100, NULL)) > 0)
            OUTPUT(written);
        CHECK_INT(written, 0);
    }
    while ((written = u8x_stream_flush(w->stream, w->out, 100, NULL)) > 0)
        OUTPUT(written);
    while ((written = u8x_stream_finish(w->stream, w->out, 100, NULL)) > 0)
        OUTPUT(written);
    CHECK_INT(written, 0);
}

/* Texts of up to a few vectors have paths of their own. Each is a seeded mix of three of the pieces. */
static void short_texts(struct workspace *w)
{
    static const char *const pieces[] = {
        "a", "Word ", "ж", "Ёлка ", "й", "и\xCC\x86", "\xCC\xA3", "é", "ß", "ΟΣ", "Ệ", "한", "\xE1\x85\xA1",
        "語", "क्षि", "ﬁ", "—", "😀", "🇰", "\xE2\x80\x8D", "\r\n", "\xD0", "\x80",
    };
    uint64_t seed = 1;

    for (int i = 0; i < SHORT_TEXTS; i++) {
        uint64_t choice = seed >> 16;

        for (w->len = 0; w->len <= (size_t)i % 150;) {
            seed = seed * 6364136223846793005u + 1442695040888963407u;
            append(w, pieces[(choice >> (seed >> 33) % 3 * 16 & 0xFFFF) % COUNT(pieces)], 1);
        }
        rewrite_and_measure(w);
        break_and_spell(w);
        compare_and_search(w);
        collate(w);
        convert(w);
    }
}

static uint64_t run_workload(struct workspace *w)
{
    w->digest = 0xCBF29CE484222325u;
    check_known_answers(OUT);

    w->len = 0;
    append(w, "Plain ASCII, long enough to fill a vector or two, and then some more of it.\n", 8);
    append(w, "Съешь же ещё этих мягких булок. ΟΔΟΣ İstanbul Straße Tiếng Việt 한국어 हिन्दी ﬁ² 👩‍👩‍👧 🇰🇿\n", 16);
    append(w, "\xD1\xFA\xE5\xF8\xFC \xE6\xE5 \xE5\xF9\xB8 \xFD\xF2\xE8\xF5 \xE1\xF3\xEB\xEE\xEA\n", 4); /* CP1251 */
    append(w, "ÐŸÑ€Ð¸Ð²ÐµÑ‚\n\xE2\x80\xAE" "a", 1); /* mojibake, and a direction override left open */
    append(w, "\xCC\x81\xCC\xA3", 300);              /* more marks than a buffer would hold */
    append(w, "\nЁлка и ель. ", 100);
    rewrite_and_measure(w);
    break_and_spell(w);
    compare_and_search(w);
    collate(w);
    convert(w);
    OUTPUT(u8x_to_utf8(U8X_CHARSET_AUTO, IN, OUT, U8X_BY_LINE | U8X_REPLACE, NULL));
    stream(w, u8x_stream_init_normalize(w->stream, sizeof w->stream, U8X_NFKC, U8X_REPLACE));
    stream(w, u8x_stream_init_sanitize(w->stream, sizeof w->stream, 0));
    stream(w, u8x_stream_init_from_utf8(w->stream, sizeof w->stream, U8X_CHARSET_CP1251, U8X_REPLACE));

    short_texts(w);

    w->len = 0;
    append(w, "ÐŸÑ€Ð¸Ð²ÐµÑ‚, Ð¼Ð¸Ñ€! ", 40);
    OUTPUT(u8x_repair(IN, OUT, 0));

    w->len = 0;
    append(w, "a:1:{i:0;", SERIALIZED_DEPTH - 1);
    append(w, "s:20:\"s:12:\"s:5:\"\xE1\xF3\xEB\xEE\xEA\";\";\";", 1);
    append(w, "}", SERIALIZED_DEPTH - 1);
    OUTPUT(u8x_convert_serialized(U8X_CHARSET_AUTO, IN, OUT, 0, NULL));
    OUTPUT(u8x_mend_serialized(IN, OUT, NULL));
    CHECK_INT(u8x_column_init(w->stream, sizeof w->stream, "latin1"), U8X_OK);
    CHECK_INT(u8x_column_add(w->stream, IN), U8X_OK);
    CHECK_INT(u8x_column_add(w->stream, TEXT("ÐŸÑ€Ð¸Ð²ÐµÑ‚, Ð¼Ð¸Ñ€!")), U8X_OK);
    record(w, u8x_column_judge(w->stream, U8X_CHARSET_CP1251, OUT));
    OUTPUT(u8x_column_convert("latin1", "garbled UTF-8 or cp1251 or koi8r", IN, OUT, 0, NULL));
    return w->digest;
}

#endif
