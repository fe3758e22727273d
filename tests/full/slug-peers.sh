#!/usr/bin/env bash
# Slugs of real titles in plain Latin letters are those of symfony/string or Laravel.
# needs: php-intl php-mbstring php-symfony-string php-symfony-translation-contracts php-illuminate-support php-voku-portable-ascii
# builds: php
source tests/support/shell.sh

need_data sentences
report=$(php_u8x tests/full/slug-peers.php "$DATA") || fail "$report"
while read -r row; do note "$row"; done <<<"$report"
