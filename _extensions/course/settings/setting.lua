-- {{< setting course >}}: a setting as it was typed, from the file that site/settings.py writes.
local settings = require("./read")
local stop = require("../stop")

return {
  setting = function(arguments)
    local value = settings[arguments[1]]
    return pandoc.Inlines(value or stop("a page can show the settings course and session only"))
  end,
}
