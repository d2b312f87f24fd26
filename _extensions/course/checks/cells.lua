local stop = require("../stop")

local code -- of the latest cell

local function Div(div)
  if div.classes:includes("cell") and div.content[1] and div.content[1].t == "CodeBlock" then
    code = div.content[1].text
  elseif div.classes:includes("cell-output-stderr") then
    div:walk({ CodeBlock = function(block) stop("a cell gave a warning: " .. block.text, code) end })
  end
end

local function Image(image)
  if (image.attributes["fig-alt"] or "") == "" then
    stop(("the figure %s has no fig-alt"):format(image.src), image.src:match("_files/") and code or image.src)
  end
end

local function Code(inline)
  if inline.text:match("^{python}") then
    stop(("the inline expression `%s` was not run"):format(inline.text), inline.text)
  end
end

local function Str(word)
  if word.text:match("^:::") then
    stop("a ::: fence is not closed, or has no blank line before it")
  elseif word.text:match("np%.%l+%d*_?%(") or word.text:match("np%.%u%l+_") then
    stop(("%s is an unformatted result; pass it through num()"):format(word.text))
  end
end

-- Pandoc reads TeX outside a well-formed $...$ as raw TeX, which HTML drops without a word.
local function Raw(raw)
  if raw.format == "tex" then
    stop(("%s stands outside a formula; check its dollar signs"):format(raw.text), raw.text)
  end
end

return { { traverse = "topdown", Div = Div, Image = Image, Code = Code, Str = Str, RawInline = Raw, RawBlock = Raw } }
