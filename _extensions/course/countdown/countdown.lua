-- [40]{.countdown} becomes a clock that counts down 40 minutes.
local stop = require("../stop")

function Span(span)
  if not span.classes:includes("countdown") then
    return nil
  end
  local minutes = pandoc.utils.stringify(span)
  if not minutes:match("^%d+$") then
    stop(('a countdown needs a whole number of minutes, not "%s"'):format(minutes))
  end
  quarto.doc.add_html_dependency({
    name = "countdown",
    scripts = { { path = "countdown.js", attribs = { defer = "" } } },
    stylesheets = { "countdown.css" },
  })
  return pandoc.RawInline("html", ([[<span class="countdown" data-minutes="%s">
<span role="timer">%s:00</span> <button>Start</button> <button>Reset</button></span>]]):format(minutes, minutes))
end
