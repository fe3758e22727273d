/* The attempt at mb_convert_encoding between UTF-8 and a single-byte charset. */
#include <stdatomic.h>

#include "attempts.h"

enum { UNJUDGED, AGREED, DISAGREED };

/* The library reads the gaps in Windows charsets as controls, where mbstring may refuse them. */
enum { FIRST_GAP = 0x80, GAPS = 32 };

typedef struct {
    const char *name;
    size_t length;
    int charset;
    atomic_uchar verdict;
    _Atomic uint32_t gaps; /* A bit for each byte from FIRST_GAP on that the host lacks. */
} label;

#define LABEL(name, charset) {name, sizeof name - 1, U8X_CHARSET_##charset, UNJUDGED, 0}

/* The usual names of the charsets that both sides have. */
static label labels[] = {
    LABEL("Windows-1251", CP1251),    LABEL("CP1251", CP1251),
    LABEL("Windows-1252", CP1252),    LABEL("CP1252", CP1252),
    LABEL("Windows-1254", CP1254),    LABEL("CP1254", CP1254),
    LABEL("KOI8-R", KOI8R),           LABEL("KOI8-U", KOI8U),
    LABEL("CP866", CP866),            LABEL("IBM866", CP866),
    LABEL("CP850", CP850),            LABEL("IBM850", CP850),
    LABEL("ASCII", ASCII),            LABEL("US-ASCII", ASCII),
    LABEL("ISO-8859-1", ISO8859_1),   LABEL("latin1", ISO8859_1),
    LABEL("ISO-8859-2", ISO8859_2),   LABEL("latin2", ISO8859_2),
    LABEL("ISO-8859-3", ISO8859_3),   LABEL("ISO-8859-4", ISO8859_4),
    LABEL("ISO-8859-5", ISO8859_5),   LABEL("ISO-8859-6", ISO8859_6),
    LABEL("ISO-8859-7", ISO8859_7),   LABEL("ISO-8859-8", ISO8859_8),
    LABEL("ISO-8859-9", ISO8859_9),   LABEL("ISO-8859-10", ISO8859_10),
    LABEL("ISO-8859-13", ISO8859_13), LABEL("ISO-8859-14", ISO8859_14),
    LABEL("ISO-8859-15", ISO8859_15), LABEL("ISO-8859-16", ISO8859_16),
};

static bool host_takes(const char *text, size_t length, const char *name)
{
    zval arguments[2], answer;

    ZVAL_STRINGL(&arguments[0], text, length);
    ZVAL_STRING(&arguments[1], name);
    php_u8x_ask_host(PHP_U8X_MB_CHECK_ENCODING, &answer, 2, arguments);
    return Z_TYPE(answer) == IS_TRUE;
}

static bool host_converts(const char *text, size_t length, const char *from, const char *to,
                          const char *expected, size_t expected_length)
{
    zval arguments[3], answer;

    ZVAL_STRINGL(&arguments[0], text, length);
    ZVAL_STRING(&arguments[1], to);
    ZVAL_STRING(&arguments[2], from);
    php_u8x_ask_host(PHP_U8X_MB_CONVERT_ENCODING, &answer, 3, arguments);
    return php_u8x_answer_was(&answer, expected, expected_length);
}

/* Whether the host reads and writes every byte that the library defines alike, its gaps aside. */
static bool judge(label *known)
{
    char bytes[256], text[U8X_TO_UTF8_SIZE(sizeof bytes)];
    size_t count = 0, length;

    if (!zend_multibyte_fetch_encoding(known->name)) {
        return false;
    }
    for (unsigned byte = 0; byte < sizeof bytes; byte++) {
        bytes[count] = (char)byte;
        if (byte - FIRST_GAP < GAPS && !host_takes(bytes + count, 1, known->name)) {
            known->gaps |= UINT32_C(1) << (byte - FIRST_GAP);
        } else if (u8x_to_utf8(known->charset, bytes + count, 1, NULL, 0, 0, NULL) > 0) {
            count++;
        }
    }
    length = (size_t)u8x_to_utf8(known->charset, bytes, count, text, sizeof text, 0, NULL);
    /* Converting a byte that the host lacks would count in mb_get_info('illegal_chars'). */
    return host_takes(bytes, count, known->name) &&
           host_converts(bytes, count, known->name, "UTF-8", text, length) &&
           host_converts(text, length, "UTF-8", known->name, bytes, count);
}

/* The label of that name, or NULL unless the host has the same charset. */
static label *agreed_label(const zend_string *name)
{
    for (label *known = labels; known < labels + sizeof labels / sizeof *labels; known++) {
        if (known->length == ZSTR_LEN(name) && (known->name[0] | 0x20) == (ZSTR_VAL(name)[0] | 0x20) &&
            zend_binary_strcasecmp(PHP_U8X_TEXT(name), known->name, known->length) == 0) {
            if (known->verdict == UNJUDGED) {
                known->verdict = judge(known) ? AGREED : DISAGREED;
            }
            return known->verdict == AGREED ? known : NULL;
        }
    }
    return NULL;
}

static bool holds_gap(const label *known, const char *bytes, size_t length)
{
    for (uint32_t gaps = known->gaps; gaps; gaps &= gaps - 1) {
        if (memchr(bytes, FIRST_GAP + __builtin_ctz(gaps), length)) {
            return true;
        }
    }
    return false;
}

static ptrdiff_t write_decoded(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_to_utf8(call->selector, PHP_U8X_TEXT(call->input), dst, cap, 0, NULL);
}

/* The library would compose a letter and its mark where mbstring writes "?". With this flag it marks
 * whatever the charset cannot hold just as it is. */
static ptrdiff_t write_encoded(php_u8x_rewrite *call, char *dst, size_t cap)
{
    ptrdiff_t length =
        u8x_from_utf8(call->selector, PHP_U8X_TEXT(call->input), dst, cap, U8X_BOM_MARKED, NULL);

    if (length < 0 || (size_t)length >= cap) {
        return length;
    }
    return strncmp(dst, "\xEF\xBB\xBF", 3) == 0 || holds_gap(call->context, dst, (size_t)length)
               ? U8X_ERR_UNMAPPABLE
               : length;
}

PHP_U8X_ATTEMPT(conversion)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    php_u8x_rewrite call = {.input = php_u8x_take_string(&given), .write = write_decoded};
    const zend_string *to = php_u8x_take_string(&given), *from = php_u8x_take_encoding(&given);
    bool is_from_utf8, is_to_utf8 = php_u8x_names_utf8(to);
    label *known;

    if (!php_u8x_names_plainly(&given) || !php_u8x_may_skip_lookup(to)) {
        return false;
    }
    is_from_utf8 = from ? php_u8x_names_utf8(from) : php_u8x_host_means_utf8(NULL);
    if (is_from_utf8 && is_to_utf8) {
        call.selector = U8X_CHARSET_UTF8;
    } else if (is_from_utf8 && (known = agreed_label(to))) {
        call.selector = known->charset;
        call.context = known;
        call.write = write_encoded;
        call.writes_other_bytes = true;
    } else if (is_to_utf8 && from && (known = agreed_label(from)) &&
               !holds_gap(known, PHP_U8X_TEXT(call.input))) {
        call.selector = known->charset;
        call.expected_growth = ZSTR_LEN(call.input);
    } else {
        return false;
    }
    return php_u8x_try_rewriting(return_value, &call) == U8X_OK && php_u8x_unshare(return_value);
}
