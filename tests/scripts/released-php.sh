#!/usr/bin/env bash
# Scripts written for 1.0.0 keep working: its .phpt files pass with today's extension.
# needs: git php-mbstring php-intl
# builds: lib php
source tests/support/shell.sh

unpack_released php-ext/tests php-ext/tools/test.sh
(
    cd "$WORK/released/php-ext/tests"
    # These list all that there is, so lines may come between theirs.
    sed -i '/^--EXPECT/,$ { s/^--EXPECT--/--EXPECTF--/; /^--/!s/^./%A&/ }' interface_baseline.phpt phpinfo.phpt
    # 'ASCII' and '8bit' are no longer refused.
    sed -i "s/ 'ASCII',//; /^refuses(.*'8bit'))/d" encoding_argument.phpt mirrors_search.phpt
)
"$WORK/released/php-ext/tools/test.sh" "$PHP_CONFIG" "$PHP_EXTENSION" | tee "$WORK/phpt.log"
tr '\r' '\n' <"$WORK/phpt.log" | sed -nE 's/^(Tests passed +: +[0-9]+).*/note: \1/p' | tr -s ' '
