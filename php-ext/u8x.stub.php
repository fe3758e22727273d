<?php

/**
 * The u8x extension, for IDEs, static analysers and the generator of the arginfo headers.
 *
 * Ill-formed bytes: each maximal ill-formed subpart is one character. Functions that measure,
 * search or slice keep such bytes. Those that rewrite take one of U8X_STRICT, U8X_REPLACE, U8X_KEEP
 * and U8X_DROP; a strict failure throws U8x\TextException. Flags that a function does not take
 * throw ValueError (on PHP 7.4, Error).
 *
 * A function with `$encoding` mirrors PHP 8.5's mb_* function of the same name, and counts in
 * characters. `$encoding` is null, "UTF-8", "8bit" or "ASCII".
 * Offsets in the other functions are in bytes.
 *
 * @generate-class-entries
 * @generate-legacy-arginfo 70000
 */

namespace U8x {
    /** The text cannot be processed. The exception's code is one of U8X_ERR_*. */
    class TextException extends \UnexpectedValueException
    {
        /** @var int */
        private $offset = 0;

        /** The offending byte's offset; for u8x_from_code_points(), the element's position. */
        public function getOffset(): int {}
    }

    /** Stands in for the class String_Multibyte. It declares no types, so old subclasses load. */
    class StringMultibyte
    {
        /**
         * Decodes the character at byte `$index`, and leaves `$index` on its last byte.
         *
         * @param string $char
         * @param int $index
         * @return int|false False for ill-formed bytes, an index outside the string, U+E000-F8FF,
         *     U+FEFF and everything from U+F0000 up.
         */
        public function getCodePoint($char, &$index = 0) {}

        /**
         * @param int $codePoint
         * @return string|false False for a negative number, a surrogate or one above 0x10FFFF.
         */
        public function getChar($codePoint) {}
    }
}

namespace {
    /**
     * What to do with bad bytes: throw, write U+FFFD ("?" in a legacy charset), pass them through,
     * or leave them out.
     * @var int
     */
    const U8X_STRICT = 16, U8X_REPLACE = 32, U8X_KEEP = 64, U8X_DROP = 128;

    /**
     * Language rules: Turkish and Azeri, Lithuanian, Greek, Dutch, and Russian (ё equals е).
     * @var int
     */
    const U8X_LANG_TR = 256, U8X_LANG_LT = 512, U8X_LANG_EL = 1024, U8X_LANG_NL = 2048,
        U8X_LANG_RU = 4096;

    /**
     * Map case one character to one.
     * @var int
     */
    const U8X_SIMPLE = 8192;

    /**
     * The modes of u8x_convert_case(), equal to MB_CASE_*.
     * @var int
     */
    const U8X_CASE_UPPER = 0, U8X_CASE_LOWER = 1, U8X_CASE_TITLE = 2, U8X_CASE_FOLD = 3,
        U8X_CASE_UPPER_SIMPLE = 4, U8X_CASE_LOWER_SIMPLE = 5, U8X_CASE_TITLE_SIMPLE = 6,
        U8X_CASE_FOLD_SIMPLE = 7;

    /**
     * The codes of U8x\TextException.
     * @var int
     */
    const U8X_ERR_INCOMPLETE = -4, U8X_ERR_STRAY_CONTINUATION = -5, U8X_ERR_CUT_SHORT = -6,
        U8X_ERR_OVERLONG = -7, U8X_ERR_SURROGATE = -8, U8X_ERR_TOO_LARGE = -9,
        U8X_ERR_OBSOLETE_FORM = -10, U8X_ERR_INVALID_BYTE = -11, U8X_ERR_UNMAPPABLE = -12,
        U8X_ERR_UNDEFINED_BYTE = -13, U8X_ERR_BINARY = -15, U8X_ERR_SYNTAX = -16,
        U8X_ERR_TOO_DEEP = -17, U8X_ERR_HOLD_BACK = -19, U8X_ERR_OVERFLOW = -20,
        U8X_ERR_AMBIGUOUS = -22;

    /** The version of the library, such as "1.0.0". */
    function u8x_version(): string {}

    /** The version of Unicode, such as "18.0.0". Store it beside keys and skeletons. */
    function u8x_unicode_version(): string {}

    /** The instruction set in use: "scalar", "avx2", "avx512" or "neon". */
    function u8x_backend(): string {}

    /**
     * Whether a string, or every key and value of an array, is well-formed.
     * @phpstan-param array<mixed>|string|null $value
     */
    function u8x_check_encoding(array|string|null $value = null, ?string $encoding = null): bool {}

    /** Replaces each ill-formed subpart by U+FFFD. */
    function u8x_scrub(string $string, ?string $encoding = null): string {}

    /**
     * Describes the first ill-formed subpart, or gives null for valid UTF-8.
     * @phpstan-return array{offset: int, length: int, reason: string}|null
     */
    function u8x_diagnose(string $string): ?array {}

    /** The first character's code point, or false if it is ill-formed. */
    function u8x_ord(string $string, ?string $encoding = null): int|false {}

    /** The character, or false for a negative number, a surrogate or one above 0x10FFFF. */
    function u8x_chr(int $codepoint, ?string $encoding = null): string|false {}

    /**
     * Decodes a whole string. Strict by default; U8X_KEEP is refused.
     * @phpstan-return list<int>
     */
    function u8x_code_points(string $string, int $flags = 0): array {}

    /**
     * Encodes the array's values. Strict by default.
     * @phpstan-param array<int> $code_points
     */
    function u8x_from_code_points(array $code_points, int $flags = 0): string {}

    /** The number of characters. */
    function u8x_strlen(string $string, ?string $encoding = null): int {}

    /** A part by characters. Negative numbers count from the end. */
    function u8x_substr(string $string, int $start, ?int $length = null, ?string $encoding = null): string {}

    /** Lower case. The case functions take U8X_LANG_*, U8X_SIMPLE and a policy (U8X_REPLACE). */
    function u8x_strtolower(string $string, ?string $encoding = null, int $flags = 0): string {}

    /** Upper case: "ß" becomes "SS". */
    function u8x_strtoupper(string $string, ?string $encoding = null, int $flags = 0): string {}

    /** Maps case as `$mode`, one of U8X_CASE_*, says. */
    function u8x_convert_case(string $string, int $mode, ?string $encoding = null, int $flags = 0): string {}

    /** Puts the first character in title case. */
    function u8x_ucfirst(string $string, ?string $encoding = null, int $flags = 0): string {}

    /** Puts the first character in lower case. */
    function u8x_lcfirst(string $string, ?string $encoding = null, int $flags = 0): string {}

    /** Puts the first character, and each after white space, in title case. Strict by default. */
    function u8x_ucwords(string $string, int $flags = 0): string {}

    /** Replaces the characters that u8x_substr() gives. Throws if bad bytes would fuse. */
    function u8x_substr_replace(string $string, string $replace, int $offset, ?int $length = null): string {}

    /** A part by bytes, moved back at both ends so that no character is split. */
    function u8x_strcut(string $string, int $start, ?int $length = null, ?string $encoding = null): string {}

    /**
     * Splits into pieces of `$length` characters.
     * @phpstan-return list<string>
     */
    function u8x_str_split(string $string, int $length = 1, ?string $encoding = null): array {}

    /** Removes `$characters`, by default Unicode's spaces and NUL, from both ends. */
    function u8x_trim(string $string, ?string $characters = null, ?string $encoding = null): string {}

    /** The same, from the start. */
    function u8x_ltrim(string $string, ?string $characters = null, ?string $encoding = null): string {}

    /** The same, from the end. */
    function u8x_rtrim(string $string, ?string $characters = null, ?string $encoding = null): string {}

    /** Pads to `$length` characters. `$pad_type` is one of STR_PAD_*. */
    function u8x_str_pad(string $string, int $length, string $pad_string = " ", int $pad_type = STR_PAD_RIGHT, ?string $encoding = null): string {}

    /** East Asian width: 2 for each wide code point, 1 for any other. See also u8x_width(). */
    function u8x_strwidth(string $string, ?string $encoding = null): int {}

    /** Cuts to a width as u8x_strwidth() counts it. See also u8x_truncate(). */
    function u8x_strimwidth(string $string, int $start, int $width, string $trim_marker = "", ?string $encoding = null): string {}

    /** The number of extended grapheme clusters: characters as a reader sees them. */
    function u8x_grapheme_strlen(string $string): int {}

    /** A part by clusters. Negative numbers count from the end. */
    function u8x_grapheme_substr(string $string, int $offset, ?int $length = null): string {}

    /**
     * Splits into pieces of `$length` clusters.
     * @phpstan-return list<string>
     */
    function u8x_grapheme_str_split(string $string, int $length = 1): array {}

    /** Reverses the order of the clusters. Strict by default. */
    function u8x_grapheme_strrev(string $string, int $flags = 0): string {}

    /** Terminal columns: a joined emoji takes 2, marks and controls none. */
    function u8x_width(string $string): int {}

    /**
     * Cuts between clusters so that the result, marker included, is within every limit given.
     * The marker is added only if something was cut, and left out if it does not fit.
     * With `$at_word` it cuts after a word, unless not even the first one fits.
     */
    function u8x_truncate(string $string, ?int $bytes = null, ?int $chars = null, ?int $graphemes = null, ?int $width = null, string $marker = "", bool $at_word = false): string {}

    /**
     * The segments of UAX #29 that hold a letter or a digit. There are no dictionaries, so in
     * Chinese, Japanese and Thai nearly each letter is one.
     * @phpstan-return list<string>
     */
    function u8x_words(string $string): array {}

    /** The number of u8x_words(). */
    function u8x_word_count(string $string): int {}

    /**
     * The byte offset at which each word, space or sign ends.
     * @phpstan-return list<int>
     */
    function u8x_word_breaks(string $string): array {}

    /**
     * The byte offsets at which a line may end (UAX #14), the string's length included.
     * @phpstan-return list<int>
     */
    function u8x_line_breaks(string $string): array {}

    /** Fills lines of `$width` terminal columns. Drops nothing but the spaces at each new break. */
    function u8x_wrap(string $string, int $width = 75, string $break = "\n", bool $cut_long_words = false): string {}

    /**
     * Spells in ASCII. `$scheme` is a name such as "ru-bgn", a language tag, or "" for the general
     * table. By default a character with no spelling, such as an emoji, throws.
     */
    function u8x_to_ascii(string $string, string $scheme = "", int $flags = 0): string {}

    /** Lower-case ASCII letters and digits, joined by single separators. Bad bytes throw. */
    function u8x_slug(string $string, string $scheme = "", string $separator = "-"): string {}

    /**
     * The normalization forms.
     * @var int
     */
    const U8X_NFC = 1, U8X_NFD = 2, U8X_NFKC = 3, U8X_NFKD = 4, U8X_NFKC_CASEFOLD = 5;

    /**
     * The judgements of u8x_column_judge().
     * @var int
     */
    const U8X_COLUMN_ASCII = 1, U8X_COLUMN_DECLARED = 2, U8X_COLUMN_ASSUMED = 3, U8X_COLUMN_OTHER = 4,
        U8X_COLUMN_DOUBTFUL = 5, U8X_COLUMN_MIXED = 6;

    /**
     * Makes NFKC and NFKD leave superscripts, subscripts and fractions alone.
     * @var int
     */
    const U8X_KEEP_SUPER_SUB = 33554432;

    /**
     * Normalizes to `$form`, one of U8X_NF*. Strict by default.
     * Never pass a constant of Normalizer: Normalizer::NFD has the value of U8X_NFKD.
     */
    function u8x_normalize(string $string, int $form = U8X_NFC, int $flags = 0): string {}

    /** Whether the string is valid and in `$form`: one of U8X_NF*, not of Normalizer. */
    function u8x_is_normalized(string $string, int $form = U8X_NFC): bool {}

    /** Joins two strings that are in `$form`, normalizing only the seam. */
    function u8x_concat_normalized(string $left, string $right, int $form = U8X_NFC, int $flags = 0): string {}

    /**
     * What counts as equal in u8x_equals(), u8x_compare(), u8x_key() and u8x_find().
     * @var int
     */
    const U8X_IGNORE_CASE = 16384, U8X_CANONICAL = 32768, U8X_COMPATIBLE = 65536, U8X_IGNORE_ACCENTS = 134217728;

    /**
     * For u8x_find(): match only whole grapheme clusters; find the last match.
     * @var int
     */
    const U8X_WHOLE_GRAPHEMES = 131072, U8X_BACKWARDS = 67108864;

    /** Whether two strings are equal under U8X_IGNORE_CASE, U8X_IGNORE_ACCENTS, U8X_CANONICAL or U8X_COMPATIBLE. */
    function u8x_equals(string $a, string $b, int $flags = 0): bool {}

    /** -1, 0 or 1 under the same flags. The order is by code point, not alphabetical. */
    function u8x_compare(string $a, string $b, int $flags = 0): int {}

    /** A key for an index: equal for two strings exactly when u8x_equals() says that they are. */
    function u8x_key(string $string, int $flags = 0): string {}

    /**
     * For alphabetical order: runs of digits sort by their value; spaces and punctuation do not count.
     * @var int
     */
    const U8X_NUMERIC = 268435456, U8X_IGNORE_PUNCTUATION = 536870912;

    /** -1, 0 or 1 by the alphabetical order of a locale such as "uk" or "de-u-co-phonebk". */
    function u8x_collate(string $a, string $b, string $locale = '', int $flags = 0): int {}

    /** Bytes that order by strcmp() as their strings do by u8x_collate(). */
    function u8x_sort_key(string $string, string $locale = '', int $flags = 0): string {}

    /** Sorts the values alphabetically and numbers them anew. Equal ones keep their order. */
    function u8x_sort(array &$array, string $locale = '', int $flags = 0): bool {}

    /** The same, but each value keeps its key. */
    function u8x_asort(array &$array, string $locale = '', int $flags = 0): bool {}

    /** The version of the order and of its keys, such as "49.0.0-1". */
    function u8x_collation_version(): string {}

    /**
     * The bytes of the first match from byte `$offset` on, under the same flags, or null.
     * @phpstan-return array{offset: int, length: int}|null
     */
    function u8x_find(string $haystack, string $needle, int $flags = 0, int $offset = 0): ?array {}

    /**
     * The bytes of every match that does not overlap the one before, under the same flags.
     * @phpstan-return list<array{offset: int, length: int}>
     */
    function u8x_find_all(string $haystack, string $needle, int $flags = 0): array {}

    /** Whether the string starts with a match, under the same flags. */
    function u8x_starts_with(string $haystack, string $needle, int $flags = 0): bool {}

    /** Whether the string ends with a match, under the same flags. */
    function u8x_ends_with(string $haystack, string $needle, int $flags = 0): bool {}

    /**
     * Replaces every match, under the same flags and a bad-byte policy. Strict by default.
     * @param int $count
     */
    function u8x_replace(string $subject, string $search, string $replace, int $flags = 0, &$count = null): string {}

    /** The character index of the first match. */
    function u8x_strpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

    /** The character index of the last match. */
    function u8x_strrpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

    /** The character index of the first match under simple case folding. */
    function u8x_stripos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

    /** The character index of the last match under simple case folding. */
    function u8x_strripos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false {}

    /** The text from the first match on, or the text before it. */
    function u8x_strstr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false {}

    /** The text from the last match on, or the text before it. */
    function u8x_strrchr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false {}

    /** u8x_strstr() under simple case folding. */
    function u8x_stristr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false {}

    /** u8x_strrchr() under simple case folding. */
    function u8x_strrichr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false {}

    /** The number of matches that do not overlap. */
    function u8x_substr_count(string $haystack, string $needle, ?string $encoding = null): int {}

    /**
     * For u8x_sanitize(): one trimmed line; U+FFFD for characters above U+FFFF; keep private use
     * characters; keep unassigned code points.
     * @var int
     */
    const U8X_NAME = 262144, U8X_BMP_ONLY = 524288, U8X_ALLOW_PRIVATE_USE = 1048576,
        U8X_ALLOW_UNASSIGNED = 2097152;

    /**
     * Gives valid NFC text without controls and needless invisible characters. Replaces bad bytes
     * by default. This is not HTML or SQL escaping: sanitize, then truncate, then escape.
     */
    function u8x_sanitize(string $string, int $flags = 0): string {}

    /** Whether nothing in the string is visible. */
    function u8x_is_blank(string $string): bool {}

    /** The UTS #39 skeleton, equal for strings that look alike. Case counts. Strict by default. */
    function u8x_skeleton(string $string, int $flags = 0): string {}

    /** Whether no single writing system covers the string. */
    function u8x_is_mixed_script(string $string): bool {}

    /**
     * Facts about a code point from 0 to 0x10FFFF.
     * @phpstan-return array{code_point: int, kind: string, category: string, script: string,
     *     script_code: string, plane: int, combining_class: int, decomposition: string|null,
     *     decomposition_tag: string|null}
     */
    function u8x_char_info(int $code_point): array {}

    /**
     * For u8x_to_utf8(): detect each line by itself; leave valid UTF-8 alone; take a field that
     * starts with a byte order mark as UTF-8 (u8x_from_utf8() writes such fields).
     * @var int
     */
    const U8X_BY_LINE = 4194304, U8X_UNLESS_UTF8 = 8388608, U8X_BOM_MARKED = 16777216;

    /** Converts from a legacy charset, UTF-16 or UTF-32; "auto" detects it. Strict by default. */
    function u8x_to_utf8(string $string, string $from = "auto", int $flags = 0): string {}

    /**
     * For u8x_from_utf8(): approximate what the charset lacks, as iconv's //TRANSLIT does.
     * @var int
     */
    const U8X_TRANSLIT = 1073741824;

    /** Converts to a legacy charset. By default a character that it lacks throws. */
    function u8x_from_utf8(string $string, string $to, int $flags = 0): string {}

    /** Writes what `$charset` lacks as "&#1241;". The result is still UTF-8. Strict by default. */
    function u8x_encode_entities(string $string, string $charset = "ASCII", int $flags = 0): string {}

    /** Decodes numeric entities above U+007F, as HTML does, and no others. Strict by default. */
    function u8x_decode_entities(string $string, int $flags = 0): string {}

    /** Converts the strings inside serialize() output to UTF-8, without unserializing anything. */
    function u8x_convert_serialized(string $data, string $from, int $flags = 0): string {}

    /** Recounts the lengths in serialized data that an earlier change left stale. Throws if in doubt. */
    function u8x_mend_serialized(string $data): string {}

    /** Rewrites JavaScript source as ASCII, with \uXXXX escapes. Strict by default. */
    function u8x_escape_js(string $string, int $flags = 0): string {}

    /**
     * The likeliest charset, as a label that u8x_to_utf8() takes, or "binary".
     * @phpstan-param array<string>|null $candidates Labels; null for the default set.
     * @param float|null $confidence Set to a number from 0 to 1.
     * @param-out float $confidence
     */
    function u8x_detect(string $string, ?array $candidates = null, &$confidence = null): string {}

    /**
     * Mends text that was decoded with the wrong charset, and leaves good text alone.
     * @param array|null $steps Set to the mistakes that were undone.
     * @param-out list<string> $steps
     */
    function u8x_repair(string $string, int $flags = 0, &$steps = null): string {}

    /**
     * Judges what a column of MySQL or MariaDB really holds, and returns one of U8X_COLUMN_*.
     * @phpstan-param iterable<string|null> $values As stored: CAST(column AS BINARY).
     * @param string $declared The server's name for the column's charset.
     * @param string|null $reading Set to how to read the values, such as "UTF-8 or windows-1251".
     * @param-out string $reading
     * @param string|null $neighbour What columns that are declared alike were proved to hold.
     */
    function u8x_column_judge(iterable $values, string $declared, &$reading = null, ?string $neighbour = null): int {}

    /** Converts a stored value to UTF-8 by such a reading, with the lengths in serialized data. */
    function u8x_column_convert(string $value, string $declared, string $reading, int $flags = 0): string {}
}
