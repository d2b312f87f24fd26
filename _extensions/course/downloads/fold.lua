-- The blocks of a flattened answer, folded away until the reader asks.
return function(answer)
  local opening = ("<details><summary>%s</summary>"):format(answer.attributes.summary)
  return pandoc.Blocks(pandoc.RawBlock("html", opening)) .. answer.content .. { pandoc.RawBlock("html", "</details>") }
end
