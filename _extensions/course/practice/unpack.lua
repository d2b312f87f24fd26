-- Reads the Markdown of the bank's draws into the page, so that the math filter typesets it.
-- practice.lua then takes it out again. Coming this late, the draws cost Quarto's filters nothing.
local texts = require("./texts")

function RawBlock(raw)
  if raw.format ~= "practice" then
    return nil
  end
  local read = texts.distinct(pandoc.json.decode(raw.text, false)):map(function(markdown)
    return pandoc.Div(pandoc.read(markdown, "markdown-raw_tex").blocks)
  end)
  return pandoc.Div({ raw, pandoc.Div(read) }, { class = "unpacked-draws" })
end
