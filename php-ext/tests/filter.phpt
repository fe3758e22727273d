--TEST--
Stream filters give the one-shot result however the input is cut
--FILE--
<?php
require __DIR__ . '/check.inc';

function written_through(string $filter, string $text, int $largestPiece): string
{
    ob_start();
    $stream = fopen("php://filter/write=$filter/resource=php://output", 'w');
    for ($at = 0; $at < strlen($text); $at += $size) {
        $size = mt_rand(1, $largestPiece);
        fwrite($stream, substr($text, $at, $size));
        if (mt_rand(0, 3) === 0) {
            fflush($stream);
        }
    }
    fclose($stream);
    return ob_get_clean();
}

function read_through(string $filter, string $text): string
{
    $path = tempnam(sys_get_temp_dir(), 'u8x');
    file_put_contents($path, $text);
    $result = file_get_contents("php://filter/read=$filter/resource=$path");
    unlink($path);
    return $result;
}

$filters = [
    'u8x.scrub' => 'u8x_scrub',
    'u8x.lower.replace.lang_tr' => fn (string $s) => u8x_strtolower($s, null, U8X_LANG_TR),
    'u8x.upper.replace' => 'u8x_strtoupper',
    'u8x.title.replace' => fn (string $s) => u8x_convert_case($s, U8X_CASE_TITLE),
    'u8x.fold.keep' => fn (string $s) => u8x_convert_case($s, U8X_CASE_FOLD, null, U8X_KEEP),
    'u8x.nfc.drop' => fn (string $s) => u8x_normalize($s, U8X_NFC, U8X_DROP),
    'u8x.nfd.drop' => fn (string $s) => u8x_normalize($s, U8X_NFD, U8X_DROP),
    'u8x.nfkc.drop.keep_super_sub' => fn (string $s) => u8x_normalize($s, U8X_NFKC, U8X_DROP | U8X_KEEP_SUPER_SUB),
    'u8x.nfkd.drop' => fn (string $s) => u8x_normalize($s, U8X_NFKD, U8X_DROP),
    'u8x.nfkc_casefold.drop' => fn (string $s) => u8x_normalize($s, U8X_NFKC_CASEFOLD, U8X_DROP),
    'u8x.sanitize.name' => fn (string $s) => u8x_sanitize($s, U8X_NAME),
    'u8x.to_utf8.KOI8-R' => fn (string $s) => u8x_to_utf8($s, 'KOI8-R'),
    'u8x.from_utf8.cp1251.replace' => fn (string $s) => u8x_from_utf8($s, 'CP1251', U8X_REPLACE),
    'u8x.from_utf8.UTF-16.replace' => fn (string $s) => u8x_from_utf8($s, 'UTF-16', U8X_REPLACE),
    'u8x.scrub|u8x.validate|u8x.nfd|u8x.upper' => fn (string $s) => u8x_strtoupper(u8x_normalize($s, U8X_NFD, U8X_REPLACE)),
];
mt_srand(3);
$alphabet = ['I', 'и', 'Σ', 'й', "\u{306}", "\u{323}", ' ', "\n", '²', 'ﬁ', '😀', "\xFF", "\xE2\x82"];
foreach ($filters as $filter => $oneShot) {
    foreach ([1 => 1, 200 => 5, 30000 => 70000] as $count => $largestPiece) {
        $text = implode(random_pieces($alphabet, $count));
        same(written_through($filter, $text, $largestPiece), $oneShot($text), "writing $filter");
        same(read_through($filter, $text), $oneShot($text), "reading $filter");
    }
}
?>
--EXPECT--
ok
