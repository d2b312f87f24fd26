// One version's paper or key. Only what Pandoc wrote is evaluated; settings stay text.
#let exam = json(sys.inputs.version + ".json")
#let is-key = sys.inputs.kind == "key"
#let count = exam.problems.len()
#let markup(source) = eval(source, mode: "markup")
#let name = (if is-key { "Key to version " } else { "Version " }) + exam.version

#set document(title: exam.course + ", Regularization: " + name, keywords: exam.mark, date: none)
#set text(size: if is-key { 10pt } else { 11pt }, lang: "en", region: "gb")
#show raw: set text(size: 1.05em)
// A formula split over two lines is easy to misread.
#show math.equation.where(block: false): box
#set page(paper: "us-letter", margin: 2cm, footer: context {
  set text(size: 9pt)
  [#exam.course, Regularization · #name · code #exam.code]
  h(1fr)
  counter(page).display("1 / 1", both: true)
})

#let numbered(number, body) = block(breakable: false, width: 100%, above: 0pt, below: 0pt,
  inset: (y: 10pt), stroke: (top: 0.4pt + gray),
  grid(columns: (2em, 1fr), strong[#number.], body))

#let statement(problem, picture-scale, answer-box: none) = {
  markup(problem.text)
  let choices = if problem.has_choices {
    grid(columns: (1.6em, 1fr), row-gutter: 0.8em, align: top,
      ..problem.options.map(option => (strong(option.label), markup(option.text))).flatten())
  }
  if problem.picture == none {
    if choices == none and answer-box != none { v(1.7cm) }
    if choices != none or answer-box != none {
      grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, choices, answer-box)
    }
  } else {
    let (file, alt, inches) = problem.picture
    grid(columns: (auto, 1fr), rows: (auto, auto), column-gutter: 1.2em, align: (top, horizon),
      grid.cell(rowspan: 2, image(file, alt: alt, width: inches * picture-scale * 1in)),
      pad(top: 1em, choices), align(right + bottom, answer-box))
  }
}

#let blank(label) = [#label #box(width: 1fr, stroke: (bottom: 0.5pt))]

#let paper() = {
  v(1.2em)
  grid(columns: (2fr, 1.3fr, 0.8fr), column-gutter: 1em, blank[Name], blank[Student ID], blank[Section])
  v(0.4em)
  [#if count == 1 [There is one question.] else [There are #count questions, of equal weight.]
    You need no calculator.
    Write one number or one letter in each box, and use the space above or beside it for your working.

    $X$ has $n$ rows, one column for each feature, and $y$ holds the outcomes.
    The coefficients are $beta$, and $c$ is the weight of the penalty, which a regression adds to the _sum_ of its squared errors.
    A _standardized_ column has mean 0 and standard deviation 1, dividing by $n$.]
  v(1em)
  for (number, problem) in exam.problems.enumerate(start: 1) {
    let answer-box = grid(columns: 2, column-gutter: 0.6em, align: horizon,
      text(size: 9pt, if problem.has_choices [Letter] else [Answer]),
      rect(width: if problem.has_choices { 1.2cm } else { 3cm }, height: 0.9cm, stroke: 0.7pt))
    numbered(number, statement(problem, 1, answer-box: answer-box))
  }
  align(center, emph[End of the paper.])
}

#let key() = {
  [Keep this private. It marks the paper whose footer has the code *#exam.code*, drawn with seed #exam.seed.
    Accept an equal fraction or decimal.]
  let cells = exam.problems.enumerate(start: 1).map(((number, problem)) => {
    text(size: 8pt)[#number.] + h(1fr) + strong(problem.answer)
  })
  table(columns: (1fr,) * calc.min(count, 7), stroke: 0.4pt + gray, inset: 6pt, align: bottom, ..cells)
  v(1em)
  for (number, problem) in exam.problems.enumerate(start: 1) {
    numbered(number, {
      [*#problem.title* #h(1fr) #emph(problem.topic)]
      parbreak()
      statement(problem, 0.8)
      block(stroke: (left: 1.5pt), inset: (left: 8pt, y: 2pt))[*Answer: #problem.answer.* #markup(problem.working)]
      set text(size: 9pt)
      let slips = problem.options.filter(option => not option.is_right)
      grid(columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.6em,
        ..slips.map(slip => ([If #slip.label:], markup(slip.feedback))).flatten())
    })
  }
}

#grid(columns: (1fr, auto), align: bottom,
  text(size: 17pt, weight: "bold")[#exam.course: Regularization], text(size: 14pt, name))
#if is-key { key() } else { paper() }
