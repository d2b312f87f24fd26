-- What a deck needs in a lecture room, and reveal.js lacks.
function Pandoc()
  if quarto.doc.is_format("revealjs") then
    quarto.doc.add_html_dependency({
      name = "deck",
      scripts = {
        { path = "shape.js", attribs = { defer = "" } },
        { path = "navigation.js", attribs = { defer = "" } },
        { path = "speaker-view.js", attribs = { defer = "" } },
      },
    })
  end
end
