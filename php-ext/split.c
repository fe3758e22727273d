/* Splitting into pieces of so many characters or grapheme clusters. */
#include "split.h"

#include "encoding.h"
#include "positions.h"
#include "result.h"

enum { PIECES_PER_CALL = 256 };

static bool check_piece_length(zend_long length)
{
    if (length <= 0 || (zend_ulong)length > PHP_U8X_LONGEST_PIECE) {
        php_u8x_throw_value_error(2, length <= 0 ? "must be greater than 0" : "is too large");
        return false;
    }
    return true;
}

void php_u8x_set_pieces(zval *result, zend_string *string, size_t units, size_t piece_length,
                        php_u8x_splitter split)
{
    size_t ends[PIECES_PER_CALL];
    size_t remaining = (units + piece_length - 1) / piece_length;
    size_t start = 0;

    if (!php_u8x_try_list(result, remaining)) {
        return;
    }
    ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(result)) {
        while (remaining > 0 && !php_u8x_out_of_memory()) {
            size_t base = start;
            ptrdiff_t count = split(ZSTR_VAL(string) + base, ZSTR_LEN(string) - base, piece_length,
                                    ends, MIN(remaining, PIECES_PER_CALL));

            ZEND_ASSERT(count > 0);
            for (ptrdiff_t i = 0; i < count; i++) {
                zval piece;

                php_u8x_set_slice(&piece, string, start, base + ends[i] - start);
                ZEND_HASH_FILL_ADD(&piece);
                start = base + ends[i];
            }
            remaining -= (size_t)count;
        }
    } ZEND_HASH_FILL_END();
}

static bool read_arguments(INTERNAL_FUNCTION_PARAMETERS, uint32_t parameters,
                           zend_string **string, zend_long *length)
{
    zend_string *encoding = NULL;

    *length = 1;
    ZEND_PARSE_PARAMETERS_START(1, parameters)
        Z_PARAM_STR(*string)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(*length)
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    return check_piece_length(*length) && PHP_U8X_IN_UTF8(encoding, 3);
}

PHP_FUNCTION(u8x_str_split)
{
    zend_string *string;
    zend_long length;

    if (read_arguments(INTERNAL_FUNCTION_PARAM_PASSTHRU, 3, &string, &length)) {
        php_u8x_set_pieces(return_value, string, php_u8x_count_all(string), (size_t)length, u8x_split);
    }
}

PHP_FUNCTION(u8x_grapheme_str_split)
{
    zend_string *string;
    zend_long length;

    if (read_arguments(INTERNAL_FUNCTION_PARAM_PASSTHRU, 2, &string, &length)) {
        php_u8x_set_pieces(return_value, string, (size_t)u8x_grapheme_length(PHP_U8X_TEXT(string)),
                           (size_t)length, u8x_grapheme_split);
    }
}
