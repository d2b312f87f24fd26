-- By now Quarto has resolved what it can, and would only warn of the rest.
local stop = require("../stop")

function Pandoc(doc)
  local works = {}
  for _, work in ipairs(pandoc.utils.references(doc)) do
    works[work.id] = true
  end
  doc:walk({
    Cite = function(cite)
      for _, citation in ipairs(cite.citations) do
        if not works[citation.id] then
          stop(("@%s is neither a label on this page nor in the bibliography"):format(citation.id), "@" .. citation.id)
        end
      end
    end,
    RawInline = function(raw)
      local label = raw.text:match('href="#([^"]+)"')
      if label and raw.text:find("quarto%-unresolved%-ref") then
        stop(("the cross-reference @%s has no target"):format(label), "@" .. label)
      end
    end,
    Strong = function(strong)
      local label = pandoc.utils.stringify(strong):match("^%?(@.+)")
      if label then
        stop(("the cross-reference %s has no target"):format(label), label)
      end
    end,
  })
end
