-- By now Quarto has resolved what it can, and would only warn of the rest.
local stop = require("../stop")

function Pandoc(doc)
  local works -- read only if the page cites any
  doc:walk({
    Cite = function(cite)
      works = works or pandoc.List(pandoc.utils.references(doc)):map(function(work) return work.id end)
      for _, citation in ipairs(cite.citations) do
        if not works:includes(citation.id) then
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
