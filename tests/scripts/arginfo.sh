#!/usr/bin/env bash
# The extension's committed arginfo headers are those that its stub file gives.
# needs: php-cli php-dev php-parser
# builds:
exec php-ext/tools/arginfo.sh --check
