#!/usr/bin/env bash
# PHP's constants have the values of the C header's, and the manual names every function and constant.
# builds: lib php
source tests/support/shell.sh

php_u8x -n >"$WORK/constants.c" <<'END'
#include "u8x.h"
<?php
foreach ((new ReflectionExtension('u8x'))->getConstants() as $name => $value) {
    echo "_Static_assert($name == $value, \"$name differs in php-ext/u8x.stub.php\");\n";
}
END
compile "$WORK/constants.o" -c "$WORK/constants.c"

names=$(php_u8x -n -r 'echo implode(" ", [...get_extension_funcs("u8x"), ...array_keys(get_defined_constants(true)["u8x"])]);')
for name in $names; do
    grep -qw "$name" docs/php-api.md docs/mbstring.md || fail "$name is not in docs/php-api.md or docs/mbstring.md"
done
