-- {{< setting course >}}: a setting as it was typed, from the file that site/settings.py writes.
local stop = require("../stop")

return {
  setting = function(arguments)
    local path = pandoc.path.join({ quarto.project.directory, ".quarto", "settings.json" })
    local value = quarto.json.decode(pandoc.system.read_file(path))[arguments[1]]
    return pandoc.Inlines(value or stop("a page can show the settings course and session only"))
  end,
}
