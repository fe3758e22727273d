<?php
// The calls. A function joins the table by one line here: its name, and PHP expressions of the
// text `$s`. `$n` stands for each needle in turn, and `{a, b}` for each of the alternatives.
// A call that is given `$s` twice has twice the bytes.

declare(strict_types=1);

const LANGUAGES = '{0, U8X_LANG_TR, U8X_LANG_LT, U8X_LANG_EL}';
const COMPARISONS = '{U8X_IGNORE_CASE, U8X_LANG_RU, U8X_CANONICAL, U8X_IGNORE_CASE | U8X_COMPATIBLE | U8X_LANG_TR, U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS}';
const SEARCHES = '{U8X_WHOLE_GRAPHEMES, U8X_IGNORE_CASE, U8X_IGNORE_CASE | U8X_COMPATIBLE | U8X_LANG_TR, U8X_IGNORE_ACCENTS | U8X_COMPATIBLE}';
const FORMS = '{U8X_NFC, U8X_NFD, U8X_NFKC, U8X_NFKC_CASEFOLD}';
const POLICIES = '{U8X_REPLACE, U8X_DROP}';

/** @return array<string, list<string>> */
function calls(): array
{
    return [
        'check_encoding, diagnose, scrub' => ['u8x_check_encoding($s)', 'u8x_diagnose($s)', 'u8x_scrub($s)'],
        'strlen, substr, strcut' => ['u8x_strlen($s)', 'u8x_substr($s, {9000, -9000})', 'u8x_strcut($s, 9000)'],
        'code_points, str_split' => ['u8x_code_points($s, U8X_REPLACE)', 'u8x_str_split($s)'],
        'trim, str_pad' => ['u8x_trim($s)', 'u8x_trim($s, $s)', 'u8x_str_pad("", 9000, $s)'],
        'strtolower' => ['u8x_strtolower($s, null, ' . LANGUAGES . ' | ' . POLICIES . ')'],
        'strtoupper' => ['u8x_strtoupper($s, null, ' . LANGUAGES . ' | ' . POLICIES . ')'],
        'convert_case' => ['u8x_convert_case($s, {U8X_CASE_TITLE, U8X_CASE_FOLD}, null, ' . LANGUAGES . ')'],
        'ucfirst, lcfirst' => ['{u8x_ucfirst, u8x_lcfirst}($s, null, ' . LANGUAGES . ')'],
        'grapheme functions' => ['u8x_grapheme_strlen($s)', 'u8x_grapheme_substr($s, {9000, -9000})', 'u8x_grapheme_str_split($s)'],
        'grapheme_strrev' => ['u8x_grapheme_strrev($s, ' . POLICIES . ')'],
        'width, strwidth' => ['{u8x_width, u8x_strwidth}($s)'],
        'truncate, strimwidth' => ['u8x_truncate($s, {bytes, chars, graphemes, width}: 8000, marker: "…")', 'u8x_strimwidth($s, 0, 8000, "…")'],
        'words, line_breaks' => ['{u8x_word_count, u8x_words, u8x_line_breaks}($s)'],
        'wrap, truncate at a word' => ['u8x_wrap($s, {1, 75, 8000}, "\n", {false, true})', 'u8x_truncate($s, width: 8000, at_word: true)'],
        'ucwords, substr_replace' => ['u8x_ucwords($s, ' . LANGUAGES . ' | U8X_DROP)', 'u8x_substr_replace($s, "x", -9000, 1)'],
        'to_ascii, slug' => ['u8x_to_ascii($s, {"", "ru-bgn", "uk", "el"}, ' . POLICIES . ')', 'u8x_slug($s, {"", "el"})'],
        'from_utf8, approximating' => ['u8x_from_utf8($s, {"CP1251", "Shift_JIS"}, U8X_TRANSLIT | U8X_REPLACE)'],
        'entities' => ['u8x_decode_entities($s, ' . POLICIES . ')', 'u8x_encode_entities($s, {"ASCII", "Big5"}, U8X_REPLACE)'],
        'normalize' => ['u8x_normalize($s, ' . FORMS . ', ' . POLICIES . ')', 'u8x_normalize($s, U8X_NFKC, U8X_KEEP_SUPER_SUB | U8X_KEEP)'],
        'is_normalized' => ['u8x_is_normalized($s, ' . FORMS . ')'],
        'concat_normalized' => ['u8x_concat_normalized("a", $s, ' . FORMS . ', U8X_DROP)'],
        'equals, compare' => ['u8x_compare("$s.", "$s,", ' . COMPARISONS . ')', 'u8x_compare("\u{212A}$s", "K$s", U8X_CANONICAL)'],
        'key' => ['u8x_key($s, ' . COMPARISONS . ' | ' . POLICIES . ')'],
        'collate' => ['u8x_collate("a$s", "A$s", {"", "fr-CA", "lt"}, {0, U8X_NUMERIC | U8X_IGNORE_PUNCTUATION})'],
        'sort_key' => ['u8x_sort_key($s, {"", "fr-CA", "lt"}, {0, U8X_NUMERIC | U8X_IGNORE_PUNCTUATION})'],
        'sort, asort' => ['sorted(str_split($s, {12, 120, 6000}))', 'sorted([...str_split(substr($s, 0, 9000), 120), substr($s, 9000)])'],
        'find' => ['u8x_find($s, $n, ' . SEARCHES . ' | {0, U8X_BACKWARDS})'],
        'find_all' => ['u8x_find_all($s, $n, {0, U8X_WHOLE_GRAPHEMES | U8X_CANONICAL})'],
        'replace, count' => ['u8x_replace($s, $n, "", ' . SEARCHES . ' | U8X_DROP)'],
        'starts_with, ends_with' => ['{u8x_starts_with, u8x_ends_with}($s, {$s, "."}, ' . SEARCHES . ')'],
        'the strpos family' => ['{u8x_strpos, u8x_strrpos, u8x_strripos, u8x_substr_count}($s, $n)'],
        'sanitize' => ['u8x_sanitize($s, {0, U8X_NAME | U8X_BMP_ONLY | U8X_DROP})'],
        'is_blank, is_mixed_script' => ['{u8x_is_blank, u8x_is_mixed_script}($s)'],
        'skeleton' => ['u8x_skeleton($s, ' . POLICIES . ')'],
        'to_utf8' => ['u8x_to_utf8($s, {"CP1251", "UTF-16LE", "GB18030"}, U8X_REPLACE | {0, U8X_UNLESS_UTF8})'],
        'to_utf8 by line' => ['u8x_to_utf8($s, "auto", U8X_BY_LINE | U8X_REPLACE)'],
        'from_utf8' => ['u8x_from_utf8($s, {"CP1251", "UTF-16LE", "GB18030", "Big5"}, U8X_REPLACE)'],
        'detect' => ['u8x_detect($s)'],
        'repair' => ['u8x_repair($s, {U8X_REPLACE, U8X_KEEP})'],
        'column_judge' => ['u8x_column_judge(str_split($s, {40, 40000}), {"latin1", "utf8"})'],
        'column_convert' => ['u8x_column_convert($s, "latin1", {"utf8 or cp1251", "utf8 or cp1251 read as latin1"}, U8X_REPLACE)'],
        'serialized data' => ['u8x_convert_serialized($s, "CP1251", U8X_REPLACE)', 'u8x_mend_serialized($s)'],
        'escape_js' => ['u8x_escape_js($s, U8X_REPLACE)'],
        'stream filters' => ['filtered($s, {"u8x.nfc", "u8x.lower", "u8x.sanitize"})'],
    ];
}

/** @param list<string> $texts */
function sorted(array $texts): void
{
    u8x_sort($texts);
}

function filtered(string $text, string $filter): void
{
    $stream = fopen('php://memory', 'w');
    stream_filter_append($stream, $filter, STREAM_FILTER_WRITE, U8X_REPLACE);
    fwrite($stream, $text);
    fclose($stream);
}
