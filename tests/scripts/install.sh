#!/usr/bin/env bash
# `make install` gives what pkg-config and CMake users need, from C and C++, and `make uninstall`
# takes exactly that away.
# needs: pkg-config cmake g++
# builds: lib cli
source tests/support/shell.sh

files_under() { (cd "$1" && find . ! -type d | LC_ALL=C sort); }
uses_shared_library() { [[ $(readelf -d "$1") == *libu8x.so.1* ]]; }

prefix="$WORK/a prefix"
mkdir -p "$prefix/lib"
touch "$prefix/lib/libother.a"
(umask 077 && make install PREFIX="$prefix" LDCONFIG=true)
expect_equal "$(find "$prefix" -mindepth 1 ! -perm -o=r ! -name libother.a ! -name lib)" "" "files that others cannot read"
expect_equal "$(printf 'ёж' | "$prefix/bin/u8x" convert -f UTF-8 -t CP1251)" $'\xB8\xE6' "the installed command"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
expect_equal "$(pkg-config --modversion u8x)" "$(project_version)" "the version in u8x.pc"
# eval, as in a Makefile, undoes pkg-config's escapes.
eval "$CC examples/demo.c $(pkg-config --cflags --libs u8x) -o \"\$WORK/shared\""
eval "$CC examples/demo.c -static $(pkg-config --static --cflags --libs u8x) -o \"\$WORK/static\""
uses_shared_library "$WORK/shared" || fail "pkg-config did not give the shared library"
expect_demo env LD_LIBRARY_PATH="$prefix/lib" "$WORK/shared"
expect_demo "$WORK/static"

make uninstall PREFIX="$prefix" LDCONFIG=true
expect_equal "$(files_under "$prefix")" ./lib/libother.a "the files left by make uninstall"
expect_equal "$(find "$prefix" -name u8x)" "" "the directories left by make uninstall"

# As a packager installs: staged, with a library directory of the distribution's choice.
stage=$WORK/stage
make install DESTDIR="$stage" PREFIX=/usr LIBDIR=/usr/lib64
expect_equal "$(files_under "$stage")" "./usr/bin/u8x
./usr/include/u8x.h
./usr/lib64/cmake/u8x/u8x-config-version.cmake
./usr/lib64/cmake/u8x/u8x-config.cmake
./usr/lib64/libu8x.a
./usr/lib64/libu8x.so
./usr/lib64/libu8x.so.1
./usr/lib64/pkgconfig/u8x.pc
./usr/share/bash-completion/completions/u8x
./usr/share/doc/u8x/LICENSE-ANYASCII
./usr/share/doc/u8x/LICENSE-APACHE
./usr/share/doc/u8x/LICENSE-MIT
./usr/share/doc/u8x/LICENSE-UNICODE
./usr/share/doc/u8x/LICENSE-WHATWG
./usr/share/fish/vendor_completions.d/u8x.fish
./usr/share/man/man1/u8x.1
./usr/share/zsh/site-functions/_u8x" "the installed files"
expect_equal "$(grep -rlF "$stage" "$stage")" "" "files that name the staging directory"

configure() { cmake -S tests/linking -B "$WORK/cmake" -Du8x_DIR="$stage/usr/lib64/cmake/u8x" -DWANTED_VERSION="$1"; }
configure 1.0
cmake --build "$WORK/cmake"
for program in upper-shared upper-static; do
    expect_equal "$("$WORK/cmake/$program" "ёж ß")" "ЁЖ SS" "$program, built by CMake"
done
uses_shared_library "$WORK/cmake/upper-shared" || fail "u8x::u8x is not the shared library"
! uses_shared_library "$WORK/cmake/upper-static" || fail "u8x::static is not the static library"
! configure 99 || fail "CMake took this version for 99"
version=$(project_version)
for range in "1.0...<2" "0.1...$version" "$version...99"; do
    configure "$range" || fail "CMake did not find this version in $range"
done
for range in "0.1...0.9" "0.1...<$version" "98...99"; do
    ! configure "$range" || fail "CMake found this version in $range"
done

# On macOS the shared library has another name, and there is no ldconfig.
mkdir "$WORK/darwin"
cp "$DIST"/{libu8x.a,u8x} "$WORK/darwin"
touch "$WORK/darwin/libu8x.1.dylib"
make install SYSTEM=arm64-apple-darwin23 DIST="$WORK/darwin" PREFIX="$WORK/mac" LDCONFIG="touch $WORK/ldconfig"
expect_equal "$(readlink "$WORK/mac/lib/libu8x.dylib")" libu8x.1.dylib "the link to the library on macOS"
grep 'LOCATION.*libu8x.1.dylib' "$WORK/mac/lib/cmake/u8x/u8x-config.cmake" || fail "CMake's library on macOS"
expect_equal "$(grep -rlI gc-sections "$WORK/mac/lib")" "" "files with an option that macOS's linker lacks"
[[ ! -e $WORK/ldconfig ]] || fail "ldconfig was run on macOS"
