-- The settings that coursekit/site/settings.py wrote before the render.
local path = pandoc.path.join({ quarto.project.directory, ".quarto", "settings.json" })
return pandoc.json.decode(pandoc.system.read_file(path), false)
