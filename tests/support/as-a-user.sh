#!/usr/bin/env bash
# Installs the source tree $1 under the prefix $2 with the manual's commands, runs the main job from
# C, from PHP and from the command, and uninstalls.
source tests/support/shell.sh

prefix=$2
cd "$1"
make
make install PREFIX="$prefix" LDCONFIG=true
(cd php-ext && phpize && ./configure && make && make install CARGO=false INSTALL_ROOT="$WORK/php")

# What is installed must work without the source tree.
cp examples/demo.{c,php} "$WORK"
mv "$1" "$1.moved"
cd "$WORK"

read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs u8x)
$CC demo.c "${flags[@]}" -o demo
expect_demo env LD_LIBRARY_PATH="$prefix/lib" ./demo
expect_demo php -n -d extension_dir="$WORK/php$(php-config --extension-dir)" -d extension=u8x demo.php
expect_equal "$(printf '\xCF\xF0\xE8\xE2\xE5\xF2' | "$prefix/bin/u8x" convert -f CP1251 -t UTF-8)" Привет "u8x convert"

make -C "$1.moved" uninstall PREFIX="$prefix" LDCONFIG=true
expect_equal "$(find "$prefix" ! -type d)" "" "the files left by make uninstall"
