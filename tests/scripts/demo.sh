#!/usr/bin/env bash
# The two programs of `make demo` give the same, right answers.
# builds: lib php
source tests/support/shell.sh

compile "$WORK/demo" examples/demo.c "$DIST/libu8x.a"
expect_demo "$WORK/demo"
expect_demo php_u8x -n examples/demo.php
