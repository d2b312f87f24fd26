-- Turns ::: {.question} and ::: {.exercise} into native <details>, which need no script.
local parse = require("./parse")

local function html(text)
  return pandoc.RawBlock("html", text)
end

local function folded(class, summary, body)
  local heading = pandoc.Inlines({ pandoc.RawInline("html", "<summary>") })
    .. summary
    .. { pandoc.RawInline("html", "</summary>") }
  return pandoc.Blocks({ html(('<details class="%s">'):format(class)), pandoc.Plain(heading) })
    .. { pandoc.Div(body, { class = "revealed" }), html("</details>") }
end

local function option_blocks(option)
  local verdict = pandoc.Strong(option.correct and "Correct." or "Not quite.")
  local explanation = option.explanation:clone()
  if explanation[1].t == "Para" then
    explanation[1] = pandoc.Para(pandoc.Inlines({ verdict, pandoc.Space() }) .. explanation[1].content)
  else
    explanation:insert(1, pandoc.Para(verdict))
  end
  local letter = pandoc.Span(option.letter, { class = "letter" })
  local summary = pandoc.Inlines({ letter, pandoc.Space(), pandoc.Span(option.text) })
  return folded(option.correct and "option correct" or "option wrong", summary, explanation)
end

local function render(question)
  local on_slide = quarto.doc.is_format("revealjs")
  local blocks = pandoc.Blocks({})
  if not on_slide then
    blocks:insert(pandoc.Div(pandoc.Plain(question.title), { class = "question-title" }))
  end
  blocks:extend(question.prompt)
  for _, option in ipairs(question.options) do
    blocks:extend(option_blocks(option))
  end
  if question.answer and on_slide then
    blocks:insert(pandoc.Div(question.answer, { class = "answer fragment" }))
  elseif question.answer then
    blocks:extend(folded("answer", pandoc.Inlines(question.answer_title), question.answer))
  end
  quarto.doc.add_html_dependency({
    name = "questions",
    scripts = { { path = "printed-answers.js", attribs = { defer = "" } } },
    stylesheets = { "questions.css" },
  })
  return pandoc.Div(blocks, question.attr)
end

function Pandoc(doc)
  return parse.replace_questions(doc, render)
end
