-- Packs the files that a lesson's code names into a cell, so that its notebook runs anywhere.
local stop = require("../stop")

local LIMIT_MB = 5
local UNPACK = [[
# @title The files that this lesson reads
import base64, io, os, zipfile

packed = zipfile.ZipFile(io.BytesIO(base64.b64decode("%s")))
packed.extractall(members=[name for name in packed.namelist() if not os.path.exists(name)])]]

local function files_under(folder, found)
  for _, name in ipairs(pandoc.system.list_directory(folder)) do
    local path = folder .. "/" .. name
    if pandoc.path.exists(path, "file") then
      found:insert(path)
    elseif not name:match("^%.") and not name:match("_files$") and name ~= "__pycache__" then
      files_under(path, found)
    end
  end
  return found
end

-- A Lua pattern for each quoted file name, in which {...} and * match anything, and each import.
local function named_in(code)
  local patterns = pandoc.List()
  for _, name in code:gmatch("([\"'])([^\"'\n]*%.%w+)%1") do
    if (name:match("^%.%./") or pandoc.path.is_absolute(name)) and pandoc.path.exists(name, "file") then
      stop(("its notebook could not read %s. To publish that file, move it beside the lesson. "
        .. "To keep it private, set notebook-download: false"):format(name), name)
    end
    patterns:insert("/" .. name:gsub("^%./", ""):gsub("%b{}", "*"):gsub("%p", "%%%0"):gsub("%%%*", "[^/]*") .. "$")
  end
  for line in code:gmatch("[^\n]*import [^\n]*") do
    for word in line:gmatch("[%w_]+") do
      patterns:insert("^%./" .. word .. "%.py$")
    end
  end
  return patterns
end

return function(code)
  local patterns, entries = named_in(code), pandoc.List()
  for _, path in ipairs(files_under(".", pandoc.List())) do
    if patterns:find_if(function(pattern) return path:match(pattern) end) then
      entries:insert(pandoc.zip.Entry(path:sub(3), pandoc.system.read_file(path), 0))
    end
  end
  entries:sort(function(a, b) return a.path < b.path end)
  local packed = pandoc.zip.Archive(entries):bytestring()
  if #packed > LIMIT_MB * 1e6 then
    stop(("the files that it reads are over %d MB when zipped, too much for its notebook"):format(LIMIT_MB))
  end
  for _, entry in ipairs(entries) do
    quarto.log.output(("Its notebook publishes %s. To keep that private, set notebook-download: false"):format(entry.path))
  end
  return #entries > 0 and UNPACK:format(quarto.base64.encode(packed))
end
