-- Gives each page the search button. The library and the index load when it is first pressed.
local packages = require("../packages")

local LIBRARY = packages .. "/minisearch/dist/umd/index.js"
local ELSEWHERE = "https://cdn.jsdelivr.net/npm/minisearch@7.3.0/dist/umd/index.js"

function Pandoc()
  if not quarto.doc.has_bootstrap() then
    return
  end
  local is_local = pandoc.path.exists(LIBRARY)
  if not is_local then
    quarto.log.output("No local MiniSearch: searching from this page needs the network.")
  end
  quarto.doc.add_html_dependency({
    name = "search",
    scripts = { { path = "search.js", attribs = { defer = "", ["data-library"] = is_local and "minisearch.js" or ELSEWHERE } } },
    stylesheets = { "search.css" },
    resources = { { name = "ranking.js", path = "ranking.js" }, is_local and { name = "minisearch.js", path = LIBRARY } or nil },
  })
end
