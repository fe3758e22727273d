#!/usr/bin/env bash
# Regenerates the arginfo headers from the stub; with --check, fails if they are stale.
#
# The generator is PHP 8.2's, whose output compiles on every supported version. It would download
# PHP-Parser, so it is given Debian's (the package php-parser).
set -euo pipefail

source_folder=$(cd "$(dirname "$0")/.." && pwd)
generator=${GEN_STUB:-/usr/lib/php/20220829/build/gen_stub.php}
parser=${PHP_PARSER:-/usr/share/php/PhpParser}

if [[ ! -f $generator || ! -d $parser ]]; then
    echo "This needs PHP 8.2's gen_stub.php and PHP-Parser 4: set GEN_STUB and PHP_PARSER." >&2
    exit 77
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$generator" "$source_folder/u8x.stub.php" "$scratch"
mkdir -p "$scratch/PHP-Parser-4.15.1/lib"
ln -s "$parser" "$scratch/PHP-Parser-4.15.1/lib/PhpParser"
php "$scratch/gen_stub.php" "$scratch/u8x.stub.php" >&2

for header in u8x_arginfo.h u8x_legacy_arginfo.h; do
    if [[ ${1:-} != --check ]]; then
        cp "$scratch/$header" "$source_folder"
    elif ! cmp "$scratch/$header" "$source_folder/$header"; then
        echo "$header is stale: run php-ext/tools/arginfo.sh" >&2
        exit 1
    fi
done
