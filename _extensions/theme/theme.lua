-- What the stylesheet needs from the markup, so that pages neither jump nor scroll sideways.

-- A figure that declares its size has its room kept while it loads.
local function Image(image)
  local file = image.src:match("%.svg$") and io.open(image.src)
  if file then
    local width, height = file:read(1000):match('viewBox="0 0 ([%d.]+) ([%d.]+)"')
    file:close()
    image.attributes.width, image.attributes.height = math.floor(width * 5), math.floor(height * 5)
    return image
  end
end

local ICON = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E"
  .. "%3Cpath d='M8 0l8 8-8 8-8-8z' fill='%23c24a00'/%3E%3C/svg%3E"

-- coursekit/site/typeface.py writes the stylesheet. Left to itself, a browser would unpack the
-- fonts in it only after laying the page out in another face, and the text would jump.
local TYPEFACE = [[<link rel="stylesheet" href="/site_libs/typeface/typeface.css">
<script>for (const style of ["400", "italic", "600"]) document.fonts.load(`${style} 1em Course Serif`)</script>]]

local function Pandoc()
  quarto.doc.include_text("in-header", TYPEFACE)
  quarto.doc.include_text("in-header", ('<link rel="icon" href="%s">'):format(ICON))
  quarto.doc.add_html_dependency({
    name = "theme",
    scripts = {
      { path = "scrolling.js", attribs = { defer = "" } },
      { path = "on-this-page.js", attribs = { defer = "" } },
    },
    stylesheets = { "icons.css" },
  })
end

local function Table(table)
  return pandoc.Div(table, { class = "table-scroll" })
end

return quarto.doc.is_format("html") and { { Image = Image, Table = Table, Pandoc = Pandoc } } or {}
