title: Checks, downloads, questions, coding exercises, search, the countdown and math
version: 1.0.0
quarto-required: ">=1.9.0"
contributes:
  shortcodes:
    - settings/setting.lua
  filters:
    - path: checks/cells.lua
      at: pre-ast
    - path: coding/coding.lua
      at: pre-ast
    - path: downloads/downloads.lua
      at: pre-ast
    - path: questions/questions.lua
      at: pre-ast
    - path: countdown/countdown.lua
      at: pre-ast
    - path: deck/deck.lua
      at: pre-ast
    - path: search/search.lua
      at: pre-ast
    - path: checks/references.lua
      at: post-render
    - path: practice/unpack.lua
      at: post-render
    - path: math/math.lua
      at: post-render
    - path: practice/practice.lua
      at: post-render
