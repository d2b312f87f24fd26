-- Reads the Markdown of a question, and stops the render if it is malformed.
local stop = require("../stop")

local KINDS = {
  question = { title = "Self-check", answer_title = "Model answer" },
  exercise = { title = "Exercise", answer_title = "Solution" },
  coding = { title = "Coding exercise", answer_title = "Solution" },
}
-- Pandoc has already turned [x] and [ ] into these.
local IS_CORRECT = { ["☒"] = true, ["☐"] = false }

local function box(item)
  local first = item[1] and item[1].content and item[1].content[1]
  return first and first.t == "Str" and IS_CORRECT[first.text] ~= nil and first.text
end

local function is_answer(block)
  return block.t == "Div" and block.classes:includes("answer")
end

local function read_options(list, fail)
  local options = pandoc.List()
  for number, item in ipairs(list.content) do
    if not box(item) then
      fail(("option %d must start with [ ] or [x]"):format(number))
    elseif #item < 2 then
      fail(("option %d needs an explanation, indented under it after a blank line"):format(number))
    end
    options:insert({
      letter = string.char(64 + number),
      correct = IS_CORRECT[box(item)],
      text = pandoc.Inlines({ table.unpack(item[1].content, 3) }),
      explanation = pandoc.Blocks({ table.unpack(item, 2) }),
    })
  end
  local correct = options:filter(function(option) return option.correct end)
  if #options < 2 then
    fail("it needs at least two options")
  elseif #correct ~= 1 then
    fail(("exactly one option must be marked [x], and %d are"):format(#correct))
  end
  return options
end

local function read_question(div, title, section)
  local function fail(cause)
    local opening = pandoc.utils.stringify(div.content[1] or ""):match("^(%S*%s?%S*%s?%S*%s?%S*%s?%S*)")
    stop(('%s ("%s…"), under "%s": %s'):format(title, opening, section, cause), opening:match("^%S*%s?%S*%s?%S*"))
  end
  local prompt = div.content:clone()
  local last = prompt:remove()
  local question = { attr = div.attr, title = title, prompt = prompt, options = {} }
  if last and is_answer(last) and #last.content > 0 then
    question.answer = last.content
  elseif last and last.t == "BulletList" and last.content:find_if(box) then
    question.options = read_options(last, fail)
  else
    fail("it must end with a list of [ ] and [x] options, or with a ::: {.answer} that has text")
  end
  if #prompt == 0 then
    fail("it asks nothing before its options or answer")
  end
  for _, block in ipairs(prompt) do
    if is_answer(block) or (block.t == "BulletList" and block.content:find_if(box)) then
      fail("it may have one list of options or one answer, at its end")
    end
  end
  return question
end

-- Replaces each question, in reading order, by render(question).
local function replace_questions(doc, render)
  local section, counts = "the title", {}
  return doc:walk({
    traverse = "topdown",
    Header = function(header) section = pandoc.utils.stringify(header) end,
    Div = function(div)
      for class, kind in pairs(KINDS) do
        if div.classes:includes(class) then
          counts[class] = (counts[class] or 0) + 1
          local question = read_question(div, kind.title .. " " .. counts[class], section)
          question.answer_title, question.is_exercise = kind.answer_title, class ~= "question"
          return render(question), false
        end
      end
      if is_answer(div) then
        stop(('an answer under "%s" is outside any .question or .exercise'):format(section))
      end
    end,
  })
end

return { replace_questions = replace_questions }
