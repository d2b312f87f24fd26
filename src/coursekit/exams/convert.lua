-- Converts many short pieces of Markdown in one run of Pandoc.
local request = pandoc.json.decode(pandoc.system.read_file(arg[1]))

-- Pandoc takes a bare bar for a relation, and the comma of 1{,}000 for punctuation, and spaces them so.
local function with_paired_bars(formula)
  local tex = formula.text:gsub("%d+{,}[%d{,}]*%d", function(number) return "\\text{" .. number:gsub("[{}]", "") .. "}" end)
  if not tex:find("\\left") then
    tex = tex:gsub("\\|(.-)\\|", "\\lVert %1\\rVert "):gsub("|(.-)|", "\\left|%1\\right|")
  end
  return pandoc.Math(formula.mathtype, tex)
end

local BETWEEN = "\u{E000}"
local format = request.target == "typst" and "typst" or "html"

-- They are written as one document and then parted, since starting a writer costs more than a text.
local blocks = pandoc.Blocks({})
for _, text in ipairs(request.texts) do
  -- Without fancy lists, a choice such as "A. Then B" is a sentence.
  blocks:extend(pandoc.read(text, "markdown-fancy_lists").blocks)
  blocks:insert(pandoc.RawBlock(format, BETWEEN))
end
if request.target ~= "mathjax" then
  blocks = blocks:walk({ Math = with_paired_bars })
end
local options = { wrap_text = "none", html_math_method = format == "html" and request.target or nil }
local texts = pandoc.List()
for text in pandoc.write(pandoc.Pandoc(blocks), format, options):gmatch("\n*(.-)\n*" .. BETWEEN) do
  texts:insert(text)
end
print(pandoc.json.encode(texts))
