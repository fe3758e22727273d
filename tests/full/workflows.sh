#!/usr/bin/env bash
# actionlint on the GitHub workflows.
# needs: shellcheck
# builds:
source tests/support/shell.sh

prefix=$(conda_env actionlint actionlint)
"$prefix/bin/actionlint" .github/workflows/*.yml
