-- Converts many short pieces of Markdown in one run of Pandoc.
local request = pandoc.json.decode(pandoc.system.read_file(arg[1]))

print(pandoc.json.encode(request.texts:map(function(text)
  -- Without fancy lists, a choice such as "A. Then B" is a sentence.
  local doc = pandoc.read(text, "markdown-fancy_lists")
  if request.target == "typst" then
    return pandoc.write(doc, "typst", { wrap_text = "none" })
  end
  return pandoc.write(doc, "html", { wrap_text = "none", html_math_method = request.target })
end)))
