<?php
// Random argument lists for the functions that u8x.accelerate takes over, odd and wrong ones too.

declare(strict_types=1);

const CHARSETS = [
    'Windows-1251', 'cp1252', 'CP1254', 'KOI8-R', 'koi8-u', 'CP866', 'IBM850', 'ASCII', 'latin1', 'ISO-8859-2',
    'ISO-8859-3', 'ISO-8859-4', 'ISO-8859-5', 'ISO-8859-6', 'ISO-8859-7', 'ISO-8859-8', 'ISO-8859-9',
    'ISO-8859-10', 'ISO-8859-13', 'ISO-8859-14', 'ISO-8859-15', 'ISO-8859-16', 'UTF-8',
];

const SEARCHABLE = [
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\t\n",
    'ЁЄІЇҐЙАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯёєіїґйабвгдежзиклмнопрстуфхцчшщъыьэюя',
    'ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöùúûüý«»–—‘’“”„',
];

const ALPHABETS = [
    ['a', 'b'],
    ['ж', 'з'],
    ['a', 'A', 'ж', 'Ж', ' '],
    ['е', 'ё', 'Е', 'и', 'й', 'Й', 'і', 'ї', 'г', 'ґ', 'e', 'é', 'É', '-', '—', '"', '“', "\n"],
    ['a', 'ж', '€', '😀', "\0", "\u{FEFF}", "\u{FFFF}", "\u{98}", "\r", "\n"],
    ['a', 'ж', '€', "\xFF", "\x80", "\xD0", "\xE2\x82", "\xED\xA0\x80", "\xC0\x80"],
    ['Σ', 'σ', 'ς', 'Α', 'ά', "'", '.', ' ', "\u{345}", "\u{301}", 'ᾳ', 'ᾼ', 'ΐ', 'ʰ'],
    ['k', 'K', "\u{212A}", 's', 'ſ', 'ß', 'ẞ', 'i', 'İ', 'ı', 'ǅ', 'ﬁ', 'ŉ', 'Ⱥ', 'ⱥ', '𐐀', 'ა', 'ɷ', "\u{A7CB}", '1', '١'],
    ['日', 'ｱ', "\u{FF9E}", 'Ａ', 'a', '한', '하', "\u{1100}", "\u{1161}", "\u{11A7}", "\u{11A8}", '…', '☰'],
    ['👩', '🏻', '❤', '★', "\u{200D}", "\u{FE0F}", '🇦', '🇧', "\u{1FAE9}", "\u{600}", 'a', "\u{301}"],
    ['क', 'ष', "\u{94D}", "\u{93C}", "\u{93F}", "\u{200C}", "\u{200D}", 'ក', "\u{17D2}", 'ำ', "\u{9C7}", "\u{9BE}", ' '],
    ['e', 'é', 'и', "\u{306}", "\u{301}", "\u{323}", "\u{344}", "\u{345}", "\u{34F}", "\u{AD}", 'Å', "\u{212B}", "\u{F73}", "\u{897}", '²'],
    [' ', "\t", "\v", "\0", "\u{85}", "\u{A0}", "\u{180E}", "\u{2003}", "\u{200B}", "\u{3000}", "\x1C", 'x'],
];

/**
 * @template T
 * @param list<T> $choices
 * @return T
 */
function pick(array $choices)
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

/** A text, and ways to draw other arguments that suit it. */
final class Sample
{
    public string $text;
    /** @var list<string> */
    private array $alphabet;
    /** @var list<string> */
    private array $characters;

    public function __construct()
    {
        $this->alphabet = mt_rand(0, 9) ? pick(ALPHABETS) : [...pick(ALPHABETS), ...pick(ALPHABETS)];
        $this->characters = $this->drawn(pick([2, 6, 6, 12, 12, 40, 300]));
        $this->text = implode($this->characters);
    }

    /** @return list<string> */
    private function drawn(int $most): array
    {
        return array_map(fn (): string => pick($this->alphabet), array_fill(0, mt_rand(0, $most), null));
    }

    /** An offset past a last character that is cut short makes mbstring 8.2 read beyond the string. */
    public function haystack(): string
    {
        return preg_match('//u', $this->text) ? $this->text : "$this->text...";
    }

    public function word(): string
    {
        return implode($this->drawn(pick([1, 2, 3, 7])));
    }

    public function needle(): string
    {
        $part = array_slice($this->characters, mt_rand(0, count($this->characters)), mt_rand(1, pick([1, 3, 6, 20])));
        return mt_rand(0, 2) ? implode($part) : $this->word();
    }

    /** Near a position in characters or bytes, from either end; now and then extreme. */
    public function number(): int
    {
        if (mt_rand(0, 30) === 0) {
            return pick([PHP_INT_MAX, PHP_INT_MIN, -PHP_INT_MAX, 1 << 31, 1 << 32, -(1 << 32), (1 << 30) - 1]);
        }
        $end = pick([count($this->characters), count($this->characters), strlen($this->text)]);
        return pick([1, 1, -1]) * pick([0, mt_rand(0, $end), mt_rand(0, $end), mt_rand(0, 3), $end + mt_rand(-1, 1)]);
    }

    public function length(): ?int
    {
        return mt_rand(0, 5) ? $this->number() : null;
    }
}

function encoding(): ?string
{
    return mt_rand(0, 9) ? pick([null, 'UTF-8', 'utf8']) : pick(['8bit', 'CP1251', 'EUC-JP', 'HTML-ENTITIES', 'klingon', '']);
}

/** @return array<string, Closure(Sample): list<mixed>> */
function argument_makers(): array
{
    $groups = [
        'mb_strlen mb_scrub mb_ord mb_strtolower mb_strtoupper mb_ucfirst mb_lcfirst mb_strwidth mb_check_encoding' => fn (Sample $s) => [$s->text, encoding()],
        'mb_substr' => fn (Sample $s) => [$s->text, $s->number(), $s->length(), encoding()],
        // In some encodings PHP 7 allocates all the length that is asked for.
        'mb_strcut' => fn (Sample $s) => [$s->text, $s->number(), PHP_VERSION_ID < 80000 ? min($s->length(), 1 << 20) : $s->length(), encoding()],
        'mb_str_split' => fn (Sample $s) => [$s->text, pick([1, 2, $s->number() % 1000]), encoding()],
        'mb_chr' => fn (Sample $s) => [pick([mt_rand(0, 0x900), mt_rand(0xD000, 0x11000), mt_rand(0, 0x120000), $s->number()]), encoding()],
        'mb_convert_kana' => fn (Sample $s) => ['a', 'KV', encoding()],
        'mb_encode_numericentity mb_decode_numericentity' => fn (Sample $s) => ['a', [0, 0xFF, 0, 0xFF], encoding()],
        'mb_convert_case' => fn (Sample $s) => [$s->text, mt_rand(-1, 8), encoding()],
        'mb_strpos mb_strrpos mb_stripos mb_strripos' => fn (Sample $s) => [$s->haystack(), $s->needle(), $s->number(), encoding()],
        'mb_strstr mb_stristr mb_strrchr mb_strrichr' => fn (Sample $s) => [$s->text, $s->needle(), pick([true, false]), encoding()],
        'mb_substr_count' => fn (Sample $s) => [$s->text, $s->needle(), encoding()],
        'mb_trim mb_ltrim mb_rtrim' => fn (Sample $s) => [$s->text, pick([null, $s->word(), $s->needle()]), encoding()],
        'mb_str_pad' => fn (Sample $s) => [$s->text, $s->number() % 1000 + mt_rand(0, 9), $s->word(), mt_rand(-1, 3), encoding()],
        'mb_strimwidth' => fn (Sample $s) => [$s->text, pick([0, 0, $s->number()]), $s->number(), $s->word(), encoding()],
        'mb_convert_encoding' => fn (Sample $s) => [$s->text, ...pick([[pick(CHARSETS), encoding()], [encoding(), pick(CHARSETS)], [encoding(), encoding()]])],
        'normalizer_normalize normalizer_is_normalized Normalizer::normalize Normalizer::isNormalized' => fn (Sample $s) => [$s->text, pick([4, 8, 16, 32, 48, 48, 1, 2])],
        'grapheme_strlen' => fn (Sample $s) => [$s->text],
        'grapheme_substr' => fn (Sample $s) => [$s->text, $s->number(), $s->length()],
        'grapheme_str_split' => fn (Sample $s) => [$s->text, pick([1, 2, $s->number()])],
        'grapheme_extract' => fn (Sample $s) => [$s->text, abs($s->number() % 100), pick([0, 0, 1, 1, 2, 3]), $s->number(), pick([null, 7, [1]])],
        'grapheme_strpos grapheme_strrpos grapheme_stripos grapheme_strripos' => fn (Sample $s) => [$s->text, $s->needle(), $s->number()],
        'grapheme_strstr grapheme_stristr' => fn (Sample $s) => [$s->text, $s->needle(), pick([true, false])],
    ];
    $byName = [];
    foreach ($groups as $names => $maker) {
        $byName += array_fill_keys(explode(' ', $names), $maker);
    }
    return $byName;
}

/**
 * Often leaves the last arguments out; now and then adds one, or gives one another type.
 * @param list<mixed> $arguments
 * @return list<mixed>
 */
function spoiled(array $arguments): array
{
    if (mt_rand(0, 15) === 0) {
        $arguments[mt_rand(0, count($arguments))] = pick([null, true, 1, 1.5, '2', 'UTF-8', ['ж']]);
    }
    return array_slice($arguments, 0, mt_rand(0, 60) ? count($arguments) - pick([0, 0, 1, 1, 2]) : 0) ?: array_slice($arguments, 0, mt_rand(0, 20));
}
