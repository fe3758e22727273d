#!/usr/bin/env bash
# The test suites of real libraries, from Debian's sources, go exactly alike with u8x.accelerate off and on.
# needs: php-mbstring php-intl php-xml phpunit php-mockery php-symfony-string php-symfony-finder
# needs: php-symfony-yaml php-symfony-translation-contracts php-symfony-phpunit-bridge php-psr-container
# needs: php-illuminate-support php-voku-portable-ascii php-ramsey-uuid php-league-commonmark libphp-phpmailer
# builds: lib php
source tests/support/shell.sh

# outcomes SETTING TEST...: a line for each test of the current folder, and one for each failure.
outcomes() {
    local test
    for test in "${@:2}"; do
        rm -f "$WORK/junit.xml"
        php_u8x -d u8x.accelerate="$1" -d memory_limit=1G "$(command -v phpunit)" --no-configuration \
            --do-not-cache-result --bootstrap "$ROOT/tests/full/library-bootstrap.php" \
            --log-junit "$WORK/junit.xml" "$test" >"$WORK/phpunit.log" 2>&1 || true
        [[ -s $WORK/junit.xml ]] || { tail -n 20 "$WORK/phpunit.log" >&2 && fail "$test did not run"; }
        grep -aE '^ *<(testcase|failure|error|warning|skipped)' "$WORK/junit.xml" | sed 's/ time="[^"]*"//'
    done
}

# compare PACKAGE TEST...
compare() {
    local passed others
    tools/debian-source "$1" "$WORK/$1"
    (cd "$WORK/$1" && outcomes 0 "${@:2}") >"$WORK/off"
    (cd "$WORK/$1" && outcomes 1 "${@:2}") >"$WORK/on"
    diff -a "$WORK/off" "$WORK/on" || fail "$1 goes otherwise with u8x.accelerate"
    passed=$(grep -ac '<testcase.*/>$' "$WORK/on") others=$(grep -ac '<testcase.*[^/]>$' "$WORK/on" || true)
    ((passed > 4 * others)) || fail "$1: only $passed tests pass, and $others do not"
    note "$1: $passed tests pass both ways; $others fail or are skipped both ways"
}

php_u8x -d u8x.accelerate=1 --ri u8x | grep 'Accelerated functions => [1-9]' || fail "nothing is taken over"
compare symfony src/Symfony/Component/String/Tests
compare php-twig tests
compare php-league-commonmark tests/unit tests/functional/Extension
compare php-laravel-framework tests/Support/Support{Str,Stringable}Test.php

mails=$(php_u8x -d u8x.accelerate=0 tests/full/mails.php)
expect_equal "$(php_u8x -d u8x.accelerate=1 tests/full/mails.php)" "$mails" "PHPMailer's messages"
note "PHPMailer: $(grep -ac '^Subject:' <<<"$mails") messages are the same; its own suite is SKIPPED, as Debian's source lacks it"
