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

print(pandoc.json.encode(request.texts:map(function(text)
  -- Without fancy lists, a choice such as "A. Then B" is a sentence.
  local doc = pandoc.read(text, "markdown-fancy_lists")
  if request.target ~= "mathjax" then
    doc = doc:walk({ Math = with_paired_bars })
  end
  if request.target == "typst" then
    return pandoc.write(doc, "typst", { wrap_text = "none" })
  end
  return pandoc.write(doc, "html", { wrap_text = "none", html_math_method = request.target })
end)))
