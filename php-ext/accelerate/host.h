/* The host: the mbstring and the intl that this PHP has loaded, their state and their answers. */
#ifndef PHP_U8X_HOST_H
#define PHP_U8X_HOST_H

#include "../encoding.h"

#include "zend_multibyte.h"

/* The originals that get asked. Their handlers are noted at start-up, so they answer even when
 * disable_functions hides them from scripts. */
typedef enum {
    PHP_U8X_MB_CHECK_ENCODING,
    PHP_U8X_MB_CONVERT_CASE,
    PHP_U8X_MB_CONVERT_ENCODING,
    PHP_U8X_MB_STRWIDTH,
    PHP_U8X_GRAPHEME_STRIPOS,
    PHP_U8X_GRAPHEME_STRLEN,
    PHP_U8X_GRAPHEME_STRRIPOS,
    PHP_U8X_INTL_ERROR_CODE,
    PHP_U8X_INTL_IS_DEFINED,
    PHP_U8X_NORMALIZE,
} php_u8x_question;

/* Normalizer's constants, since ICU 56. */
enum {
    PHP_U8X_HOST_NFD = 4,
    PHP_U8X_HOST_NFKD = 8,
    PHP_U8X_HOST_NFC = 16,
    PHP_U8X_HOST_NFKC = 32,
    PHP_U8X_HOST_NFKC_CF = 48,
};

/* The library's number for one of those forms, or 0. */
int php_u8x_form_of_host(zend_long form);

/* A function, or a method if `class` is given; NULL if there is none. Names are in lower case. */
zend_internal_function *php_u8x_host_function(const char *class, const char *name);

/* Notes what is needed of the extension, or gives false if it is absent or too old. */
bool php_u8x_meet_mbstring(void);
bool php_u8x_meet_intl(void);

/* Runs an original on arguments that it is known to take without complaint, and releases them. */
void php_u8x_ask_host(php_u8x_question question, zval *answer, uint32_t count, zval *arguments);

/* Whether an answer is this string. Releases the answer. */
bool php_u8x_answer_was(zval *answer, const char *expected, size_t length);

/* Whether intl_get_error_code() is 0, as it is after an original that resets it has succeeded. */
bool php_u8x_intl_has_no_error(void);

/* From 8.2 on, mbstring deprecates Base64, HTML-ENTITIES, Quoted-Printable and Uuencode, but says so
 * only if the name differs from the last that it looked up. So after a name that may be one of those,
 * the next must reach it too. */
extern TSRM_TLS bool php_u8x_lookup_is_due;

/* Whether an attempt may answer a call that names this encoding. */
static inline bool php_u8x_may_skip_lookup(const zend_string *name)
{
    char first = ZSTR_VAL(name)[0] | 0x20;
    bool was_due = php_u8x_lookup_is_due;

    php_u8x_lookup_is_due = first == 'b' || first == 'h' || first == 'q' ||
                            (first == 'u' && (ZSTR_VAL(name)[1] | 0x20) == 'u');
    return !was_due;
}

/* How mbstring's globals start in every supported PHP. It exports no way to read the third member,
 * and calling mb_internal_encoding() would cost more than most of the calls that are taken over. */
typedef struct {
    const char *configured_name;
    const zend_encoding *configured;
    const zend_encoding *current;
} php_u8x_mbstring_globals;

extern const zend_module_entry *php_u8x_mbstring;
extern const zend_encoding *php_u8x_host_utf8;

/* Whether mbstring would take $encoding, or its internal encoding for NULL, as UTF-8. */
static inline bool php_u8x_host_means_utf8(const zend_string *name)
{
    const php_u8x_mbstring_globals *globals;

    if (name) {
        return php_u8x_may_skip_lookup(name) && php_u8x_names_utf8(name);
    }
#ifdef ZTS
    globals = TSRMG_BULK_STATIC(*php_u8x_mbstring->globals_id_ptr, const php_u8x_mbstring_globals *);
#else
    globals = php_u8x_mbstring->globals_ptr;
#endif
    return globals->current == php_u8x_host_utf8;
}

#endif
