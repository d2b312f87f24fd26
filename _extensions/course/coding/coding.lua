-- Sorts what coding_exercise() wrote into its ::: {.coding}: the starter stays, and the solution
-- goes into the answer. Where `make` has fetched the runtime, the page also gets the Run button.
local stop = require("../stop")

local RUNTIME = (os.getenv("REGCOURSE_RUNTIME") or "") .. "/pyodide.mjs"
local ON_FIRST_USE = pandoc.List({ "editor.js", "python.js", "workbench.css", "workbench.js", "worker.js" })

local seen = {}

local function code_in(block)
  local found = pandoc.List()
  pandoc.Blocks(block):walk({ CodeBlock = function(code) found:insert(code) end })
  local starter, at = found:find_if(function(code) return code.classes:includes("starter") end)
  return starter, at and found[at + 1], at and found[at + 2]
end

local function add_script()
  quarto.doc.add_html_dependency({
    name = "coding",
    scripts = { { path = "coding.js", attribs = { defer = "" } } },
    stylesheets = { "coding.css" },
    resources = ON_FIRST_USE:map(function(name) return { name = name, path = name } end),
  })
end

local function Div(div)
  if not div.classes:includes("coding") then
    return
  end
  local cell, at = div.content:find_if(code_in)
  local answer = div.content[#div.content]
  if not (cell and at == #div.content - 1 and answer.classes and answer.classes:includes("answer")) then
    stop("a .coding block must end with a cell that calls coding_exercise(), and then a ::: {.answer}",
      pandoc.utils.stringify(div.content[1] or ""):match("^%S*%s?%S*%s?%S*"))
  end
  local starter, for_notebook, solution = code_in(cell)
  local name = starter.attributes["data-exercise"]
  if seen[name] then
    stop(("the coding exercise %s is on the page twice"):format(name), name)
  end
  seen[name] = true
  answer.content:insert(1, solution)
  div.content[at] = starter
  div.content:insert(at + 1, for_notebook)
  div.identifier = div.identifier ~= "" and div.identifier or "code-" .. name:gsub("_", "-")
  if quarto.doc.has_bootstrap() and pandoc.path.exists(RUNTIME) then
    add_script()
  end
  return div
end

local function CodeBlock(code)
  local name = code.attributes["data-exercise"]
  if name and not seen[name] then
    stop(("the coding exercise %s is outside any ::: {.coding}"):format(name), name)
  end
end

return { { Div = Div }, { CodeBlock = CodeBlock } }
