#!/usr/bin/env bash
# The extension's .phpt files, on the PHP that PHP_CONFIG names.
# needs: php-fpm php-mbstring php-intl
# builds: lib php
source tests/support/shell.sh

php-ext/tools/test.sh "$PHP_CONFIG" "$PHP_EXTENSION" | tee "$WORK/phpt.log"
tr '\r' '\n' <"$WORK/phpt.log" | sed -nE 's/^(SKIP .*|Tests passed +: +[0-9]+).*/note: \1/p' | tr -s ' '
