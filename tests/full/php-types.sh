#!/usr/bin/env bash
# The PHP examples and benchmarks are type-checked against the extension's stub.
# needs: mago
# builds:
source tests/support/shell.sh

MAGO_LOG=warn "$CHECKERS/mago" --workspace . --config tools/mago.toml analyze --reporting-format emacs --minimum-report-level error
