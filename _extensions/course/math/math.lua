-- Typesets a page's formulas with the local KaTeX, in one call, so that readers load no math script.
local stop = require("../stop")

if not quarto.doc.is_format("html") then
  return {}
end

local deno = os.getenv("QUARTO_DENO") or "deno"
local katex = os.getenv("KATEX_DIST") or require("../packages") .. "/katex/dist"
local stylesheet = io.open(katex .. "/katex.min.css")

if not stylesheet then
  quarto.log.output("No local KaTeX: this page's math is left to Quarto, and needs the network to show.")
  return {}
end

-- Every current browser reads woff2, so the other two formats of each font are left behind.
local function add_stylesheet()
  local fonts = {}
  for name in stylesheet:read("a"):gmatch("url%((fonts/[^)]+%.woff2)%)") do
    table.insert(fonts, { name = name, path = katex .. "/" .. name })
  end
  quarto.doc.add_html_dependency({
    name = "katex",
    stylesheets = { katex .. "/katex.min.css" },
    resources = fonts,
  })
  -- Asked for now, the two that every formula uses are ready before any line is laid out.
  quarto.doc.include_text("in-header",
    '<script>for (const font of ["1em KaTeX_Main", "italic 1em KaTeX_Math"]) document.fonts.load(font)</script>')
end

-- A browser would happily start a line with the comma that follows a formula.
local function absorb_punctuation(inlines)
  for i = 2, #inlines do
    local math, word = inlines[i - 1], inlines[i]
    if math.t == "Math" and math.mathtype == "InlineMath" and word.t == "Str" and word.text:match("^[.,;:?)]+$") then
      math.text, word.text = ("%s\\text{%s}"):format(math.text, word.text), ""
    end
  end
  return inlines
end

local function Pandoc(doc)
  local formulas = pandoc.List()
  doc:walk({
    Math = function(math)
      -- The formatter's thousands comma would be spaced like a list's.
      local tex = math.text:gsub("(%d),(%d%d%d)", "%1{,}%2")
      formulas:insert({ tex = tex, display = math.mathtype == "DisplayMath" })
    end,
  })
  if #formulas == 0 then
    return nil
  end

  local script = quarto.utils.resolve_path("typeset.mjs")
  local arguments = { "run", "--no-config", "--no-lock", "--allow-read", script, katex .. "/katex.mjs" }
  local results = pandoc.json.decode(pandoc.pipe(deno, arguments, pandoc.json.encode(formulas)), false)
  add_stylesheet()
  doc.meta.mathjax = false -- a deck loads MathJax unless told not to, formulas or none

  local position = 0
  return doc:walk({
    Math = function(math)
      position = position + 1
      local result = results[position]
      if result.error then
        stop(("bad formula $%s$: %s"):format(math.text:gsub("%s+", " "), result.error), math.text:gsub("\\text{%p+}$", ""):match("[^\n]+"))
      end
      return pandoc.RawInline("html", result.html)
    end,
  })
end

return { { Inlines = absorb_punctuation }, { Pandoc = Pandoc } }
