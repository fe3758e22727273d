--TEST--
Converted serialized data unserializes to the converted value, on seeded random structures
--FILE--
<?php
// Each structure is built twice from one seed: with this alphabet in CP1251, and in UTF-8.
const ALPHABET = [
    ["\xE0", 'а'], ["\xFF", 'я'], ["\xC6", 'Ж'], ["\xB8", 'ё'], ["\xB9", '№'], ["\x97", '—'], ["\xAB", '«'],
    ['a', 'a'], ['";', '";'], ['}', '}'], ['s:0:"', 's:0:"'], [' ', ' '], ["\r\n", "\r\n"], ['\\', '\\'],
];
const CLASS_NAMES = ["\xCA\xEE\xF2", 'Кот'];
const PROPERTY_NAMES = ["\xE8\xEC\xFF", 'имя'];
const LEGACY = 0;
const UTF8 = 1;

foreach (CLASS_NAMES as $side => $class) {
    $name = PROPERTY_NAMES[$side];
    eval("class $class {
        public \${$name}1; protected \${$name}2; private \${$name}3;
        function __construct(array \$values) { [\$this->{$name}1, \$this->{$name}2, \$this->{$name}3] = \$values; }
    }");
}

function text(int $side): string
{
    $text = '';
    for ($left = mt_rand(0, 3) ? mt_rand(0, 12) : mt_rand(30, 120); $left > 0; $left--) {
        $text .= ALPHABET[mt_rand(0, count(ALPHABET) - 1)][$side];
    }
    return $text;
}

/** @return mixed */
function structure(int $side, int $depth)
{
    switch (mt_rand(0, $depth > 0 ? 11 : 4)) {
        case 0:
            return [null, true, false, PHP_INT_MIN, 42, -0.0, 1.5e300, 1e-7, INF, -INF, NAN][mt_rand(0, 10)];
        case 1:
            return "\x89PNG\r\n\x1A\n\0" . pack('N', mt_rand());
        case 5:
        case 6:
            $array = [];
            for ($left = mt_rand(0, 5); $left > 0; $left--) {
                $key = mt_rand(0, 1) ? text($side) : mt_rand(-5, 5);
                $array[$key] = structure($side, $depth - 1);
            }
            return $array;
        case 7:
            return serialize(structure($side, $depth - 1));
        case 8:
        case 9:
            $class = CLASS_NAMES[$side];
            $object = new $class([structure($side, $depth - 1), text($side), structure($side, $depth - 1)]);
            return mt_rand(0, 2) ? [$object, $object] : (array) $object;
        case 10:
            $shared = structure($side, $depth - 1);
            return [&$shared, &$shared];
        case 11:
            return new ArrayObject([text($side) => (object) ['p' . text($side) => structure($side, $depth - 1)]]);
        default:
            return text($side);
    }
}

$changed = 0;
for ($seed = 0; $seed < 3000; $seed++) {
    mt_srand($seed);
    $legacy = serialize(structure(LEGACY, 5));
    mt_srand($seed);
    $wanted = serialize(structure(UTF8, 5));

    $converted = u8x_convert_serialized($legacy, 'cp1251');
    if (serialize(unserialize($converted)) !== $wanted || $converted !== $wanted) {
        echo "seed $seed: got $converted, wanted $wanted\n";
    }
    if (u8x_convert_serialized($converted, 'cp1251', U8X_UNLESS_UTF8) !== $wanted) {
        echo "seed $seed: a second conversion changed the data\n";
    }
    $changed += $converted === $legacy ? 0 : 1;
}
var_dump($changed > 1500);
?>
--EXPECT--
bool(true)
