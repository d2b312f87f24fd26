-- Prints each lesson's title and multiple-choice questions, as the site's own parser reads them.
local request = pandoc.json.decode(pandoc.system.read_file(arg[1]))
local KINDS = { fig = "Figure", tbl = "Table", eq = "Equation" }

local file
package.preload["../stop"] = function()
  return function(cause)
    io.stderr:write(("%s: %s\n"):format(file, cause))
    os.exit(1)
  end
end
local parse = dofile(request.parser)

-- Numbered from the source, since a figure that a cell draws is in no document until it has run.
local function name_labels(source)
  local names, counts = {}, {}
  for line in source:gmatch("[^\n]+") do
    local label = line:match("^#| label: *([%w_-]+)") or line:match("{#([%w_-]+)") or ""
    local kind = KINDS[label:match("^(%a+)%-")]
    if kind then
      counts[kind] = (counts[kind] or 0) + 1
      names[label] = kind .. " " .. counts[kind]
    end
  end
  return names
end

local function read_lesson(lesson)
  file = lesson.file
  local doc = pandoc.read((lesson.markdown:gsub("```{python}", "```python")))
  local title, names = pandoc.utils.stringify(doc.meta.title or file), name_labels(lesson.source)
  local checks = pandoc.List()

  -- A quiz has none of the page around it.
  local function standing_alone(blocks)
    local alone = pandoc.Pandoc(blocks, { bibliography = request.bibliography, ["suppress-bibliography"] = true })
    local has_citation = false
    alone = alone:walk({
      Cite = function(cite)
        local label = cite.citations[1].id
        local name = names[label] or label:match("^sec%-") and "a section"
        has_citation = has_citation or not name
        return name and pandoc.Inlines(name .. " of the lesson")
      end,
      Link = function(link)
        if link.target:match("^#") then
          return link.content .. pandoc.Inlines(" of the lesson")
        end
        return not link.target:match("^https?:") and link.content or nil
      end,
      Note = function(note) return pandoc.Inlines(" (") .. pandoc.utils.blocks_to_inlines(note.content) .. { ")" } end,
      Image = function(image) return pandoc.Emph(image.attributes["fig-alt"] or image.caption) end,
    })
    alone = has_citation and pandoc.utils.citeproc(alone) or alone
    return pandoc.write(alone, "markdown-citations", { wrap_text = "none" })
  end

  parse.replace_questions(doc, function(question)
    if #question.options > 0 then
      checks:insert({
        text = standing_alone(question.prompt),
        options = question.options:map(function(option)
          return {
            text = standing_alone({ pandoc.Para(option.text) }),
            is_right = option.correct,
            feedback = standing_alone(option.explanation),
          }
        end),
      })
    end
    return {}
  end)
  return { title = title, checks = checks }
end

print(pandoc.json.encode(request.lessons:map(read_lesson)))
