#!/usr/bin/env bash
# The example proxy builds as C89 and converts for concurrent clients on loopback.
# needs: python3
# builds: lib
source tests/support/shell.sh

compile "$WORK/utf8proxy" -std=c89 -pedantic examples/utf8proxy.c "$DIST/libu8x.a"
python3 -B tests/examples/utf8proxy.py "$WORK/utf8proxy"
