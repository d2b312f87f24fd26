-- The pieces of Markdown in the bank's draws.
local function replace(templates, change)
  for _, template in ipairs(templates) do
    for _, draw in ipairs(template.draws) do
      draw.statement = change(draw.statement)
      draw.working = change(draw.working)
      for position, choice in ipairs(draw.choices) do
        draw.choices[position] = change(choice)
      end
      for _, mistake in ipairs(draw.mistakes) do
        mistake.text = change(mistake.text)
      end
    end
  end
end

-- In a fixed order. Most mistakes read the same in every draw, and are typeset once.
local function distinct(templates)
  local texts, seen = pandoc.List(), {}
  replace(templates, function(text)
    if not seen[text] then
      seen[text] = true
      texts:insert(text)
    end
    return text
  end)
  return texts
end

return { replace = replace, distinct = distinct }
