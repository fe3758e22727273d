-- Turns u8x.h into a Lua module that holds its declarations for ffi.cdef.
--
--     luajit declarations.lua /usr/local/include/u8x.h > u8x_declarations.lua
--
-- LuaJIT reads C declarations but has no preprocessor. So prototypes are kept, integer macros
-- become constants, and the rest is left out: the size macros, and U8X_TO_END and U8X_NO_LIMIT,
-- which are too large for the FFI's 32-bit constants.

if #arg ~= 1 then
  io.stderr:write("usage: luajit declarations.lua U8X_H > u8x_declarations.lua\n")
  os.exit(2)
end

local header = assert(io.open(arg[1])):read("*a")
header = header:gsub("/%*.-%*/", ""):gsub("\\\n", " "):gsub("#ifdef __cplusplus.-#endif", "")

local constants, declarations, known = {}, {}, {}

-- Whether the expression holds only numbers and constants that came before it.
local function is_integer(expression)
  for word in expression:gmatch("[%w_]+") do
    if not (known[word] or word:find("^%d")) then
      return false
    end
  end
  return not expression:find('"')
end

for line in header:gmatch("[^\n]+") do
  local name, value = line:match("^#define (U8X_[%w_]+) +(%S.*)")
  if name and is_integer(value) then
    known[name] = true
    local c_type = value:find("-", 1, true) and "int32_t" or "uint32_t"
    table.insert(constants, ("static const %s %s = %s;"):format(c_type, name, value))
  elseif line:find("^%s*[^#%s]") then
    table.insert(declarations, line)
  end
end

print("-- Generated from u8x.h by declarations.lua.")
print("return [[")
print(table.concat(constants, "\n"))
print(table.concat(declarations, "\n"))
print("]]")
