#!/usr/bin/env bash
# Runs the .phpt files on one PHP. They run from a copy, as the runner litters their folder.
#
# Usage: test.sh PHP_CONFIG EXTENSION [OPTION_OF_RUN_TESTS | NAME.phpt]...
set -euo pipefail

php_config=${1:?usage: test.sh PHP_CONFIG EXTENSION [OPTION | NAME.phpt]...}
extension=$(realpath "$2")
shift 2
php=$("$php_config" --php-binary)

# Debian keeps the runner beside the extensions; PHP's own install, under lib/php.
for runner in {"$("$php_config" --extension-dir)","$("$php_config" --prefix)/lib/php"}/build/run-tests.php; do
    [[ -f $runner ]] && break
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$(dirname "$0")/../tests/." "$runner" "$scratch"
cd "$scratch"
[[ $* == *.phpt* ]] || set -- "$@" .

# Many tests compare with these extensions, where PHP has them as modules.
options=(-n -d "extension=$extension")
for module in json mbstring intl sodium; do
    [[ ! -f $("$php_config" --extension-dir)/$module.so ]] || options+=(-d "extension=$module")
done

# The runner skips what it cannot load, so make sure first that the extension loads.
"$php" -n -d "extension=$extension" --ri u8x
NO_INTERACTION=1 REPORT_EXIT_STATUS=1 TEST_PHP_EXECUTABLE=$php \
    "$php" -n run-tests.php -q "${options[@]}" --show-diff "$@"
