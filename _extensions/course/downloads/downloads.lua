-- Writes each page again as Markdown, as search records and, for a lesson, as a notebook.
-- Then deletes its hidden code.
local flatten = require("./flatten")
local fold = require("./fold")
local notebook = require("./notebook")
local sections = require("../search/sections")
local settings = require("../settings/read")

local page = pandoc.path.split_extension(pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory))
page = table.concat(pandoc.path.split(page), "/")

local function markdown(plain)
  return pandoc.write(plain:walk({
    Div = function(div) return div.classes:includes("answer") and fold(div) or div.content end,
    CodeBlock = function(code)
      return code.classes:includes("hidden") and {} or pandoc.CodeBlock(code.text, { class = code.classes[1] or "text" })
    end,
  }), "commonmark+tex_math_dollars+pipe_tables", { wrap_text = "preserve", columns = 1000 })
end

local function publish(extension, text)
  local path = pandoc.path.join({ quarto.project.output_directory, page .. extension })
  pandoc.system.make_directory(pandoc.path.directory(path), true)
  pandoc.system.write_file(path, text)
end

local function links()
  local name = pandoc.path.filename(page)
  local function download(text, path)
    return pandoc.Link(text, path, "", { download = pandoc.path.filename(path) })
  end
  return pandoc.Div(pandoc.Para({
    "Run this lesson: download the ", download("notebook", name .. ".ipynb"),
    " and its ", download("helper package", "/" .. settings.wheel),
    ". Or read it as ", pandoc.Link("Markdown", name .. ".llms.md"), ".",
  }), { class = "downloads" })
end

local function without_hidden(element)
  local classes = element.classes
  if classes:includes("hidden") and (classes:includes("cell") or classes:includes("cell-code")) then
    return {}
  elseif classes:includes("cell") and element.identifier:match("^%x+$") then
    element.identifier = "" -- Jupyter's random cell id would make two renders differ
    return element
  end
end

function Pandoc(doc)
  if quarto.doc.is_format("html") then
    local plain = flatten(doc)
    publish(".llms.md", markdown(plain))
    publish(".search.json", sections(plain, page))
    if doc.meta["notebook-download"] then
      publish(".ipynb", notebook(plain, page))
      doc.blocks:insert(1, links())
    end
  else -- other formats drop raw HTML, so a slider leaves its description
    doc = doc:walk({
      Div = function(div)
        local alt = div.attributes["data-alt"] or div.attributes.alt
        return alt and pandoc.Para(pandoc.Emph(alt))
      end,
    })
  end
  return doc:walk({ Div = without_hidden, CodeBlock = without_hidden })
end
