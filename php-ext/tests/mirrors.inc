<?php
// Random argument lists for the mirrors of mbstring. The text is valid and older than Unicode 18,
// and the encodings are those that both sides take: docs/mbstring.md lists what differs otherwise.

const ALPHABETS = [
    ['a', 'b'],
    ['a', 'A', 'ж', 'Ж', ' '],
    ['a', 'ж', '€', '😀', "\0"],
    ['Σ', 'σ', 'ς', 'Α', 'ά', "'", '.', ' ', "\u{345}", "\u{301}", 'ᾳ', 'ᾼ', 'ΐ', 'ʰ'],
    ['k', 'K', "\u{212A}", 's', 'S', 'ſ', 'ß', 'ẞ', 'i', 'I', 'İ', 'ı', 'ǅ', 'ǆ', 'ﬁ', 'ŉ', 'Ⱥ', 'ⱥ', '𐐀', '𐐨', 'ა', 'Ꭰ', 'ꭰ', '1', '-'],
    ['日', '本', 'ｱ', 'Ａ', 'a', '한', "\u{1100}", "\u{1161}", '👩', "\u{200D}", "\u{FE0F}", '…', "\u{301}"],
    [' ', "\t", "\n", "\r", "\v", "\f", "\0", "\u{85}", "\u{A0}", "\u{180E}", "\u{2003}", "\u{200B}", "\u{2028}", "\u{3000}", "\u{FEFF}", "\x1C", 'x', '.'],
];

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
        $this->alphabet = mt_rand(0, 7) ? pick(ALPHABETS) : array_merge(...ALPHABETS);
        $this->characters = random_pieces($this->alphabet, mt_rand(0, pick([2, 6, 6, 12, 12, 40, 40, 300])));
        $this->text = implode($this->characters);
    }

    public function word(): string
    {
        return implode(random_pieces($this->alphabet, mt_rand(0, pick([1, 2, 3, 7]))));
    }

    public function needle(): string
    {
        $part = implode(array_slice($this->characters, mt_rand(0, count($this->characters)), mt_rand(1, pick([1, 3, 40]))));
        return pick([$part, $part, mb_convert_case($part, mt_rand(0, 7)), $this->word()]);
    }

    /** Near a position in characters, bytes or columns, from either end; now and then extreme. */
    public function number(): int
    {
        if (mt_rand(0, 30) === 0) {
            return pick([PHP_INT_MAX, PHP_INT_MIN, -PHP_INT_MAX, 1 << 31, 1 << 32, -(1 << 32), (1 << 30) - 1, 1 << 30]);
        }
        $end = pick([count($this->characters), count($this->characters), strlen($this->text), mb_strwidth($this->text)]);
        return pick([1, 1, -1]) * pick([mt_rand(0, $end), mt_rand(0, $end), mt_rand(0, 3), $end + mt_rand(-1, 1)]);
    }

    public function numberOrNull(): ?int
    {
        return mt_rand(0, 5) ? $this->number() : null;
    }

    /** The text, now and then damaged or inside an array, for the functions that look for damage. */
    public function suspect(): array|string
    {
        $text = mt_rand(0, 1) ? $this->text : substr_replace($this->text, chr(mt_rand(0x7F, 0xFF)), mt_rand(0, strlen($this->text)), mt_rand(0, 1));
        return pick([$text, $text, [$text], [$text => 1], [[null, 1.5, true, [$text]]], [$text, new stdClass()]]);
    }
}

/** @return array<string, Closure(): list<mixed>> By name without prefix; all but $encoding. */
function mirror_arguments(): array
{
    $groups = [
        'strlen scrub ord strtolower strtoupper ucfirst lcfirst strwidth' => fn (Sample $s) => [$s->text],
        'substr strcut' => fn (Sample $s) => [$s->text, $s->number(), $s->numberOrNull()],
        'str_split' => fn (Sample $s) => [$s->text, pick([1, 2, $s->number()])],
        'chr' => fn (Sample $s) => [pick([mt_rand(0, 0x900), mt_rand(0xD000, 0x11000), mt_rand(0, 0x120000), $s->number()])],
        'check_encoding' => fn (Sample $s) => [$s->suspect()],
        'convert_case' => fn (Sample $s) => [$s->text, mt_rand(-1, 8)],
        'strpos strrpos stripos strripos' => fn (Sample $s) => [$s->text, $s->needle(), $s->number()],
        'strstr stristr strrchr strrichr' => fn (Sample $s) => [$s->text, $s->needle(), pick([true, false])],
        'substr_count' => fn (Sample $s) => [$s->text, $s->needle()],
        'trim ltrim rtrim' => fn (Sample $s) => [$s->text, pick([null, $s->word(), $s->needle()])],
        'str_pad' => fn (Sample $s) => [$s->text, $s->number() % 1000 + mt_rand(0, 9), $s->word(), pick([0, 1, 2, 0, 1, 2, 3, -1])],
        'strimwidth' => fn (Sample $s) => [$s->text, pick([0, $s->number()]), $s->number(), $s->word()],
    ];
    $byName = [];
    foreach ($groups as $names => $arguments) {
        $byName += array_fill_keys(explode(' ', $names), fn (): array => $arguments(new Sample()));
    }
    return array_filter($byName, fn (string $name): bool => function_exists("mb_$name"), ARRAY_FILTER_USE_KEY);
}

/** @param list<mixed> $arguments The others of the call, as "ASCII" is compared only on ASCII. */
function random_encoding(array $arguments): ?string
{
    $ascii = preg_match('/[\x80-\xFF]/', serialize($arguments)) ? 'binary' : 'ASCII';
    return mt_rand(0, 40) ? pick([null, null, 'UTF-8', 'utf8', '8bit', $ascii]) : 'klingon';
}

/**
 * Whether this PHP's mbstring answers the call as 8.5's does. docs/mbstring.md has the same list.
 * @param list<mixed> $given
 */
function versions_agree(string $name, array $given): bool
{
    return PHP_VERSION_ID >= 80500 || match ($name) {
        'strtolower', 'convert_case' => !str_contains($given[0], 'Σ'),
        'substr_count' => PHP_VERSION_ID >= 80300 || !repeats_its_start($given[1], $given[2] ?? null),
        'str_split' => ($given[1] ?? 1) < 1 << 30,
        'stripos', 'stristr', 'strrichr' => $given[0] !== '',
        'strripos' => $given[0] !== '' && !counts_bytes_backwards($given),
        'strimwidth' => $given[2] >= 0 && $given[2] < 1 << 31,
        default => true,
    };
}

/** mbstring 8.2 can overlook such a needle. */
function repeats_its_start(string $needle, ?string $encoding): bool
{
    return (bool) preg_match(in_array($encoding, ['8bit', 'binary'], true) ? '/^(.).*\1/s' : '/^(.).*\1/su', $needle);
}

/**
 * With "8bit" and a negative offset, mbstring takes the needle's length in the wrong unit.
 * @param list<mixed> $given
 */
function counts_bytes_backwards(array $given): bool
{
    return in_array($given[3] ?? '', ['8bit', 'binary'], true) && $given[2] < 0;
}

/**
 * The result, or the class and the words of what was thrown, with the levels of any notices.
 * @param list<mixed> $arguments
 * @return list<mixed>
 */
function outcome(string $function, array $arguments): array
{
    $outcome = [];
    set_error_handler(function (int $level) use (&$outcome): bool {
        $outcome[] = $level;
        return true;
    });
    try {
        $result = $function(...$arguments);
    } catch (Throwable $thrown) {
        $words = str_replace([$function, 'MB_CASE'], ['', 'U8X_CASE'], $thrown->getMessage());
        $result = [get_class($thrown), preg_replace('/(?<=\(\$encoding\)).*/', '', $words)];
    }
    restore_error_handler();
    return [...$outcome, $result];
}
