-- Stops the render, naming the page and the cause. Quarto's own error() only logs.
return function(cause)
  local page = pandoc.path.make_relative(quarto.doc.input_file, quarto.project.directory or ".")
  io.stderr:write(("\nERROR in %s: %s\n"):format(page, cause))
  os.exit(1)
end
