--TEST--
Each mirror answers 12,000 seeded argument lists as mbstring does, where its version agrees with 8.5
--SKIPIF--
<?php if (PHP_VERSION_ID < 80200 || !extension_loaded('mbstring')) die('skip the reference is the mbstring of PHP 8.2 or later'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';
require __DIR__ . '/mirrors.inc';

mt_srand((int) getenv('U8X_SEED'));
foreach (mirror_arguments() as $name => $arguments) {
    $required = (new ReflectionFunction("mb_$name"))->getNumberOfRequiredParameters();
    $answers = [];
    for ($call = 0; $call < 12000; $call++) {
        $given = $arguments();
        $given[] = random_encoding($given);
        $given = array_slice($given, 0, max($required, 1, mt_rand(0, 2 * count($given))));
        if (!versions_agree($name, $given)) {
            continue;
        }
        $want = $name === 'strrpos' && counts_bytes_backwards($given)
            ? outcome('strrpos', array_slice($given, 0, 3))
            : outcome("mb_$name", $given);
        $got = outcome("u8x_$name", $given);
        same($got, $want, $got === $want ? '' : $name . json_encode($given, JSON_UNESCAPED_UNICODE));
        $answers[crc32(serialize($want))] = true;
    }
    same(count($answers) > 1, true, "the arguments of $name are varied");
}
?>
--EXPECT--
ok
