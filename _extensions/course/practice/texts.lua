-- Replaces each piece of Markdown in the bank's draws by what `change` returns, in a fixed order.
return function(templates, change)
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
