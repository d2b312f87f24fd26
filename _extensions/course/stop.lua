-- Stops the render, naming the page and the cause. Quarto's own error() only logs.
-- Pandoc keeps no line numbers, so the line is the first that holds the `culprit`.
return function(cause, culprit)
  local place = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory or ".")
  local source = pandoc.system.read_file(quarto.doc.input_file)
  local position = culprit and source:find(culprit, 1, true)
  if position then
    place = ("%s, line %d"):format(place, select(2, source:sub(1, position):gsub("\n", "")) + 1)
  end
  io.stderr:write(("\nERROR in %s: %s\n"):format(place, cause))
  os.exit(1)
end
