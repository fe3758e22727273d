#!/usr/bin/env bash
# A clone of the last commit installs and works, and so does the crate as a git dependency.
# needs: git pkg-config php-cli php-dev
# builds:
source tests/support/shell.sh

[[ -e .git ]] || skip "this is not a git checkout"

git init --quiet --bare --initial-branch=main "$WORK/u8x.git"
git -C "$WORK/u8x.git" fetch --quiet --update-shallow "$ROOT" HEAD:main
git clone --quiet "file://$WORK/u8x.git" "$WORK/u8x"
bash tests/support/as-a-user.sh "$WORK/u8x" "$WORK/prefix"

# With panic = "abort", a panic handler leaking from the C build would clash with std's.
mkdir -p "$WORK/user/src"
cp tests/linking/dependent.rs "$WORK/user/src/main.rs"
cat >"$WORK/user/Cargo.toml" <<END
[package]
name = "user"
edition = "2024"

[dependencies]
u8x = { git = "file://$WORK/u8x.git" }

[profile.dev]
panic = "abort"
END
# Cargo keeps a copy of every git dependency; a home of its own spares the user's that litter.
mkdir "$WORK/cargo"
find "${CARGO_HOME:-$HOME/.cargo}/" -maxdepth 1 \( -name registry -o -name 'config*' \) -exec ln -s {} "$WORK/cargo" \;
expect_equal "$(cd "$WORK/user" && CARGO_HOME=$WORK/cargo "$CARGO" run --quiet)" "ЁЖ SS" "the output of a dependent crate"
