#!/usr/bin/env bash
# Builds and tests the extension on every supported PHP, installing those that are missing.
# "system" is the PHP that PHP_CONFIG names, and "valgrind" is the same one under valgrind.
#
# Usage: test-versions.sh [7.4 | 8.0 | 8.1 | system | 8.5 | zts-debug | valgrind]...
set -euo pipefail
tools=$(cd "$(dirname "$0")" && pwd)

(($# > 0)) || set -- 7.4 8.0 8.1 system 8.5 zts-debug valgrind
log=$(mktemp)
trap 'rm -f "$log"' EXIT

test_on() {
    local php_config extension folder=() options=()
    case $1 in
    system | valgrind) php_config=${PHP_CONFIG:-php-config} ;;
    *) php_config=$("$tools/install-php.sh" "$1") || return ;;
    esac
    [[ $1 != zts-debug ]] || folder=("$tools/../../dist/php-zts-debug")
    # The runner's -m also sets USE_ZEND_ALLOC=0, so valgrind sees each of PHP's blocks.
    # PCRE's compiled patterns read past the ends of strings on purpose.
    [[ $1 != valgrind ]] || options=(-m -d pcre.jit=0 --set-timeout 600 "-j$(nproc)")
    extension=$("$tools/build.sh" "$php_config" "${folder[@]}") || return
    VALGRIND_OPTS=--leak-check=full "$tools/test.sh" "$php_config" "$extension" "${options[@]}" >"$log" 2>&1
}

count() { sed -nE "s/^Tests $1 +: +([0-9]+).*/\1/p" "$log"; }

failed=()
for version in "$@"; do
    status=0
    : >"$log"
    test_on "$version" || status=$?
    case $status in
    0) echo "note: $version: $(count passed) files passed, $(count skipped) are not for this build" ;;
    77) echo "note: $version: left out, as it cannot be installed here" ;;
    *) cat "$log" && failed+=("$version") ;;
    esac
done
if ((${#failed[@]} > 0)); then
    echo "failed on: ${failed[*]}" >&2
    exit 1
fi
