--TEST--
The released interface is unchanged: lines may be added below, but never removed or altered
--SKIPIF--
<?php if (PHP_VERSION_ID < 80000) die('skip PHP 7.4 does not reflect the types and defaults of built-in functions'); ?>
--FILE--
<?php
function signature(ReflectionFunctionAbstract $function): string
{
    $parameters = array_map(
        fn (ReflectionParameter $p): string => ltrim($p->getType() . ($p->isPassedByReference() ? ' &$' : ' $')) . $p->name
            . ($p->isOptional() ? ' = ' . json_encode($p->getDefaultValue()) : ''),
        $function->getParameters()
    );
    return rtrim("$function->name(" . implode(', ', $parameters) . '): ' . $function->getReturnType(), ': ');
}

$extension = new ReflectionExtension('u8x');
$lines = array_values(array_map('signature', $extension->getFunctions()));
foreach ($extension->getConstants() as $name => $value) {
    $lines[] = "$name = $value";
}
foreach ($extension->getClasses() as $class) {
    $words = [...Reflection::getModifierNames($class->getModifiers()), 'class', $class->name];
    $lines[] = implode(' ', $class->getParentClass() ? [...$words, 'extends', $class->getParentClass()->name] : $words);
    foreach ($class->getMethods() as $method) {
        if ($method->class === $class->name) {
            $lines[] = implode(' ', Reflection::getModifierNames($method->getModifiers())) . " $class->name::" . signature($method);
        }
    }
}
sort($lines);
// PHP 8.2 spells `iterable` out.
echo str_replace('Traversable|array', 'iterable', implode("\n", $lines));
?>
--EXPECT--
U8X_ALLOW_PRIVATE_USE = 1048576
U8X_ALLOW_UNASSIGNED = 2097152
U8X_BACKWARDS = 67108864
U8X_BMP_ONLY = 524288
U8X_BOM_MARKED = 16777216
U8X_BY_LINE = 4194304
U8X_CANONICAL = 32768
U8X_CASE_FOLD = 3
U8X_CASE_FOLD_SIMPLE = 7
U8X_CASE_LOWER = 1
U8X_CASE_LOWER_SIMPLE = 5
U8X_CASE_TITLE = 2
U8X_CASE_TITLE_SIMPLE = 6
U8X_CASE_UPPER = 0
U8X_CASE_UPPER_SIMPLE = 4
U8X_COLUMN_ASCII = 1
U8X_COLUMN_ASSUMED = 3
U8X_COLUMN_DECLARED = 2
U8X_COLUMN_DOUBTFUL = 5
U8X_COLUMN_MIXED = 6
U8X_COLUMN_OTHER = 4
U8X_COMPATIBLE = 65536
U8X_DROP = 128
U8X_ERR_AMBIGUOUS = -22
U8X_ERR_BINARY = -15
U8X_ERR_CUT_SHORT = -6
U8X_ERR_HOLD_BACK = -19
U8X_ERR_INCOMPLETE = -4
U8X_ERR_INVALID_BYTE = -11
U8X_ERR_OBSOLETE_FORM = -10
U8X_ERR_OVERFLOW = -20
U8X_ERR_OVERLONG = -7
U8X_ERR_STRAY_CONTINUATION = -5
U8X_ERR_SURROGATE = -8
U8X_ERR_SYNTAX = -16
U8X_ERR_TOO_DEEP = -17
U8X_ERR_TOO_LARGE = -9
U8X_ERR_UNDEFINED_BYTE = -13
U8X_ERR_UNMAPPABLE = -12
U8X_IGNORE_ACCENTS = 134217728
U8X_IGNORE_CASE = 16384
U8X_IGNORE_PUNCTUATION = 536870912
U8X_KEEP = 64
U8X_KEEP_SUPER_SUB = 33554432
U8X_LANG_EL = 1024
U8X_LANG_LT = 512
U8X_LANG_NL = 2048
U8X_LANG_RU = 4096
U8X_LANG_TR = 256
U8X_NAME = 262144
U8X_NFC = 1
U8X_NFD = 2
U8X_NFKC = 3
U8X_NFKC_CASEFOLD = 5
U8X_NFKD = 4
U8X_NUMERIC = 268435456
U8X_REPLACE = 32
U8X_SIMPLE = 8192
U8X_STRICT = 16
U8X_TRANSLIT = 1073741824
U8X_UNLESS_UTF8 = 8388608
U8X_WHOLE_GRAPHEMES = 131072
class U8x\StringMultibyte
class U8x\TextException extends UnexpectedValueException
public U8x\StringMultibyte::getChar($codePoint)
public U8x\StringMultibyte::getCodePoint($char, &$index = 0)
public U8x\TextException::getOffset(): int
u8x_asort(array &$array, string $locale = "", int $flags = 0): bool
u8x_backend(): string
u8x_char_info(int $code_point): array
u8x_check_encoding(array|string|null $value = null, ?string $encoding = null): bool
u8x_chr(int $codepoint, ?string $encoding = null): string|false
u8x_code_points(string $string, int $flags = 0): array
u8x_collate(string $a, string $b, string $locale = "", int $flags = 0): int
u8x_collation_version(): string
u8x_column_convert(string $value, string $declared, string $reading, int $flags = 0): string
u8x_column_judge(iterable $values, string $declared, &$reading = null, ?string $neighbour = null): int
u8x_compare(string $a, string $b, int $flags = 0): int
u8x_concat_normalized(string $left, string $right, int $form = 1, int $flags = 0): string
u8x_convert_case(string $string, int $mode, ?string $encoding = null, int $flags = 0): string
u8x_convert_serialized(string $data, string $from, int $flags = 0): string
u8x_decode_entities(string $string, int $flags = 0): string
u8x_detect(string $string, ?array $candidates = null, &$confidence = null): string
u8x_diagnose(string $string): ?array
u8x_encode_entities(string $string, string $charset = "ASCII", int $flags = 0): string
u8x_ends_with(string $haystack, string $needle, int $flags = 0): bool
u8x_equals(string $a, string $b, int $flags = 0): bool
u8x_escape_js(string $string, int $flags = 0): string
u8x_find(string $haystack, string $needle, int $flags = 0, int $offset = 0): ?array
u8x_find_all(string $haystack, string $needle, int $flags = 0): array
u8x_from_code_points(array $code_points, int $flags = 0): string
u8x_from_utf8(string $string, string $to, int $flags = 0): string
u8x_grapheme_str_split(string $string, int $length = 1): array
u8x_grapheme_strlen(string $string): int
u8x_grapheme_strrev(string $string, int $flags = 0): string
u8x_grapheme_substr(string $string, int $offset, ?int $length = null): string
u8x_is_blank(string $string): bool
u8x_is_mixed_script(string $string): bool
u8x_is_normalized(string $string, int $form = 1): bool
u8x_key(string $string, int $flags = 0): string
u8x_lcfirst(string $string, ?string $encoding = null, int $flags = 0): string
u8x_line_breaks(string $string): array
u8x_ltrim(string $string, ?string $characters = null, ?string $encoding = null): string
u8x_mend_serialized(string $data): string
u8x_normalize(string $string, int $form = 1, int $flags = 0): string
u8x_ord(string $string, ?string $encoding = null): int|false
u8x_repair(string $string, int $flags = 0, &$steps = null): string
u8x_replace(string $subject, string $search, string $replace, int $flags = 0, &$count = null): string
u8x_rtrim(string $string, ?string $characters = null, ?string $encoding = null): string
u8x_sanitize(string $string, int $flags = 0): string
u8x_scrub(string $string, ?string $encoding = null): string
u8x_skeleton(string $string, int $flags = 0): string
u8x_slug(string $string, string $scheme = "", string $separator = "-"): string
u8x_sort(array &$array, string $locale = "", int $flags = 0): bool
u8x_sort_key(string $string, string $locale = "", int $flags = 0): string
u8x_starts_with(string $haystack, string $needle, int $flags = 0): bool
u8x_str_pad(string $string, int $length, string $pad_string = " ", int $pad_type = 1, ?string $encoding = null): string
u8x_str_split(string $string, int $length = 1, ?string $encoding = null): array
u8x_strcut(string $string, int $start, ?int $length = null, ?string $encoding = null): string
u8x_strimwidth(string $string, int $start, int $width, string $trim_marker = "", ?string $encoding = null): string
u8x_stripos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false
u8x_stristr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false
u8x_strlen(string $string, ?string $encoding = null): int
u8x_strpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false
u8x_strrchr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false
u8x_strrichr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false
u8x_strripos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false
u8x_strrpos(string $haystack, string $needle, int $offset = 0, ?string $encoding = null): int|false
u8x_strstr(string $haystack, string $needle, bool $before_needle = false, ?string $encoding = null): string|false
u8x_strtolower(string $string, ?string $encoding = null, int $flags = 0): string
u8x_strtoupper(string $string, ?string $encoding = null, int $flags = 0): string
u8x_strwidth(string $string, ?string $encoding = null): int
u8x_substr(string $string, int $start, ?int $length = null, ?string $encoding = null): string
u8x_substr_count(string $haystack, string $needle, ?string $encoding = null): int
u8x_substr_replace(string $string, string $replace, int $offset, ?int $length = null): string
u8x_to_ascii(string $string, string $scheme = "", int $flags = 0): string
u8x_to_utf8(string $string, string $from = "auto", int $flags = 0): string
u8x_trim(string $string, ?string $characters = null, ?string $encoding = null): string
u8x_truncate(string $string, ?int $bytes = null, ?int $chars = null, ?int $graphemes = null, ?int $width = null, string $marker = "", bool $at_word = false): string
u8x_ucfirst(string $string, ?string $encoding = null, int $flags = 0): string
u8x_ucwords(string $string, int $flags = 0): string
u8x_unicode_version(): string
u8x_version(): string
u8x_width(string $string): int
u8x_word_breaks(string $string): array
u8x_word_count(string $string): int
u8x_words(string $string): array
u8x_wrap(string $string, int $width = 75, string $break = "\n", bool $cut_long_words = false): string
