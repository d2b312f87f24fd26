-- Moves each template's typeset draws to a script of its own, which loads when it is asked for.
-- Scripts, unlike data, can be loaded from file://. The page keeps only the form and an index.
local each_text = require("./texts")

local function to_html(blocks)
  if #blocks == 1 then
    blocks = { pandoc.Plain(blocks[1].content) }
  end
  -- A formula is left only where there is no KaTeX, and MathML needs no script.
  return pandoc.write(pandoc.Pandoc(blocks), "html", { html_math_method = "mathml", wrap_text = "none" })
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
  local templates, texts = pandoc.json.decode(div.content[1].text, false), div.content[2].content
  local position = 0
  each_text(templates, function()
    position = position + 1
    return to_html(texts[position].content)
  end)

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
