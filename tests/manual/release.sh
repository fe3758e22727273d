#!/usr/bin/env bash
# Each file of `make release` runs the README's examples in a new Debian root: the archives and the
# packages without Rust, and the vendored source without a network. It needs root.
# needs: debootstrap lintian
# builds: release
source tests/support/shell.sh
source tests/support/debian-root.sh

name=u8x-$(project_version)
archive=$name-$(uname -m)-linux
packages=("$DIST"/*_"$(project_version)"-1_*.deb)
lintian --allow-root --fail-on error,warning "${packages[@]}"

# readme_block LANGUAGE FENCE: the first block with that fence from the sample in LANGUAGE on.
readme_block() { sed -n "/^\`\`\`$1\$/,\$p" README.md | sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/p" | sed '1d; /^```$/,$d'; }
readme_block c c >"$system/src/app.c"
readme_block php php >"$system/src/app.php"

# expect_readme LANGUAGE SHELL_COMMAND
expect_readme() { expect_equal "$(in_new_system bash -ec "$2")" "$(readme_block "$1" text)" "$2"; }
expect_command() {
    expect_equal "$(printf '\xB8\xE6' | in_new_system "$1" convert -f CP1251 -t UTF-8)" ёж "$1"
}

in_new_system apt-get -qq update
in_new_system apt-get -qq install --no-install-recommends pkg-config musl-tools php-cli php-dev >/dev/null
! in_new_system bash -c 'command -v cargo rustc' || fail "the new system has Rust"
for tarball in "$name" "$archive-gnu" "$archive-musl"; do tar -xzf "$DIST/$tarball.tar.gz" -C "$system/src"; done

export_flags="export PKG_CONFIG_PATH=$archive-gnu/lib/pkgconfig LD_LIBRARY_PATH=$archive-gnu/lib"
expect_readme c "$export_flags; cc app.c \$(pkg-config --cflags --libs u8x) && ./a.out"
expect_readme c "musl-gcc -static app.c -I$archive-musl/include $archive-musl/lib/libu8x.a && ./a.out"
expect_readme c "musl-gcc app.c -I$archive-musl/include -L$archive-musl/lib -lu8x && LD_LIBRARY_PATH=$archive-musl/lib ./a.out"
expect_command "$archive-gnu/bin/u8x"
expect_command "$archive-musl/bin/u8x"
newest=$(readelf -VW "$system/src/$archive-gnu/lib/libu8x.so" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
printf '%s\n' "$newest" GLIBC_2.17 | sort -CV || fail "the shared library needs $newest"

in_new_system bash -ec "cd $name/php-ext; phpize; ./configure --with-u8x=/src/$archive-gnu; make"
expect_readme php "php -d extension=/src/$name/php-ext/modules/u8x.so app.php"

cp "${packages[@]}" "$system/src"
in_new_system bash -ec 'apt-get -qq install ./*.deb'
expect_readme c "cc app.c \$(pkg-config --cflags --libs u8x) && ./a.out"
expect_readme php "php app.php"
expect_command u8x
in_new_system apt-get -qq purge libu8x1 libu8x-dev php-u8x u8x
expect_equal "$(find "$system"/{usr,etc} -name '*u8x*')" "" "the files left by the packages"

add_rust
rm -r "${system:?}/src/$name"
tar -xzf "$DIST/$name-vendored.tar.gz" -C "$system/src"
OFFLINE=1 in_new_system make -C "$name" all php
expect_readme c "cc app.c -I$name/include $name/dist/libu8x.a && ./a.out"
expect_readme php "php -d extension=\$(echo /src/$name/dist/php-*/u8x.so) app.php"
expect_command "$name/dist/u8x"
