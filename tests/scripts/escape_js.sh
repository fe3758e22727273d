#!/usr/bin/env bash
# Node gives the same values for scripts before and after u8x_escape_js.
# needs: nodejs
# builds: php
source tests/support/shell.sh

cat >"$WORK/escape.php" <<'PHP'
<?php echo json_encode(array_map('u8x_escape_js', json_decode(stream_get_contents(STDIN))));
PHP
node tests/scripts/escape_js.js write >"$WORK/original.json"
php_u8x "$WORK/escape.php" <"$WORK/original.json" >"$WORK/escaped.json"
node tests/scripts/escape_js.js compare <"$WORK/escaped.json"
