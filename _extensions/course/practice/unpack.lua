-- Reads the Markdown of the bank's draws into the page, so that the math filter typesets it.
-- practice.lua then takes it out again. Coming this late, the draws cost Quarto's filters nothing.
local each_text = require("./texts")

function RawBlock(raw)
  if raw.format ~= "practice" then
    return nil
  end
  local texts = pandoc.Blocks({})
  each_text(pandoc.json.decode(raw.text, false), function(markdown)
    texts:insert(pandoc.Div(pandoc.read(markdown, "markdown-raw_tex").blocks))
    return markdown
  end)
  return pandoc.Div({ raw, pandoc.Div(texts) }, { class = "unpacked-draws" })
end
