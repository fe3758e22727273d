/*
 * A loadable SQLite extension: alphabetical order, and upper(), lower() and LIKE for all of Unicode.
 *
 *   cc -shared -fPIC -O2 unicode.c $(pkg-config --cflags --libs u8x) -o unicode.so
 *   sqlite3 -cmd '.load ./unicode' people.db 'SELECT name FROM people ORDER BY name COLLATE u8x_sv'
 *
 * A collation is named u8x, then a locale if any, then any of _ci (ignore case), _ai (ignore
 * accents), _numeric and _nopunct: u8x_ci, u8x_uk, u8x_de_u_co_phonebk_ci_ai.
 */
#include <sqlite3ext.h>
#include <stdbool.h>
#include <string.h>
#include <u8x.h>

SQLITE_EXTENSION_INIT1

typedef struct {
    int locale;
    uint32_t flags;
} collation;

static int compare(void *context, int a_len, const void *a, int b_len, const void *b)
{
    const collation *chosen = context;
    int order = 0;

    u8x_collate(chosen->locale, a, (size_t)a_len, b, (size_t)b_len, chosen->flags, &order);
    return order;
}

/* Cuts one option off the end of `name`, and gives its flag or 0. */
static uint32_t take_option(char *name)
{
    static const struct {
        const char *suffix;
        uint32_t flag;
    } options[] = {
        {"_ci", U8X_IGNORE_CASE}, {"_ai", U8X_IGNORE_ACCENTS},
        {"_numeric", U8X_NUMERIC}, {"_nopunct", U8X_IGNORE_PUNCTUATION},
    };
    char *last = strrchr(name, '_');

    for (size_t i = 0; last && i < sizeof options / sizeof *options; i++) {
        if (sqlite3_stricmp(last, options[i].suffix) == 0) {
            *last = '\0';
            return options[i].flag;
        }
    }
    return 0;
}

static bool read_collation(const char *name, collation *chosen)
{
    char rest[64];

    if (sqlite3_strnicmp(name, "u8x", 3) != 0 || strlen(name) >= sizeof rest) {
        return false;
    }
    strcpy(rest, name + 3);
    chosen->flags = 0;
    for (uint32_t flag; (flag = take_option(rest)) != 0;) {
        chosen->flags |= flag;
    }
    chosen->locale = *rest == '\0' ? u8x_locale("") : *rest == '_' ? u8x_locale(rest + 1) : -1;
    return chosen->locale >= 0;
}

/* A name that is not made a collation here ends in SQLite's own "no such collation sequence". */
static void on_collation_needed(void *unused, sqlite3 *db, int encoding, const char *name)
{
    collation *chosen = sqlite3_malloc(sizeof *chosen);

    (void)unused, (void)encoding;
    if (!chosen || !read_collation(name, chosen) ||
        sqlite3_create_collation_v2(db, name, SQLITE_UTF8, chosen, compare, sqlite3_free) != SQLITE_OK) {
        sqlite3_free(chosen);
    }
}

typedef struct {
    const char *at, *end;
} text;

/* `at` is NULL for SQL's NULL. */
static text text_of(sqlite3_value *value)
{
    const char *start = (const char *)sqlite3_value_text(value);

    return (text){start, start ? start + sqlite3_value_bytes(value) : NULL};
}

#define REST(text) (text).at, (size_t)((text).end - (text).at)

typedef ptrdiff_t case_mapping(const char *, size_t, char *, size_t, uint32_t);

static void map_case(sqlite3_context *context, sqlite3_value *value, case_mapping *map)
{
    text input = text_of(value);
    size_t cap = U8X_CASE_SIZE(input.end - input.at);
    char *output;

    if (!input.at) {
        return;
    }
    if (!(output = sqlite3_malloc64(cap))) {
        sqlite3_result_error_nomem(context);
        return;
    }
    /* SQLite stores any bytes as text, and its own functions pass them through too. */
    sqlite3_result_text64(context, output, (sqlite3_uint64)map(REST(input), output, cap, U8X_KEEP),
                          sqlite3_free, SQLITE_UTF8);
}

static void upper(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    map_case(context, values[0], u8x_upper);
}

static void lower(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count;
    map_case(context, values[0], u8x_lower);
}

/* Simple folding keeps a character one character, as `_` needs. */
#define LIKE_FLAGS (U8X_IGNORE_CASE | U8X_SIMPLE)

/* The length of the first character, or 0 at the end. */
static size_t first_length(text rest)
{
    return (size_t)u8x_substr(REST(rest), 0, 1, NULL);
}

static bool starts_with_escape(text pattern, text escape)
{
    size_t length = (size_t)(escape.end - escape.at);

    return length > 0 && (size_t)(pattern.end - pattern.at) >= length && *pattern.at == *escape.at &&
           memcmp(pattern.at, escape.at, length) == 0;
}

static bool take_wildcard(text *pattern, char wildcard, text escape)
{
    bool is_next = pattern->at < pattern->end && *pattern->at == wildcard && !starts_with_escape(*pattern, escape);

    pattern->at += is_next;
    return is_next;
}

/* Takes the characters up to the next wildcard or escape, or else one that is escaped. */
static text take_literal(text *pattern, text escape)
{
    text literal = *pattern;

    if (starts_with_escape(*pattern, escape)) {
        literal.at = pattern->at += escape.end - escape.at;
        pattern->at += first_length(*pattern);
    }
    while (pattern->at < pattern->end && *pattern->at != '%' && *pattern->at != '_' &&
           !starts_with_escape(*pattern, escape)) {
        pattern->at++;
    }
    literal.end = pattern->at;
    return literal;
}

/*
 * After a mismatch, the last % takes one more character and what follows it is tried again. No
 * earlier % need take more, so time is at most the product of the two lengths.
 */
static bool matches(text pattern, text subject, text escape)
{
    text retry_pattern = {NULL, NULL}, retry_subject = {NULL, NULL};

    while (pattern.at < pattern.end || subject.at < subject.end) {
        bool follows_percent = pattern.at == retry_pattern.at;
        ptrdiff_t taken = 0;

        if (take_wildcard(&pattern, '%', escape)) {
            if (pattern.at == pattern.end) {
                return true;
            }
            retry_pattern = pattern;
            retry_subject = subject;
            continue;
        }
        if (take_wildcard(&pattern, '_', escape)) {
            taken = (ptrdiff_t)first_length(subject);
        } else if (pattern.at < pattern.end) {
            text literal = take_literal(&pattern, escape);

            if (follows_percent) {
                size_t length = 0;
                ptrdiff_t found = u8x_find(REST(subject), REST(literal), 0, LIKE_FLAGS, &length);

                if (found < 0) {
                    return false;
                }
                retry_subject.at = subject.at += found;
                taken = (ptrdiff_t)length;
            } else {
                taken = u8x_match_prefix(REST(subject), REST(literal), LIKE_FLAGS);
            }
        }
        if (taken > 0) {
            subject.at += taken;
        } else if (retry_subject.at != retry_subject.end) {
            retry_subject.at += first_length(retry_subject);
            pattern = retry_pattern;
            subject = retry_subject;
        } else {
            return false;
        }
    }
    return true;
}

/* SQLite calls like(pattern, subject) or like(pattern, subject, escape). */
static void like(sqlite3_context *context, int count, sqlite3_value **values)
{
    static const char none[] = "";
    text pattern = text_of(values[0]), subject = text_of(values[1]);
    text escape = count == 3 ? text_of(values[2]) : (text){none, none};
    int longest = sqlite3_limit(sqlite3_context_db_handle(context), SQLITE_LIMIT_LIKE_PATTERN_LENGTH, -1);

    if (!pattern.at || !subject.at || !escape.at) {
        return;
    }
    if (pattern.end - pattern.at > longest) {
        sqlite3_result_error(context, "LIKE or GLOB pattern too complex", -1);
    } else if (count == 3 && u8x_length(REST(escape)) != 1) {
        sqlite3_result_error(context, "ESCAPE expression must be a single character", -1);
    } else {
        sqlite3_result_int(context, matches(pattern, subject, escape));
    }
}

/* When this changes, run REINDEX. */
static void collation_version(sqlite3_context *context, int count, sqlite3_value **values)
{
    (void)count, (void)values;
    sqlite3_result_text(context, u8x_collation_version(), -1, SQLITE_STATIC);
}

int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api)
{
    static const struct {
        const char *name;
        int count;
        void (*function)(sqlite3_context *, int, sqlite3_value **);
    } functions[] = {
        {"upper", 1, upper}, {"lower", 1, lower}, {"like", 2, like}, {"like", 3, like},
        {"u8x_collation_version", 0, collation_version},
    };

    SQLITE_EXTENSION_INIT2(api);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        int status = sqlite3_create_function(db, functions[i].name, functions[i].count,
                                             SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS,
                                             NULL, functions[i].function, NULL, NULL);
        if (status != SQLITE_OK) {
            *error = sqlite3_mprintf("cannot define %s(): %s", functions[i].name, sqlite3_errmsg(db));
            return status;
        }
    }
    return sqlite3_collation_needed(db, NULL, on_collation_needed);
}
