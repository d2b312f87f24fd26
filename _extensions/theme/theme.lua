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

local function Pandoc()
  quarto.doc.include_text("in-header", ('<link rel="icon" href="%s">'):format(ICON))
  quarto.doc.add_html_dependency({
    name = "theme",
    scripts = {
      { path = "accessibility.js", attribs = { defer = "" } },
    },
    stylesheets = { "icons.css" },
  })
end

local function Table(table)
  return pandoc.Div(table, { class = "table-scroll" })
end

return quarto.doc.is_format("html") and { { Image = Image, Table = Table, Pandoc = Pandoc } } or {}
