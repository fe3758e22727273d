#!/usr/bin/env bash
# u8x.accelerate against the host on every code point and ten times the seeded calls.
# conda-forge's older PHPs have neither mbstring nor intl; see tests/manual/debian-phps.sh.
# needs: php-cli php-dev php-mbstring php-intl
# builds: lib
source tests/support/shell.sh

for version in system 8.5; do
    php_config=$PHP_CONFIG
    [[ $version == system ]] || php_config=$(php-ext/tools/install-php.sh "$version")
    extension=$(php-ext/tools/build.sh "$php_config")
    U8X_THOROUGH=1 php-ext/tools/test.sh "$php_config" "$extension" --set-timeout 1800 \
        accelerate_calls.phpt accelerate_code_points.phpt | tee "$WORK/phpt.log"
    grep -qE '^Tests passed +: +2 ' "$WORK/phpt.log" || fail "PHP $version skipped a comparison"
    note "$version agrees, with $("$("$php_config" --php-binary)" -m | grep -xE 'mbstring|intl' | xargs)"
done
