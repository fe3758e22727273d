<?php
// Calls on which some host has a habit or a fault of its own, and which chance seldom makes.

function show(string $what, callable $call): void
{
    echo $what, ': ', addcslashes(serialize($call()), "\0..\37"), "\n";
}

final class Name
{
    public function __toString(): string
    {
        return 'BASE64';
    }
}

show('overlooked matches', fn (): array => [mb_substr_count('abaabab', 'abab'), mb_substr_count('жзжжзжз', 'жзжз')]);
show('final sigma', fn (): array => [mb_strtolower('ΟΔΟΣ'), mb_convert_case('ΟΔΟΣ ΟΔΟΣ', MB_CASE_TITLE)]);
show('a letter and its mark', fn (): string => mb_convert_encoding("и\u{306}", 'CP1251', 'UTF-8'));
show('search by collation', fn (): array => [grapheme_strpos("ж\1a", 'жa'), grapheme_stripos('ß', 'ss'), grapheme_stripos('ж’', "'")]);
foreach (['', ' ', 'и'] as $gap) {
    foreach (["\u{306}", "\u{200D}", "\u{AD}", "\1", "\xFF", 'ß', "\r\n", '😀'] as $odd) {
        foreach (['жуки', 'bugs'] as $word) {
            $page = "$word$gap$odd" . str_repeat(" $word", 200);
            $searches = ['grapheme_strpos', 'grapheme_stripos', 'grapheme_strstr', 'grapheme_stristr'];
            show('odd text after a match', fn (): array => array_map(fn (string $search) => $search($page, $word), $searches));
        }
    }
}
show('named arguments', fn (): string => mb_substr(...(PHP_VERSION_ID >= 80000 ? ['encoding' => 'UTF-8', 'start' => 1, 'string' => 'жук'] : ['жук', 1])));

// mbstring deprecates some encodings only when it has looked up another name in between.
$uses = [
    'converting' => fn () => mb_convert_encoding('a', 'BASE64', 'UTF-8'),
    'splitting' => fn () => mb_str_split('a', 1, 'BASE64'),
    'kana' => fn () => mb_convert_kana('a', 'KV', 'BASE64'),
    'entities' => fn () => mb_encode_numericentity('a', [0, 0xFF, 0, 0xFF], 'BASE64'),
    'an object as the name' => fn () => mb_strlen('a', new Name()),
];
foreach ([false, true] as $handlerCallsMbstring) {
    set_error_handler(function (int $level, string $message) use ($handlerCallsMbstring): bool {
        echo $message, $handlerCallsMbstring ? mb_strlen($message, 'UTF-8') : '', "\n";
        return true;
    });
    foreach ($uses as $what => $use) {
        show($what, fn (): array => [$use(), $use(), mb_strlen('ж', 'UTF-8'), $use(), mb_strlen('ж', '8bit'), $use()]);
    }
}
