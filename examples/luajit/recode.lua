-- A replication filter: recodes chosen fields of a stream of row changes to UTF-8.
--
--     luajit recode.lua LIBRARY CHARSET TABLE.COLUMN... < changes > recoded
--
-- A change is one line of tab-separated fields, with tabs and line feeds in values escaped:
--
--     INSERT <tab> users <tab> id=7 <tab> name=... <tab> avatar=...
--
-- Other fields, binary ones included, pass byte for byte. A value that cannot be converted stops
-- the filter before its line is written, so that replication can resume from that line.
--
-- The module u8x_declarations is made from u8x.h by declarations.lua.

local ffi = require("ffi")
ffi.cdef(require("u8x_declarations"))

local function fail(status, format, ...)
  io.stderr:write("recode: ", format:format(...), "\n")
  os.exit(status)
end

if #arg < 3 then
  fail(2, "usage: luajit recode.lua LIBRARY CHARSET TABLE.COLUMN...")
end

local u8x = ffi.load(arg[1])
local charset = u8x.u8x_charset(arg[2])
if charset < 0 then
  fail(2, "unknown charset '%s'", arg[2])
end

local chosen = {}
for i = 3, #arg do
  if not arg[i]:find("^.+%..+$") then
    fail(2, "'%s' is not TABLE.COLUMN", arg[i])
  end
  chosen[arg[i]] = true
end

local capacity = 256
local buffer = ffi.new("char[?]", capacity)
local error_offset = ffi.new("size_t[1]")

-- Returns the value in UTF-8, or nil and the reason.
local function to_utf8(value)
  local length = tonumber(
    u8x.u8x_to_utf8(charset, value, #value, buffer, capacity, u8x.U8X_STRICT, error_offset))
  if length < 0 then
    local reason = ffi.string(u8x.u8x_strerror(length))
    return nil, ("byte %d: %s"):format(tonumber(error_offset[0]), reason)
  end
  if length >= capacity then
    -- As with snprintf, a call that ran out of room has told how much it needs.
    capacity = 2 * length
    buffer = ffi.new("char[?]", capacity)
    return to_utf8(value)
  end
  return ffi.string(buffer, length)
end

local function recode(line, number)
  local table_name = line:match("^%u+\t([^\t]+)")
  if not table_name then
    return line -- BEGIN, COMMIT and the like.
  end
  return (line:gsub("\t([^\t=]+)=([^\t\n]*)", function(column, value)
    local field = table_name .. "." .. column
    if chosen[field] then
      local text, reason = to_utf8(value)
      if not text then
        fail(1, "line %d, %s, %s", number, field, reason)
      end
      return "\t" .. column .. "=" .. text
    end
  end))
end

-- LuaJIT's own io.lines loses what follows a NUL, and binary fields have them.
ffi.cdef([[
ssize_t getline(char **line, size_t *capacity, void *file);
int ferror(void *file);
]])
local line_buffer, line_capacity = ffi.new("char *[1]"), ffi.new("size_t[1]")

local function read_line()
  local length = ffi.C.getline(line_buffer, line_capacity, io.stdin)
  if ffi.C.ferror(io.stdin) ~= 0 then
    fail(1, "cannot read the changes (errno %d)", ffi.errno())
  end
  return length >= 0 and ffi.string(line_buffer[0], length) or nil
end

local number = 0
for line in read_line do
  number = number + 1
  -- The replica must see each change at once, not when a buffer fills.
  local ok, reason = io.stdout:write(recode(line, number))
  if ok then
    ok, reason = io.stdout:flush()
  end
  if not ok then
    fail(1, "cannot write line %d: %s", number, reason)
  end
end
