#!/usr/bin/env bash
# Scripts written for 1.0.0 keep working: its .phpt files pass with today's extension.
# needs: git php-mbstring php-intl
# builds: lib php
source tests/support/shell.sh

unpack_released php-ext/tests php-ext/tools/test.sh
"$WORK/released/php-ext/tools/test.sh" "$PHP_CONFIG" "$PHP_EXTENSION" | tee "$WORK/phpt.log"
tr '\r' '\n' <"$WORK/phpt.log" | sed -nE 's/^(Tests passed +: +[0-9]+).*/note: \1/p' | tr -s ' '
