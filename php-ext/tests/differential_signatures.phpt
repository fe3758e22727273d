--TEST--
Each mirror has the parameters and the return type of its original
--SKIPIF--
<?php if (PHP_VERSION_ID < 80200 || !extension_loaded('mbstring')) die('skip the reference is the mbstring of PHP 8.2 or later'); ?>
--FILE--
<?php
require __DIR__ . '/check.inc';
require __DIR__ . '/mirrors.inc';

$withFlags = ['strtolower', 'strtoupper', 'convert_case', 'ucfirst', 'lcfirst'];
foreach (array_keys(mirror_arguments()) as $name) {
    [$ours, $theirs] = [new ReflectionFunction("u8x_$name"), new ReflectionFunction("mb_$name")];
    $parameters = array_map('strval', $ours->getParameters());
    if (in_array($name, $withFlags, true)) {
        same(str_ends_with(array_pop($parameters), '<optional> int $flags = 0 ]'), true, $name);
    }
    same($parameters, array_map('strval', $theirs->getParameters()), $name);
    same((string) $ours->getReturnType(), (string) $theirs->getReturnType(), $name);
}

$shared = array_filter(get_extension_funcs('u8x'), fn (string $name) => function_exists('mb' . substr($name, 3)));
same(count($shared), count(mirror_arguments()), 'every function named like one of mbstring is tested');

foreach (get_defined_constants(true)['mbstring'] as $name => $value) {
    if (str_starts_with($name, 'MB_CASE_')) {
        same(constant('U8X' . substr($name, 2)), $value, $name);
    }
}
?>
--EXPECT--
ok
