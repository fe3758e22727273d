/* Puts an attempt in front of each original's handler. */
#include "accelerate.h"

#include "agreement.h"
#include "attempts.h"

/* The function, its attempt, and the variant. */
#define MBSTRING_FUNCTIONS(X)                                  \
    X(mb_strlen, length, 0)                                    \
    X(mb_substr, substr, 0)                                    \
    X(mb_strcut, strcut, 0)                                    \
    X(mb_check_encoding, check, 0)                             \
    X(mb_scrub, scrub, 0)                                      \
    X(mb_ord, ord, 0)                                          \
    X(mb_chr, chr, 0)                                          \
    X(mb_str_split, split, 0)                                  \
    X(mb_strtolower, case, U8X_CASE_LOWER)                     \
    X(mb_strtoupper, case, U8X_CASE_UPPER)                     \
    X(mb_convert_case, case, PHP_U8X_ANY_CASE)                 \
    X(mb_ucfirst, initial, U8X_CASE_TITLE)                     \
    X(mb_lcfirst, initial, U8X_CASE_LOWER)                     \
    X(mb_trim, trim, U8X_BOTH)                                 \
    X(mb_ltrim, trim, U8X_LEFT)                                \
    X(mb_rtrim, trim, U8X_RIGHT)                               \
    X(mb_str_pad, pad, 0)                                      \
    X(mb_strwidth, width, 0)                                   \
    X(mb_strimwidth, strimwidth, 0)                            \
    X(mb_strpos, position, 0)                                  \
    X(mb_strrpos, position, U8X_BACKWARDS)                     \
    X(mb_stripos, position, PHP_U8X_CASELESS)                  \
    X(mb_strripos, position, PHP_U8X_CASELESS | U8X_BACKWARDS) \
    X(mb_strstr, part, 0)                                      \
    X(mb_strrchr, part, U8X_BACKWARDS)                         \
    X(mb_stristr, part, PHP_U8X_CASELESS)                      \
    X(mb_strrichr, part, PHP_U8X_CASELESS | U8X_BACKWARDS)     \
    X(mb_substr_count, count, 0)                               \
    X(mb_convert_encoding, conversion, 0)

#define INTL_FUNCTIONS(X)                                                     \
    X(normalizer_normalize, normalize, 0)                                     \
    X(normalizer_is_normalized, is_normalized, 0)                             \
    X(grapheme_strlen, grapheme_length, 0)                                    \
    X(grapheme_substr, grapheme_substr, 0)                                    \
    X(grapheme_str_split, grapheme_split, 0)                                  \
    X(grapheme_extract, grapheme_extract, 0)                                  \
    X(grapheme_strpos, grapheme_position, 0)                                  \
    X(grapheme_strrpos, grapheme_position, U8X_BACKWARDS)                     \
    X(grapheme_stripos, grapheme_position, PHP_U8X_CASELESS)                  \
    X(grapheme_strripos, grapheme_position, PHP_U8X_CASELESS | U8X_BACKWARDS) \
    X(grapheme_strstr, grapheme_part, 0)                                      \
    X(grapheme_stristr, grapheme_part, PHP_U8X_CASELESS)

/* These always go to the original. They matter only in that they look an encoding up. */
#define WATCHED_FUNCTIONS(X)             \
    X(mb_convert_kana, watch, 0)         \
    X(mb_decode_numericentity, watch, 0) \
    X(mb_encode_mimeheader, watch, 0)    \
    X(mb_encode_numericentity, watch, 0)

static PHP_U8X_ATTEMPT(watch)
{
    php_u8x_lookup_is_due = true;
    return false;
}

/* A lookup that is due stays so, whatever a handler of the deprecation calls meanwhile. And an
 * original that throws may not have come to look its encoding up. */
static void run_original(zif_handler original, INTERNAL_FUNCTION_PARAMETERS)
{
    bool is_due = php_u8x_lookup_is_due;

    original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    php_u8x_lookup_is_due |= is_due || EG(exception);
}

#define DEFINE_HANDLER(name, attempt, variant)                                       \
    static zif_handler original_##name;                                              \
    static ZEND_NAMED_FUNCTION(accelerated_##name)                                   \
    {                                                                                \
        if (!php_u8x_attempt_##attempt(INTERNAL_FUNCTION_PARAM_PASSTHRU, variant)) { \
            run_original(original_##name, INTERNAL_FUNCTION_PARAM_PASSTHRU);         \
        }                                                                            \
    }

MBSTRING_FUNCTIONS(DEFINE_HANDLER)
WATCHED_FUNCTIONS(DEFINE_HANDLER)
INTL_FUNCTIONS(DEFINE_HANDLER)

/* Gives false if this PHP lacks the function. */
static bool take_over(const char *name, zif_handler *original, zif_handler accelerated)
{
    zend_internal_function *function = php_u8x_host_function(NULL, name);

    if (function) {
        *original = function->handler;
        function->handler = accelerated;
    }
    return function;
}

/* A method that is another name for a function has an entry of its own. */
static bool take_over_alias(const char *class, const char *name, zif_handler original,
                            zif_handler accelerated)
{
    zend_internal_function *method = php_u8x_host_function(class, name);

    if (!method || method->handler != original) {
        return false;
    }
    method->handler = accelerated;
    return true;
}

#define WATCH(name, attempt, variant) take_over(#name, &original_##name, accelerated_##name);
#define TAKE_OVER(name, attempt, variant) count += WATCH(name, attempt, variant)

unsigned php_u8x_accelerate(void)
{
    unsigned count = 0;

    /* A later PHP may have rules, or a layout of mbstring's state, that nothing here has met. */
    if (PHP_VERSION_ID >= 80600) {
        return 0;
    }
    php_u8x_start_agreement();
    if (php_u8x_meet_mbstring()) {
        MBSTRING_FUNCTIONS(TAKE_OVER)
        WATCHED_FUNCTIONS(WATCH)
    }
    if (php_u8x_meet_intl()) {
        INTL_FUNCTIONS(TAKE_OVER)
        count += take_over_alias("normalizer", "normalize", original_normalizer_normalize,
                                 accelerated_normalizer_normalize);
        count += take_over_alias("normalizer", "isnormalized", original_normalizer_is_normalized,
                                 accelerated_normalizer_is_normalized);
    }
    return count;
}
