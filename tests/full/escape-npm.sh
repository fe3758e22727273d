#!/usr/bin/env bash
# Thousands of scripts from npm have the same syntax tree, by Acorn, before and after escape-js.
# needs: nodejs npm
# builds: cli
source tests/support/shell.sh

# Old and new syntax, minified bundles, many regular expressions, and many languages' text.
packages=(acorn@8.15.0 core-js@3.38.1 d3@5.16.0 date-fns@2.30.0 highlight.js@11.10.0 jquery@3.7.1
    katex@0.16.11 lodash@4.17.21 moment@2.30.1 prismjs@1.29.0 validator@13.12.0 vue@3.5.12)
npm install --prefix "$WORK" --ignore-scripts --no-audit --no-fund --silent "${packages[@]}" ||
    skip "npm could not install the scripts"
node tests/support/escape-trees.js "$WORK/node_modules" "$WORK" "$DIST/u8x"
