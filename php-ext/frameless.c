/* Frameless calls, which save a third of the time of a call on a short string.
 *
 * The engine passes a handler the caller's own values. Where they need no coercion, the handler
 * lends them to the ordinary function in a frame on the C stack. So only functions that run no PHP
 * code, not even an error handler, are listed: such code could free what was lent. */
#include "frameless.h"

#if PHP_U8X_FRAMELESS
#include "zend_system_id.h"

enum { MOST_ARGUMENTS = 3 };

/* Coerces or refuses the arguments as an ordinary call does, strict_types included. */
static ZEND_COLD zend_never_inline void call_with_frame(zval *result, uint32_t count, zval *values)
{
    zend_call_known_function(zend_active_function(), NULL, NULL, result, count, values, NULL);
}

static zend_always_inline void call(zif_handler function, zval *result, uint32_t count,
                                    zval *const *arguments, const uint32_t *types)
{
    union {
        zend_execute_data head;
        zval slots[ZEND_CALL_FRAME_SLOT + MOST_ARGUMENTS];
    } frame;
    zval *values = &frame.slots[ZEND_CALL_FRAME_SLOT];
    bool as_declared = true;

#pragma GCC unroll 3
    for (uint32_t i = 0; i < count; i++) {
        ZVAL_COPY_VALUE(&values[i], arguments[i]);
        as_declared &= ((1u << Z_TYPE_P(arguments[i])) & types[i]) != 0;
    }
    if (EXPECTED(as_declared)) {
        ZEND_CALL_NUM_ARGS(&frame.head) = count;
        function(&frame.head, result);
    } else {
        call_with_frame(result, count, values);
    }
}

#define STRING MAY_BE_STRING
#define INT MAY_BE_LONG
#define OR_NULL(type) ((type) | MAY_BE_NULL)

/* Each function, the least and the most arguments that it has handlers for, and their types. */
#define FUNCTIONS(X)                                         \
    X(u8x_strlen, 1, 2, STRING, OR_NULL(STRING))             \
    X(u8x_substr, 2, 3, STRING, INT, OR_NULL(INT))           \
    X(u8x_ord, 1, 2, STRING, OR_NULL(STRING))                \
    X(u8x_chr, 1, 2, INT, OR_NULL(STRING))                   \
    X(u8x_check_encoding, 1, 2, STRING, OR_NULL(STRING))     \
    X(u8x_scrub, 1, 2, STRING, OR_NULL(STRING))              \
    X(u8x_strtolower, 1, 2, STRING, OR_NULL(STRING))         \
    X(u8x_strtoupper, 1, 2, STRING, OR_NULL(STRING))         \
    X(u8x_convert_case, 2, 3, STRING, INT, OR_NULL(STRING))  \
    X(u8x_ucfirst, 1, 2, STRING, OR_NULL(STRING))            \
    X(u8x_lcfirst, 1, 2, STRING, OR_NULL(STRING))

#define HANDLER(name, count, ...)                                                        \
    static ZEND_FRAMELESS_FUNCTION(name, count)                                          \
    {                                                                                    \
        call(ZEND_FN(name), return_value, count, (zval *[]){ARGUMENTS_##count},          \
             (const uint32_t[]){__VA_ARGS__});                                           \
    }
#define ARGUMENTS_1 arg1
#define ARGUMENTS_2 arg1, arg2
#define ARGUMENTS_3 arg1, arg2, arg3

#define DEFINE(name, least, most, ...)                             \
    PHP_FUNCTION(name);                                            \
    HANDLER(name, least, __VA_ARGS__)                              \
    HANDLER(name, most, __VA_ARGS__)                               \
    static const zend_frameless_function_info handlers_##name[] = { \
        {ZEND_FRAMELESS_FUNCTION_NAME(name, least), least},        \
        {ZEND_FRAMELESS_FUNCTION_NAME(name, most), most},          \
        {NULL, 0}};

FUNCTIONS(DEFINE)

void php_u8x_add_frameless_handlers(zend_function_entry *functions)
{
#define ADD(name, ...)                                         \
    if (functions->handler == ZEND_FN(name)) {                 \
        functions->frameless_function_infos = handlers_##name; \
    }

    for (; functions->fname; functions++) {
        FUNCTIONS(ADD)
    }
}

void php_u8x_declare_frameless_handlers(void)
{
    for (size_t i = 0; zend_flf_handlers[i]; i++) {
        const zend_string *name = zend_flf_functions[i]->common.function_name;

        zend_add_system_entropy("u8x", "frameless", ZSTR_VAL(name), ZSTR_LEN(name) + 1);
    }
}
#endif
