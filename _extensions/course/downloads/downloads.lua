-- Writes each page again as Markdown and, for a lesson, as a notebook. Then deletes its hidden code.
local flatten = require("./flatten")

local FLAVOUR = "+tex_math_dollars+pipe_tables+raw_html+backtick_code_blocks"
local PLAIN_TEXT = { wrap_text = "preserve", columns = 1000 }

local function is_code(block)
  return block.t == "CodeBlock" and block.classes:includes("cell-code")
end

local function markdown(plain)
  return pandoc.write(plain:walk({
    Div = function(output) return output.content end,
    CodeBlock = function(code)
      return code.classes:includes("hidden") and {} or pandoc.CodeBlock(code.text, { class = code.classes[1] or "text" })
    end,
  }), "commonmark+tex_math_dollars+pipe_tables", PLAIN_TEXT)
end

local function notebook(plain)
  local cells = pandoc.Blocks({})
  local function add_cell(kind, block)
    cells:insert(pandoc.Div(block, { id = "cell-" .. #cells + 1, class = "cell " .. kind }))
  end
  for _, block in ipairs(plain.blocks) do
    local last = cells[#cells]
    if is_code(block) then
      add_cell("code", pandoc.CodeBlock(block.text))
    elseif block.t == "Div" then -- an output, which the reader will compute
    elseif last and last.classes:includes("markdown") and block.t ~= "Header" then
      last.content:insert(block)
    else
      add_cell("markdown", block)
    end
  end
  local kernel = { name = "python3", display_name = "Python 3", language = "python" }
  return pandoc.write(pandoc.Pandoc(cells, { jupyter = { kernelspec = kernel } }), "ipynb" .. FLAVOUR, PLAIN_TEXT)
end

local function publish(name, text)
  local source_folder = pandoc.path.directory(quarto.doc.input_file)
  local relative = pandoc.path.make_relative(source_folder, quarto.project.directory)
  local folder = pandoc.path.join({ quarto.project.output_directory, relative })
  pandoc.system.make_directory(folder, true)
  pandoc.system.write_file(pandoc.path.join({ folder, name }), text)
end

local function links(name)
  local text = ("Run this lesson: download the [notebook](%s.ipynb){download=%s.ipynb} and its "
    .. "[helper package](%s){download=%s}. Or read it as [Markdown](%s.llms.md).")
  local wheel = "regcourse_lessons-1-py3-none-any.whl"
  return pandoc.Div(pandoc.read(text:format(name, name, wheel, wheel, name)).blocks, { class = "downloads" })
end

local function without_hidden(element)
  if element.classes:includes("hidden") and (element.classes:includes("cell") or is_code(element)) then
    return {}
  elseif element.classes:includes("cell") and element.identifier:match("^%x+$") then
    element.identifier = "" -- Jupyter's random cell id would make two renders differ
    return element
  end
end

function Pandoc(doc)
  local name = pandoc.path.split_extension(pandoc.path.filename(quarto.doc.input_file))
  local plain = flatten(doc)
  publish(name .. ".llms.md", markdown(plain))
  if doc.meta["notebook-download"] then
    publish(name .. ".ipynb", notebook(plain))
    doc.blocks:insert(1, links(name))
  end
  return doc:walk({ Div = without_hidden, CodeBlock = without_hidden })
end
