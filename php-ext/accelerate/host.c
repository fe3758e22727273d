#include "host.h"

static zif_handler originals[PHP_U8X_NORMALIZE + 1];

const zend_module_entry *php_u8x_mbstring;
const zend_encoding *php_u8x_host_utf8;
TSRM_TLS bool php_u8x_lookup_is_due;

int php_u8x_form_of_host(zend_long form)
{
    switch (form) {
    case PHP_U8X_HOST_NFC:
        return U8X_NFC;
    case PHP_U8X_HOST_NFD:
        return U8X_NFD;
    case PHP_U8X_HOST_NFKC:
        return U8X_NFKC;
    case PHP_U8X_HOST_NFKD:
        return U8X_NFKD;
    case PHP_U8X_HOST_NFKC_CF:
        return U8X_NFKC_CASEFOLD;
    default:
        return 0;
    }
}

zend_internal_function *php_u8x_host_function(const char *class, const char *name)
{
    const HashTable *functions = CG(function_table);

    if (class) {
        const zend_class_entry *entry = zend_hash_str_find_ptr(CG(class_table), class, strlen(class));

        if (!entry) {
            return NULL;
        }
        functions = &entry->function_table;
    }
    return zend_hash_str_find_ptr(functions, name, strlen(name));
}

static bool note_original(php_u8x_question question, const char *class, const char *name)
{
    const zend_internal_function *function = php_u8x_host_function(class, name);

    originals[question] = function ? function->handler : NULL;
    return function;
}

bool php_u8x_meet_mbstring(void)
{
    php_u8x_mbstring = zend_hash_str_find_ptr(&module_registry, ZEND_STRL("mbstring"));
    if (!php_u8x_mbstring || !php_u8x_mbstring->module_started) {
        return false;
    }
    /* mbstring has given the engine its own table of encodings. */
    php_u8x_host_utf8 = zend_multibyte_fetch_encoding("UTF-8");
    return note_original(PHP_U8X_MB_CHECK_ENCODING, NULL, "mb_check_encoding") &&
           note_original(PHP_U8X_MB_CONVERT_CASE, NULL, "mb_convert_case") &&
           note_original(PHP_U8X_MB_CONVERT_ENCODING, NULL, "mb_convert_encoding") &&
           note_original(PHP_U8X_MB_STRWIDTH, NULL, "mb_strwidth");
}

bool php_u8x_meet_intl(void)
{
    const zval *version = zend_get_constant_str(ZEND_STRL("INTL_ICU_VERSION"));

    return version && ZEND_STRTOL(Z_STRVAL_P(version), NULL, 10) >= 56 &&
           note_original(PHP_U8X_GRAPHEME_STRIPOS, NULL, "grapheme_stripos") &&
           note_original(PHP_U8X_GRAPHEME_STRLEN, NULL, "grapheme_strlen") &&
           note_original(PHP_U8X_GRAPHEME_STRRIPOS, NULL, "grapheme_strripos") &&
           note_original(PHP_U8X_INTL_ERROR_CODE, NULL, "intl_get_error_code") &&
           note_original(PHP_U8X_INTL_IS_DEFINED, "intlchar", "isdefined") &&
           note_original(PHP_U8X_NORMALIZE, NULL, "normalizer_normalize");
}

void php_u8x_ask_host(php_u8x_question question, zval *answer, uint32_t count, zval *arguments)
{
    php_u8x_call_handler(originals[question], answer, count, arguments);
}

bool php_u8x_answer_was(zval *answer, const char *expected, size_t length)
{
    bool is_alike = Z_TYPE_P(answer) == IS_STRING && Z_STRLEN_P(answer) == length &&
                    memcmp(Z_STRVAL_P(answer), expected, length) == 0;

    zval_ptr_dtor(answer);
    return is_alike;
}

bool php_u8x_intl_has_no_error(void)
{
    zval code;

    php_u8x_ask_host(PHP_U8X_INTL_ERROR_CODE, &code, 0, NULL);
    return Z_LVAL(code) == 0;
}
