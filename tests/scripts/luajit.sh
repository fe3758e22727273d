#!/usr/bin/env bash
# The LuaJIT replication filter recodes chosen fields, with declarations made from the header.
# needs: luajit
# builds: lib
source tests/support/shell.sh

luajit examples/luajit/declarations.lua include/u8x.h >"$WORK/u8x_declarations.lua"
export LUA_PATH="$WORK/?.lua"

# Every export is declared, and every constant has the value that the C compiler gives it.
readelf --dyn-syms -W "$DIST/libu8x.so" | grep -oE '\bu8x_\w+' >"$WORK/functions"
sed -nE 's/^static const \w+ (\w+) .*/\1/p' "$WORK/u8x_declarations.lua" >"$WORK/constants"
grep -qx u8x_length "$WORK/functions" || fail "found no exports"
grep -qx U8X_ERR_ARGUMENT "$WORK/constants" || fail "found no constants"
{
    printf '#include <stdio.h>\n#include <u8x.h>\nint main(void) {\n'
    sed 's/.*/printf("& %ld\\n", (long)&);/' "$WORK/constants"
    printf 'return 0; }\n'
} >"$WORK/constants.c"
compile "$WORK/print-constants" "$WORK/constants.c"
luajit - "$DIST/libu8x.so" "$WORK" >"$WORK/from-lua" <<'LUA'
local ffi = require("ffi")
ffi.cdef(require("u8x_declarations"))
local u8x = ffi.load(arg[1])
for name in io.lines(arg[2] .. "/functions") do assert(u8x[name]) end
for name in io.lines(arg[2] .. "/constants") do print(name .. " " .. u8x[name]) end
LUA
"$WORK/print-constants" | diff - "$WORK/from-lua"

recode() { luajit examples/luajit/recode.lua "$DIST/libu8x.so" "$@"; }
legacy() { printf %s "$1" | iconv -f UTF-8 -t CP1251; }

# Writes a transaction whose chosen fields go through the given command.
changes() {
    printf 'BEGIN\n'
    printf 'INSERT\tusers\tid=7\tname=%s\tavatar=\377\330\000\340\n' "$("$@" 'Алёна=«100%1»\t')"
    printf 'UPDATE\tposts\ttitle=\tname=%s\n' "$(legacy 'не выбрано')"
    printf 'UPDATE\tposts\ttitle=%s\n' "$("$@" "$(printf '№%.0s' {1..5000})")"
    printf 'COMMIT'
}
changes legacy | recode cp1251 users.name posts.title | cmp - <(changes printf %s)

# ISO 8859-3 has no byte A5. The lines before the fault are written, and no part of its own.
status=0
printf 'BEGIN\nINSERT\tt\tc=ab\245\nCOMMIT\n' | recode iso-8859-3 t.c >"$WORK/out" 2>"$WORK/err" ||
    status=$?
expect_equal "$status" 1 "status after an undefined byte"
expect_equal "$(<"$WORK/out")" BEGIN "output before an undefined byte"
grep -q '^recode: line 2, t.c, byte 2: .' "$WORK/err" || fail "unclear message: $(<"$WORK/err")"

expect_equal "$(recode klingon t.c 2>&1 </dev/null)" "recode: unknown charset 'klingon'" "bad charset"
expect_equal "$(recode cp1251 name 2>&1 </dev/null)" "recode: 'name' is not TABLE.COLUMN" "bad field"
[[ $(recode cp1251 t.c 2>&1 <"$WORK") == "recode: cannot read"* ]] || fail "a read error passed for the end"
