-- Cuts a flattened page into the records that search looks through, one a heading.
local stop = require("../stop")

-- A match counts for its page's search-weight, and for less in a question than in what teaches it.
local QUESTION_SHARE = 0.25

local function words(blocks)
  return (pandoc.write(pandoc.Pandoc(blocks), "plain", { wrap_text = "none" }):gsub("%s+", " "):gsub(" $", ""))
end

-- Pandoc spells a simple formula in Unicode, and hands back the TeX of any other.
local spelt = {}
local function spell(math)
  if math.mathtype == "DisplayMath" then
    return pandoc.Str("…")
  elseif not spelt[math.text] then
    local _, text = pandoc.log.silence(function() return words({ pandoc.Plain(math) }) end)
    text = text:gsub("%^%(⊤%)", "ᵀ"):gsub("_%((%w+)%)", "_%1")
    spelt[math.text] = text:find("[$\\]") and "…" or text
  end
  return pandoc.Str(spelt[math.text])
end

return function(plain, page)
  local weight = tonumber(pandoc.utils.stringify(plain.meta["search-weight"] or "1")) or stop("search-weight must be a number")
  local records, section = pandoc.List(), nil
  local title = pandoc.utils.stringify(plain.blocks[1])
  local function new_record(heading, anchor, share)
    local address = page .. ".html" .. (anchor ~= "" and "#" .. anchor or "")
    records:insert({ address = address, page = title, heading = heading, weight = weight * share, text = {}, more = {} })
    return records[#records]
  end

  -- `text` is prose, fit for an excerpt. `more` is code, tables and captions.
  local function read(blocks, record)
    local function keep(field, text) table.insert((record or section)[field], text) end
    local function keep_prose(block) keep("text", pandoc.utils.stringify(block)) end
    blocks:walk({
      traverse = "topdown",
      Header = function(header)
        section = new_record(pandoc.utils.stringify(header), header.identifier, 1)
      end,
      Para = keep_prose,
      Plain = keep_prose,
      CodeBlock = function(code) keep("more", code.classes:includes("hidden") and "" or code.text) end,
      Table = function(grid)
        grid:walk({ Plain = function(cell) keep("more", pandoc.utils.stringify(cell)) end })
        return grid, false
      end,
      Div = function(div)
        if div.classes:includes("question") then
          local heading = pandoc.utils.stringify(div.content[1])
          local prompt = div.content:filter(function(block, position) return position > 1 end)
          read(prompt, new_record(heading .. ": " .. section.heading, section.address:match("#(.*)") or "", QUESTION_SHARE))
        elseif div.classes:includes("caption") then
          keep("more", pandoc.utils.stringify(div))
        elseif div.classes:includes("output") and div.content[1].t == "Table" then
          return nil
        end
        return div, false
      end,
    })
  end

  read(plain.blocks:walk({ Math = spell, Image = function() return {} end }))
  for _, record in ipairs(records) do
    record.text, record.more = table.concat(record.text, " "):gsub("… %(Equation %d+%)", "…"), table.concat(record.more, " ")
  end
  return pandoc.json.encode(records)
end
