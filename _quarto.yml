project:
  type: website
  # Only what is listed here is published. An assignment's private folder must stay off this list.
  render:
    - index.qmd
    - lectures/*.qmd
    - recap/*.qmd
    - activities/*.qmd
  pre-render: src/coursekit/site/settings.py
  post-render: src/coursekit/site/finish.py

website:
  title: "Regularization"
  page-navigation: true
  # The course extension brings its own search, so Quarto's box (here) and index (below) are off.
  search: false
  sidebar:
    title: "{{< setting course >}} · Regularization"
    style: docked
    contents:
      - href: index.qmd
        text: Start here
      - section: Background
        contents:
          - lectures/linear-regression.qmd
          - lectures/generalization.qmd
          - lectures/logistic-regression.qmd
      - section: The session
        contents:
          - href: lectures/regularization.qmd
            text: Lecture notes
          - recap/knowledge-check.qmd
          - href: recap/regularization.qmd
            text: Recap deck
          - href: activities/loan-desk.qmd
            text: Case study
          - recap/summary.qmd
          - recap/practice.qmd
      - section: In practice
        contents:
          - lectures/a-real-table.qmd
          - lectures/decisions.qmd
          - href: activities/homework.qmd
            text: Homework
          - lectures/trusting-a-short-list.qmd
          - lectures/conventions.qmd
          - activities/your-table.qmd
      - section: Going deeper
        contents:
          - lectures/elastic-net.qmd
          - lectures/rivals.qmd
          - lectures/svd.qmd
          - lectures/priors.qmd
          - lectures/from-scratch.qmd
  page-footer:
    center: "{{< setting course >}}, {{< setting session >}}. Every result on this page was [computed when the site was built](/index.qmd#sec-check)."

search: false
search-weight: 0.4
lang: en-GB
engine: jupyter
jupyter: python3
bibliography: references.bib
fig-format: svg
# Hidden cells reach the filters, for the notebook downloads, and are then deleted.
keep-hidden: true

filters:
  - course
  - explorables
  - theme

format:
  html:
    theme:
      light: [_extensions/theme/light.scss, _extensions/theme/properties.scss, _extensions/theme/pages.scss]
      dark: [_extensions/theme/dark.scss, _extensions/theme/properties.scss, _extensions/theme/pages.scss]
    respect-user-color-scheme: true
    syntax-highlighting: a11y
    toc: true
    toc-title: On this page
    grid:
      body-width: 760px
    code-overflow: scroll
    anchor-sections: false
    crossrefs-hover: false
    citations-hover: false
    footnotes-hover: false
