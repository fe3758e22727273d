#!/usr/bin/env bash
# Formatting and static checks of the Rust, shell, Python, PHP and example C sources.
# needs: rustfmt clippy shellcheck php-cli python3-venv ruff mypy
# builds:
source tests/support/shell.sh

failures=()
lint() { "${@:2}" || failures+=("$1"); }
files_matching() { project_files | grep -E "$1" || true; }

for manifest in $(files_matching '^((bench|fuzz)/)?Cargo.toml$'); do
    lint "rustfmt of $manifest" "$CARGO" fmt --all --check --manifest-path "$manifest"
done
lint clippy "$CARGO" clippy --locked --workspace --all-targets --features header -- -D warnings
lint "clippy of the C build" "$CARGO" clippy --locked --release --lib --features c-runtime -- -D warnings
if [[ $(uname -m) == x86_64 ]]; then
    lint "clippy of the AVX-512 model" "$CARGO" clippy --locked --lib --features avx512-model -- -D warnings
fi

mapfile -t scripts < <(
    files_matching '\.sh$'
    files_matching '(^|/)[^./]+$' | xargs awk 'FNR == 1 && /^#!.*[\/ ](ba)?sh$/ { print FILENAME }'
)
lint shellcheck shellcheck --external-sources "${scripts[@]}"

for file in $(files_matching '\.py$'); do
    lint "ruff $file" "$CHECKERS/ruff" check --no-cache --line-length 100 "$file"
    lint "ruff format $file" "$CHECKERS/ruff" format --no-cache --line-length 100 --diff "$file"
    lint "mypy $file" "$CHECKERS/mypy" --strict --cache-dir target/mypy "$file"
done

for file in $(files_matching '\.(php|inc)$'); do
    lint "php -l $file" php -n -l "$file"
done

for file in $(files_matching '^examples/.*\.c$'); do
    lint "$file" compile "$WORK/example.o" -O2 -c "$file"
done

((${#failures[@]} == 0)) || fail "$(printf '[%s] ' "${failures[@]}")"
