-- Makes a notebook of a flattened lesson.
local fold = require("./fold")
local own_files = require("./own-files")
local settings = require("../settings/read")

local FORMAT = "ipynb+tex_math_dollars+pipe_tables+raw_html+backtick_code_blocks"
local KERNEL = { name = "python3", display_name = "Python 3", language = "python" }
-- The wheel keeps its address, and so its version, for the sake of saved notebooks.
local INSTALL = [[
from importlib.util import find_spec

# Get the latest helper package, unless the course's own source is installed.
if not find_spec("coursekit"):
    %pip install --quiet --force-reinstall --no-deps WHEEL
    %pip install --quiet WHEEL]]

local function install_code()
  if settings.address ~= "" then
    return (INSTALL:gsub("WHEEL", { WHEEL = settings.address .. settings.wheel }))
  end
  return "# First save the helper package, linked at the top of the lesson, beside this notebook.\n"
    .. INSTALL:gsub("WHEEL", pandoc.path.filename(settings.wheel))
end

-- A notebook travels, so a link within the site needs the site's address, or else is dropped.
local function absolute(link, page)
  if link.target:match("^%a[%w+.-]*:") then
    return link
  elseif settings.address == "" then
    return link.content
  end
  local base = link.target:match("^#") and page .. ".html" or link.target:match("^/") and "" or page:gsub("[^/]*$", "")
  link.target = settings.address .. (base .. link.target:gsub("^/", "")):gsub("[^/]+/%.%./", "")
  return link
end

local function is(block, class)
  return block.classes and block.classes:includes(class)
end

-- Within a folded answer, code and what it printed are text to read.
local AS_TEXT = {
  Div = function(div) return div.content end,
  CodeBlock = function(code) return pandoc.CodeBlock(code.text, { class = code.classes[1] or "text" }) end,
  Image = function(image) return image.caption end,
}

return function(plain, page)
  local cells, all_code, prose = pandoc.Blocks({}), pandoc.List(), nil
  local function add_cell(kind, block, attributes)
    cells:insert(pandoc.Div(block, pandoc.Attr("cell-" .. #cells + 1, { "cell", kind }, attributes)))
    prose = nil
  end
  local function add_prose(block)
    if not prose or block.t == "Header" then
      add_cell("markdown", {})
      prose = cells[#cells].content
    end
    prose:insert(block)
  end
  local function add_room_to_work(solution)
    if solution.content:find_if(function(block) return is(block, "cell-code") end) then
      add_cell("code", pandoc.CodeBlock(""))
    else
      add_cell("markdown", pandoc.Para(pandoc.Emph("Your answer:")))
    end
    prose = nil
  end
  local function add(blocks, needs_room)
    for _, block in ipairs(blocks) do
      if is(block, "cell-code") then
        add_cell("code", pandoc.CodeBlock(block.text))
      elseif is(block, "starter") then -- a cell follows, with the same function and its check
        needs_room = false
      elseif is(block, "answer") then
        if needs_room then
          add_room_to_work(block)
        end
        add(fold(block:walk(AS_TEXT)))
      elseif is(block, "output") then -- the reader will compute it
      elseif block.t == "Div" then
        add(block.content, is(block, "exercise"))
      else
        add_prose(block)
      end
    end
  end

  plain:walk({ CodeBlock = function(code) all_code:insert(is(code, "cell-code") and code.text or "") end })
  add_cell("code", pandoc.CodeBlock(install_code()))
  local unpack_files = own_files(table.concat(all_code, "\n"))
  if unpack_files then
    add_cell("code", pandoc.CodeBlock(unpack_files), { cellView = "form", jupyter = '{"source_hidden": true}' })
  end
  add(plain.blocks:walk({ Link = function(link) return absolute(link, page) end }))
  local notebook = pandoc.Pandoc(cells, { jupyter = { kernelspec = KERNEL } })
  return pandoc.write(notebook, FORMAT, { wrap_text = "preserve", columns = 1000 })
end
