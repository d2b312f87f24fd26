title: Figures in the page, still or with a slider
version: 1.0.0
quarto-required: ">=1.9.0"
contributes:
  filters:
    - path: explorables.lua
      at: post-quarto
