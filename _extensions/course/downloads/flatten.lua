-- Reduces a page to plain blocks and code cells. Of all its divs, only these kinds are left.
local questions = require("../questions/parse")
local settings = require("../settings/read")

local KEPT = pandoc.List({ "answer", "caption", "notes", "output", "question" })
local KINDS = { fig = "Figure", tbl = "Table", eq = "Equation" }

local function bold(text)
  return pandoc.Para({ pandoc.Strong(text) })
end

-- What each label is called in the text: "Figure 2", or a section's title.
local function name_labels(doc)
  local names, counts = {}, {}
  local function count(label)
    local kind = KINDS[label:match("^(%a+)%-")]
    if kind and not names[label] then
      counts[kind] = (counts[kind] or 0) + 1
      names[label] = kind .. " " .. counts[kind]
    end
  end
  doc:walk({
    traverse = "topdown",
    Header = function(header) names[header.identifier] = "“" .. pandoc.utils.stringify(header) .. "”" end,
    Div = function(div) count(div.identifier) end,
    Figure = function(figure) count(figure.identifier) end,
    Str = function(word) count(word.text:match("^{#([%w-]+)") or "") end,
  })
  return names
end

local function plain_question(question)
  local blocks = pandoc.Blocks({ bold(question.title) }) .. question.prompt
  local answer = question.answer or pandoc.Blocks({})
  for _, option in ipairs(question.options) do
    blocks:insert(pandoc.Para(pandoc.Inlines(option.letter .. ": ") .. option.text))
    answer:insert(bold(option.letter .. (option.correct and " is correct." or " is not.")))
    answer:extend(option.explanation)
  end
  blocks:insert(pandoc.Div(answer, { class = "answer", summary = question.is_exercise and "Solution" or "Answer" }))
  return pandoc.Div(blocks, { class = question.is_exercise and "question exercise" or "question" })
end

local function caption(name, text)
  return pandoc.Div(pandoc.Para(pandoc.Inlines({ pandoc.Strong(name .. "."), pandoc.Space() }) .. text), { class = "caption" })
end

local function inlines(markdown)
  return pandoc.utils.blocks_to_inlines(pandoc.read(markdown).blocks)
end

-- Each result of a cell is marked .output: the Markdown copy keeps it, and a notebook recomputes it.
local function plain_div(div, name)
  local classes, blocks = div.classes, div.content
  local alt = div.attributes["data-alt"] or div.attributes.alt
  if classes:includes("hidden") then
    return {}
  elseif alt then -- it holds raw HTML, and these words stand in for it
    local kind = classes:includes("with-slider") and "Figure with a slider: " or ""
    return pandoc.Div(pandoc.Para(pandoc.Emph(kind .. alt)), { class = "output" })
  elseif classes:includes("panel-tabset") or (classes[1] or ""):match("^callout") and not div.attributes.title then
    blocks = blocks:walk({ Header = function(header) return bold(header.content) end })
  elseif div.attributes["tbl-cap"] then
    blocks:insert(caption(name, inlines(div.attributes["tbl-cap"])))
  elseif name and blocks[#blocks].t == "Para" then
    blocks[#blocks] = caption(name, blocks[#blocks].content)
  elseif div.attributes.title then
    blocks:insert(1, bold(inlines(div.attributes.title)))
  elseif classes:includes("notes") then
    blocks:insert(1, bold("Speaker notes"))
  end
  if classes:includes("cell-output") then
    return blocks:map(function(block)
      return block.t == "Div" and block or pandoc.Div(block, { class = "output" })
    end)
  end
  return KEPT:includes(classes[1]) and pandoc.Div(blocks, div.attr) or blocks
end

-- A table written by hand has its label and options at the end of its caption.
local function plain_table(table, names)
  local text = pandoc.write(pandoc.Pandoc(table.caption.long), "markdown", { wrap_text = "none" })
  local name = names[text:match("{\\?#([%w-]+)")]
  table.caption = {}
  return name and { table, caption(name, inlines(text:match("^(.*){\\?#"))) } or table
end

return function(doc)
  local names, cites_works = name_labels(doc), doc.meta.nocite ~= nil
  doc = questions.replace_questions(doc, plain_question):walk({
    Cite = function(cite)
      local name = names[cite.citations[1].id]
      cites_works = cites_works or not name
      return name and pandoc.Inlines(name)
    end,
    Str = function(word)
      local name = names[word.text:match("^{#(eq%-.+)}$")]
      return name and pandoc.Str("(" .. name .. ")")
    end,
    Link = function(link) return pandoc.Link(link.content, (link.target:gsub("%.qmd", ".html"))) end,
    Image = function(image) return pandoc.Image(image.attributes["fig-alt"] or "", image.src) end,
    Span = function(span)
      local setting = settings[(span.attributes["data-raw"] or ""):match("^{{< setting (%w+)")]
      return setting and pandoc.Inlines(setting) or span.content
    end,
    Header = function(header) return pandoc.Header(header.level, header.content, { id = header.identifier }) end,
    Table = function(table) return plain_table(table, names) end,
    Figure = function(figure)
      local text = pandoc.utils.blocks_to_inlines(figure.caption.long)
      return figure.content .. { caption(names[figure.identifier] or "Figure", text) }
    end,
    Div = function(div) return plain_div(div, names[div.identifier]) end,
  })
  doc.blocks:insert(1, pandoc.Header(1, doc.meta.title))
  return (cites_works and pandoc.utils.citeproc(doc) or doc):walk({
    Div = function(div) return not KEPT:includes(div.classes[1]) and div.content or nil end,
    Span = function(span) return span.content end,
    Cite = function(cite) return cite.content end,
  })
end
