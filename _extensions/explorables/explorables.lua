-- Puts the course's drawings into the page, where its stylesheet and its typeface can reach them.
local DRAWING = '<svg class="drawing"'

local function add_stylesheet()
  quarto.doc.add_html_dependency({ name = "explorables", stylesheets = { "explorables.css" } })
end

local function escape(text)
  return (text:gsub('[&"<]', { ["&"] = "&amp;", ['"'] = "&quot;", ["<"] = "&lt;" }))
end

local function Image(image)
  local file = image.src:match("%.svg$") and io.open(image.src)
  if not file then return end
  local svg = file:read("a")
  file:close()
  if svg:sub(1, #DRAWING) ~= DRAWING then return end
  add_stylesheet()
  local alt = image.attributes["fig-alt"] or image.attributes.alt or pandoc.utils.stringify(image.caption)
  return pandoc.RawInline("html", ('<span class="still" role="img" aria-label="%s">%s</span>'):format(escape(alt), svg))
end

local function Div(div)
  if div.classes:includes("with-slider") then
    add_stylesheet()
    return div.content
  end
end

return quarto.doc.is_format("html") and { { Image = Image, Div = Div } } or {}
