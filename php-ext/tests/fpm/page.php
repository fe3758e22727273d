<?php
// One request's work. It leaves strings in the position cache and a filter open, then ends in the
// way that the client asks for, so each kind of shutdown has to release them.

declare(strict_types=1);

$startingHeap = memory_get_usage();
$number = (int) $_GET['number'];

// A literal is in opcache's write-protected memory, and long enough to be cached.
$literal = 'Съешь же ещё этих мягких французских булок, да выпей чаю. Широкая электрификация южных губерний даст мощный толчок подъёму сельского хозяйства. В чащах юга жил бы цитрус?';
// The same size at the same address in every request, with a length that changes.
$made = str_repeat($number % 2 ? 'жж' : '😀', 200);
foreach ([$literal, $made] as $text) {
    for ($copy = '', $i = 0; $i < u8x_strlen($text); $i++) {
        $copy .= u8x_substr($text, $i, 1);
    }
    $results[] = $copy === $text;
}

$legacy = u8x_from_utf8($literal, 'CP1251');
$results[] = u8x_to_utf8($legacy, u8x_detect($legacy, ['CP1251', 'KOI8-R'], $confidence)) === $literal;
$results[] = u8x_repair(u8x_to_utf8($literal, 'CP1251'), 0, $steps) === $literal;
$results[] = u8x_sanitize(u8x_normalize($literal, U8X_NFD)) === $literal;
$results[] = u8x_equals(u8x_strtoupper($literal), $literal, U8X_IGNORE_CASE);
$results[] = u8x_from_code_points(u8x_code_points($literal)) === implode(u8x_grapheme_str_split($literal));

$stream = fopen('php://filter/write=u8x.nfc/resource=php://memory', 'w');
fwrite($stream, $literal);

preg_match('/^RssAnon:\s*(\d+)/m', file_get_contents('/proc/self/status'), $resident);
echo json_encode([
    'right' => !in_array(false, $results, true),
    'opcache' => opcache_is_script_cached(__FILE__),
    'process' => getmypid(),
    'heap' => $startingHeap,
    'resident' => (int) $resident[1],
]);

switch ($_GET['ending']) {
    case 'exit':
        exit;
    case 'exception':
        u8x_normalize("$made\xFF");
        break;
    case 'fatal':
        u8x_str_pad($made, 1 << 30);
        break;
}
