/* Reads a filter's name: u8x.OPERATION[.CHARSET][.FLAG]...
 * Flags can be part of the name because php://filter has no other place for them. */
#include "filter.h"

#include "arguments.h"

typedef int (*initializer)(void *stream, size_t size, int selector, uint32_t flags);

static int init_scrub(void *stream, size_t size, int policy, uint32_t flags)
{
    return u8x_stream_init_scrub(stream, size, (uint32_t)policy | flags);
}

static int init_sanitize(void *stream, size_t size, int selector, uint32_t flags)
{
    return u8x_stream_init_sanitize(stream, size, flags);
}

enum { CHARSET_FOLLOWS = -1 };

typedef struct {
    const char *name;
    initializer init;
    int selector;
} operation;

static const operation operations[] = {
    /* A filter must pass valid text on, which is what strict scrubbing does. */
    {"validate", init_scrub, U8X_STRICT},
    {"scrub", init_scrub, 0},
    {"lower", u8x_stream_init_case, U8X_CASE_LOWER},
    {"upper", u8x_stream_init_case, U8X_CASE_UPPER},
    {"title", u8x_stream_init_case, U8X_CASE_TITLE},
    {"fold", u8x_stream_init_case, U8X_CASE_FOLD},
    {"nfc", u8x_stream_init_normalize, U8X_NFC},
    {"nfd", u8x_stream_init_normalize, U8X_NFD},
    {"nfkc", u8x_stream_init_normalize, U8X_NFKC},
    {"nfkd", u8x_stream_init_normalize, U8X_NFKD},
    {"nfkc_casefold", u8x_stream_init_normalize, U8X_NFKC_CASEFOLD},
    {"sanitize", init_sanitize, 0},
    {"to_utf8", u8x_stream_init_to_utf8, CHARSET_FOLLOWS},
    {"from_utf8", u8x_stream_init_from_utf8, CHARSET_FOLLOWS},
    {NULL, NULL, 0},
};

#define FLAG(name) {#name, U8X_##name}

static const struct {
    const char *name;
    uint32_t value;
} flag_names[] = {
    FLAG(STRICT),         FLAG(REPLACE),          FLAG(KEEP),       FLAG(DROP),
    FLAG(LANG_TR),        FLAG(LANG_LT),          FLAG(LANG_EL),    FLAG(LANG_NL),
    FLAG(LANG_RU),        FLAG(SIMPLE),           FLAG(NAME),       FLAG(BMP_ONLY),
    FLAG(KEEP_SUPER_SUB), FLAG(ALLOW_UNASSIGNED), FLAG(BOM_MARKED), FLAG(ALLOW_PRIVATE_USE),
    FLAG(BY_LINE),        FLAG(UNLESS_UTF8),      FLAG(TRANSLIT),   {NULL, 0},
};

static const operation *operation_named(const char *word)
{
    for (const operation *known = operations; word && known->name; known++) {
        if (strcasecmp(word, known->name) == 0) {
            return known;
        }
    }
    return NULL;
}

static uint32_t flag_named(const char *word)
{
    size_t i = 0;

    while (flag_names[i].name && strcasecmp(word, flag_names[i].name) != 0) {
        i++;
    }
    return flag_names[i].value;
}

/* Takes `words` apart. Gives NULL on success, else what is wrong. */
static const char *init_from_words(void *stream, char *words, uint32_t flags)
{
    char *rest;
    const operation *chosen = operation_named(php_strtok_r(words, ".", &rest));
    const char *word;
    int selector;

    if (!chosen) {
        return "unknown operation";
    }
    selector = chosen->selector;
    if (selector == CHARSET_FOLLOWS) {
        selector = u8x_charset(php_strtok_r(NULL, ".", &rest));
        if (selector < 0) {
            return "a known charset must follow the operation, as in u8x.to_utf8.CP1251";
        }
    }
    while ((word = php_strtok_r(NULL, ".", &rest))) {
        if (!flag_named(word)) {
            return "unknown flag";
        }
        flags |= flag_named(word);
    }
    switch (chosen->init(stream, u8x_stream_size(), selector, flags)) {
    case U8X_OK:
        return NULL;
    case U8X_ERR_UNSUPPORTED:
        return "this mode needs the whole text; use u8x_to_utf8()";
    default:
        return "the operation does not take this charset or these flags";
    }
}

bool php_u8x_init_stream(void *stream, const char *name, zval *parameter)
{
    const char *problem = "the parameter must be an integer of U8X_* flags";

    if (!parameter || Z_TYPE_P(parameter) == IS_NULL || Z_TYPE_P(parameter) == IS_LONG) {
        char *words = estrdup(name + strlen("u8x."));

        problem = init_from_words(stream, words,
                                  parameter ? php_u8x_flags(zval_get_long(parameter)) : 0);
        efree(words);
    }
    if (problem) {
        php_error_docref(NULL, E_WARNING, "Filter %s: %s", name, problem);
    }
    return !problem;
}

bool php_u8x_converts_charset(const char *name)
{
    char *words = estrdup(name + strlen("u8x.")), *rest;
    bool converts = operation_named(php_strtok_r(words, ".", &rest))->selector == CHARSET_FOLLOWS;

    efree(words);
    return converts;
}
