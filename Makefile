.DEFAULT_GOAL := site
.PHONY: site preview pdf lint test bench
BROWSERS ?= firefox

include toolchain/setup.mk
include toolchain/casestudy.mk

site: $(SITE_TOOLS)
	$(ACTIVATE) quarto render

preview: $(SITE_TOOLS)
	$(ACTIVATE) python -m coursekit.site.preview

pdf: site $(BROWSER_TOOLS)
	$(ACTIVATE) python -m coursekit.site.pdf

lint: $(SITE_TOOLS)
	$(ACTIVATE) ruff check . && ruff format --check . && mypy

test: lint site $(BROWSER_TOOLS) $(CASESTUDY_TOOLS)
	$(ACTIVATE) actionlint .github/workflows/*.yml
	$(ACTIVATE) pytest --numprocesses 2 --browsers "$(BROWSERS)"

bench: site $(BROWSER_TOOLS) $(OTTER_TOOLS)
	$(ACTIVATE) python -m benchmarks $(ONLY)
