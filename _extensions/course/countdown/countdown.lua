-- [40]{.countdown} becomes a clock that counts down 40 minutes.
local stop = require("../stop")

local CLOCK = [[<span class="countdown" data-minutes="%s">
<span role="timer">%s:00</span>
<button class="toggle">Start</button> <button>Reset</button>
<button data-add="-5" aria-label="−5 minutes">−5</button>
<button data-add="-1" aria-label="−1 minute">−1</button>
<button data-add="1" aria-label="+1 minute">+1</button>
<button data-add="5" aria-label="+5 minutes">+5</button>
<input type="hidden"></span>]]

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
  return pandoc.RawInline("html", CLOCK:format(minutes, minutes))
end
