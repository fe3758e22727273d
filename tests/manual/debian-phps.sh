#!/usr/bin/env bash
# The extension's tests, with u8x.accelerate on every code point, on the PHP of Debian 11 (7.4) and
# of Debian 13 (8.4). Unlike conda-forge's old builds, these have mbstring and intl. It needs root.
# needs: debootstrap
# builds: lib
source tests/support/shell.sh

for DEBIAN_RELEASE in ${DEBIAN_RELEASE:-bullseye trixie}; do
    source tests/support/debian-root.sh
    in_new_system apt-get -qq update
    in_new_system apt-get -qq install --no-install-recommends php-{cli,dev,fpm,mbstring,intl} >/dev/null
    project_files | grep -E '^(php-ext|include)/' | tar -cT - | tar -xC "$system/src"
    install -D -t "$system/src/dist" "$DIST/libu8x.a"

    extension=$(in_new_system php-ext/tools/build.sh php-config)
    in_new_system env U8X_THOROUGH=1 php-ext/tools/test.sh php-config "$extension" --set-timeout 1800 |
        tee "$WORK/phpt.log"
    expect_equal "$(grep -cE 'PASS.*accelerate_(calls|code_points)\.phpt' "$WORK/phpt.log")" 2 "the comparisons that ran"
    note "PHP $(in_new_system php-config --version): $(awk '/^Tests passed/ { print $4 }' "$WORK/phpt.log") files passed"
    rm -rf "$system"
done
