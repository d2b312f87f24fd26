-- Moves each template's typeset draws to a script of its own, which loads when it is asked for.
-- Scripts, unlike data, can be loaded from file://. The page keeps only the form and an index.
local texts = require("./texts")
local BETWEEN = "\u{E000}"

-- They are written as one document and then parted, since starting a writer costs more than a text.
local function each_as_html(divs)
  local all = pandoc.Blocks({})
  for _, div in ipairs(divs) do
    local blocks = div.content
    all:extend(#blocks == 1 and { pandoc.Plain(blocks[1].content) } or blocks)
    all:insert(pandoc.RawBlock("html", BETWEEN))
  end
  -- A formula is left only where there is no KaTeX, and MathML needs no script.
  local html = pandoc.write(pandoc.Pandoc(all), "html", { html_math_method = "mathml", wrap_text = "none" })
  return html:gmatch("\n*(.-)\n*" .. BETWEEN)
end

local function write_draws(templates)
  local folder = pandoc.path.join({ quarto.project.directory, ".quarto", "practice" })
  pandoc.system.make_directory(folder, true)
  local files = {}
  for _, template in ipairs(templates) do
    local name = "draws-" .. template.name .. ".js"
    local path = pandoc.path.join({ folder, name })
    pandoc.system.write_file(path, ("practiceDraws[%q] = %s;\n"):format(template.name, pandoc.json.encode(template.draws)))
    table.insert(files, { name = name, path = path })
    template.draws = nil
  end
  return files
end

function Div(div)
  if not div.classes:includes("unpacked-draws") then
    return nil
  end
  local templates = pandoc.json.decode(div.content[1].text, false)
  local next_html, as_html = each_as_html(div.content[2].content), {}
  for _, markdown in ipairs(texts.distinct(templates)) do
    as_html[markdown] = next_html()
  end
  texts.replace(templates, function(markdown) return as_html[markdown] end)

  quarto.doc.add_html_dependency({
    name = "practice",
    scripts = pandoc.List({ "marking.js", "record.js", "practice.js" }):map(function(path)
      return { path = path, attribs = { defer = "" } }
    end),
    stylesheets = { "practice.css" },
    resources = write_draws(templates),
  })
  local form = pandoc.system.read_file(quarto.utils.resolve_path("form.html"))
  local index = ('<script type="application/json" id="practice-index">%s</script>'):format(pandoc.json.encode(templates))
  return pandoc.RawBlock("html", form .. index)
end
