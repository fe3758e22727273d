# shellcheck shell=bash disable=SC2034
# What the test scripts share. They run from the root of the repository and source this first.
set -euo pipefail

ROOT=$PWD
DIST=$ROOT/dist
DATA=${U8X_TEST_DATA:-$ROOT/../shared/data}
WORK=$(mktemp -d)
# Where tools/setup puts ruff, mypy and mago.
CHECKERS=${XDG_CACHE_HOME:-$HOME/.cache}/u8x/checkers/bin
: "${CARGO:=cargo}" "${CC:=cc}" "${CXX:=c++}" "${PHP_CONFIG:=php-config}"
PHP_EXTENSION=$DIST/php-$("$PHP_CONFIG" --version 2>/dev/null | cut -d. -f1,2 || true)/u8x.so

exit_commands=()

# Runs the command $1 when the script ends, the latest first.
at_exit() { exit_commands=("$1" "${exit_commands[@]}"); }

clean_up() {
    local command
    for command in "${exit_commands[@]}"; do eval "$command" || true; done
    rm -rf "$WORK"
}
trap clean_up EXIT

fail() {
    echo "failed: $*" >&2
    exit 1
}

skip() {
    echo "$*" >&2
    exit 77
}

# A line that is shown even when the script passes: a figure, or what was left out.
note() { echo "note: $*"; }

# need_data FOLDER
need_data() {
    [[ -d $DATA/$1 ]] && return
    [[ ${U8X_REQUIRE_DATA-} != 1 ]] || fail "no test data in $DATA/$1; set U8X_TEST_DATA"
    skip "no test data in $DATA/$1; set U8X_TEST_DATA"
}

# expect_equal GOT WANT WHAT
expect_equal() {
    [[ $1 == "$2" ]] && return
    diff -u --label expected --label got <(echo "$2") <(echo "$1") >&2 || true
    fail "$3"
}

# compile OUTPUT ARGUMENT...
compile() {
    # CC may hold arguments, as in "ccache gcc".
    $CC -Wall -Wextra -Werror -I"$ROOT/include" "${@:2}" -o "$1"
}

php_u8x() { "$("$PHP_CONFIG" --php-binary)" -d extension="$PHP_EXTENSION" "$@"; }

# conda_env NAME PACKAGE...: prints the prefix. Assign it to a variable, so that a skip is passed on.
conda_env() { "$ROOT/tools/conda-env" "$@"; }

# The project's files, whether this is a git checkout or an unpacked release.
project_files() {
    if [[ -e $ROOT/.git ]] && command -v git >/dev/null; then
        git -C "$ROOT" ls-files --cached --others --exclude-standard
    else
        (cd "$ROOT" && find . \( -name target -o -name dist -o -name .git \) -prune -o -type f -print | cut -c3-)
    fi
}

# The global symbols that a library or an object defines, or with --imported, those that it needs.
symbols() {
    local imported=0
    [[ $1 != --imported ]] || { imported=1 && shift; }
    readelf -sW "$1" | sed 's/@.*//' |
        awk -v imported=$imported '$5 ~ /^(GLOBAL|WEAK|UNIQUE)$/ && ($(NF-1) == "UND") == imported { print $NF }' |
        LC_ALL=C sort -u
}

# The functions that include/u8x.h declares.
declared_functions() {
    $CC -E -P "$ROOT/include/u8x.h" | grep -oE '\bu8x_\w+ *\(' | tr -d ' (' | LC_ALL=C sort -u
}

project_version() { sed -n 's/^#define U8X_VERSION "\(.*\)"/\1/p' "$ROOT/include/u8x.h"; }

# The command prints what the demo should, after a first line that names versions.
expect_demo() { expect_equal "$("$@" | tail -n +2)" "$(cat "$ROOT/tests/support/demo.out")" "the output of $*"; }

# unpack_released PATH...: those files of release 1.0.0, from the history, in $WORK/released.
unpack_released() {
    local commit=00f01a597fa1cdb54d2011016343f2d96d8db39a
    git -C "$ROOT" cat-file -e $commit 2>/dev/null || skip "this checkout lacks the commit of 1.0.0"
    mkdir -p "$WORK/released"
    git -C "$ROOT" archive $commit "$@" | tar -x -C "$WORK/released"
}
