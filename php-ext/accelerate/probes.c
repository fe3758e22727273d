/* The host's Unicode version is anything from 8 up, and PHP and ICU have changed rules too. No table
 * here could know them all, so the host is asked: both sides work on a character in the company that
 * would show a difference. */
#include "agreement.h"
#include "host.h"

enum { CAPITAL_SIGMA = 0x3A3, VIRAMA = 0x94D, PROBE_SIZE = 64 };

/* A character in company. */
typedef struct {
    char text[PROBE_SIZE];
    size_t length;
} probe;

/* Puts the character in place of each "*". */
static probe probe_of(const char *company, uint32_t code_point)
{
    probe made = {.length = 0};

    for (; *company; company++) {
        uint32_t room = PROBE_SIZE - (uint32_t)made.length;

        ZEND_ASSERT(room >= U8X_CHAR_SIZE);
        if (*company == '*') {
            made.length += (size_t)u8x_get_char(code_point, made.text + made.length, room);
        } else {
            made.text[made.length++] = *company;
        }
    }
    return made;
}

enum { NO_SELECTOR = -1 };

/* Asks about a probe, with a mode or a form if there is one. */
static void ask(php_u8x_question question, const probe *about, zend_long selector, zval *answer)
{
    bool is_mbstring = question == PHP_U8X_MB_CONVERT_CASE || question == PHP_U8X_MB_STRWIDTH;
    zval arguments[3];
    uint32_t count = 1;

    ZVAL_STRINGL(&arguments[0], about->text, about->length);
    if (selector != NO_SELECTOR) {
        ZVAL_LONG(&arguments[count++], selector);
    }
    /* mbstring remembers the last name that it saw, so give it one only where the script has. */
    if (is_mbstring && !php_u8x_host_means_utf8(NULL)) {
        ZVAL_STRING(&arguments[count], "UTF-8");
        count++;
    }
    php_u8x_ask_host(question, answer, count, arguments);
}

static bool counts_alike(php_u8x_question question, ptrdiff_t (*count)(const char *, size_t),
                         probe about)
{
    zval answer;

    ask(question, &about, NO_SELECTOR, &answer);
    return Z_TYPE(answer) == IS_LONG && Z_LVAL(answer) == count(about.text, about.length);
}

/* A function shaped like u8x_convert_case. */
typedef ptrdiff_t (*rewriter)(int, const char *, size_t, char *, size_t, uint32_t);

static bool rewrites_alike(php_u8x_question question, zend_long their_selector, rewriter rewrite,
                           int our_selector, const probe *about)
{
    char ours[U8X_NORMALIZE_SIZE(PROBE_SIZE)];
    ptrdiff_t length = rewrite(our_selector, about->text, about->length, ours, sizeof ours, 0);
    zval answer;

    ask(question, about, their_selector, &answer);
    return php_u8x_answer_was(&answer, ours, (size_t)length);
}

static bool agrees_on_case(uint32_t code_point)
{
    /* In title case, the letters after it show whether the character is cased or case-ignorable. */
    probe about = probe_of("*a a*a", code_point);

    for (int mode = U8X_CASE_UPPER; mode <= U8X_CASE_FOLD_SIMPLE; mode++) {
        if (!rewrites_alike(PHP_U8X_MB_CONVERT_CASE, mode, u8x_convert_case, mode, &about)) {
            return false;
        }
    }
    /* mbstring has final sigma from 8.3 on, and even then does not always look far enough. */
    return code_point != CAPITAL_SIGMA;
}

/* Unicode promises that characters which two versions both have are normalized alike. The promise
 * does not cover NFKC_Casefold. */
static bool agrees_on_normalization(uint32_t code_point)
{
    probe about = probe_of("*", code_point);
    zval number, is_defined;

    ZVAL_LONG(&number, (zend_long)code_point);
    php_u8x_ask_host(PHP_U8X_INTL_IS_DEFINED, &is_defined, 1, &number);
    return Z_TYPE(is_defined) == IS_TRUE && u8x_char_kind(code_point) != U8X_KIND_UNASSIGNED &&
           rewrites_alike(PHP_U8X_NORMALIZE, PHP_U8X_HOST_NFKC_CF, u8x_normalize, U8X_NFKC_CASEFOLD,
                          &about);
}

/* One for each rule of UAX #29, on each side of it that a character can stand. */
static const char *const grapheme_company[] = {
    "a*",                          /* Extend, ZWJ and SpacingMark */
    "*a",                          /* Prepend */
    "*\u0301",                     /* Control */
    "**",                          /* Jamo of one kind */
    "\u1100*",                     /* A syllable, or a vowel after a consonant */
    "\uAC00*",                     /* A vowel or a trailing consonant */
    "*\u1161",                     /* What a vowel may follow */
    "*\u11A8",                     /* What a trailing consonant may follow */
    "\U0001F1E6*",                 /* Half a flag */
    "\U0001F600\u200D*",           /* A pictograph */
    "*\u200D\U0001F600",           /* The same, first */
    "\U0001F600*\u200D\U0001F600", /* Extend, as against SpacingMark */
    NULL,
};

/* A linker, with a consonant before it and without. */
static const char *const linker_company[] = {"\u0915*\u0915", "a*\u0915", NULL};

static const char *const conjunct_company[] = {
    "\u0915\u094D*",       /* A consonant */
    "*\u094D\u0915",       /* The same, first */
    "\u0915\u094D*\u0915", /* What may stand inside a conjunct */
    NULL,
};

static bool clusters_alike(const char *const *companies, uint32_t code_point)
{
    for (; *companies; companies++) {
        if (!counts_alike(PHP_U8X_GRAPHEME_STRLEN, u8x_grapheme_length, probe_of(*companies, code_point))) {
            return false;
        }
    }
    return true;
}

/* Where the rule for conjuncts differs, no linker passes, and so no conjunct is ever answered. */
static bool agrees_on_graphemes(uint32_t code_point)
{
    return clusters_alike(grapheme_company, code_point) && clusters_alike(linker_company, code_point) &&
           (clusters_alike(conjunct_company, code_point) || !clusters_alike(linker_company, VIRAMA));
}

/* intl searches by collation: it passes over controls, and finds "1" in "١" and "ss" in "ß". So only
 * these characters are searched here. Each is a cluster, and none has a contraction or an expansion. */
static const char searchable[] =
    "\t\n !\"#$%&'()*+,-./0123456789:;<=>?@[\\]^_`{|}~«»–—‘’“”„"
    "ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝАБВГҐДЕЁЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
    "abcdefghijklmnopqrstuvwxyzàáâãäåçèéêëìíîïñòóôõöùúûüýабвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя";

static bool finds_alike(php_u8x_question question, const probe *needle, uint32_t direction)
{
    ptrdiff_t match = u8x_find(ZEND_STRL(searchable), needle->text, needle->length, 0,
                               PHP_U8X_CASELESS | direction, NULL);
    zval arguments[2], answer;

    ZVAL_STRING(&arguments[0], searchable);
    ZVAL_STRINGL(&arguments[1], needle->text, needle->length);
    php_u8x_ask_host(question, &answer, 2, arguments);
    return Z_TYPE(answer) == IS_LONG && Z_LVAL(answer) == u8x_length(searchable, (size_t)match);
}

/* Whether the host takes it for none of the others but its partner in case. */
static bool agrees_on_search(uint32_t code_point)
{
    probe needle = probe_of("*", code_point);

    return u8x_count(ZEND_STRL(searchable), needle.text, needle.length, 0) > 0 &&
           finds_alike(PHP_U8X_GRAPHEME_STRIPOS, &needle, 0) &&
           finds_alike(PHP_U8X_GRAPHEME_STRRIPOS, &needle, U8X_BACKWARDS);
}

bool php_u8x_probe(php_u8x_subject subject, uint32_t code_point)
{
    switch (subject) {
    case PHP_U8X_ON_CASE:
        return agrees_on_case(code_point);
    case PHP_U8X_ON_WIDTH:
        return counts_alike(PHP_U8X_MB_STRWIDTH, u8x_east_asian_width, probe_of("*", code_point));
    case PHP_U8X_ON_NORMALIZATION:
        return agrees_on_normalization(code_point);
    case PHP_U8X_ON_GRAPHEMES:
        return agrees_on_graphemes(code_point);
    default:
        return agrees_on_search(code_point);
    }
}
