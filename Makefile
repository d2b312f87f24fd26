.DEFAULT_GOAL := site
.SILENT:
MAKEFLAGS += --no-print-directory
.PHONY: help site data publish preview pdf lint test bench
BROWSERS ?= firefox

include toolchain/setup.mk
include toolchain/assignments.mk
include toolchain/exams.mk
include toolchain/report.mk
include toolchain/runtime.mk

help: ## list these commands
	awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

# The settings are read first, since Quarto's own complaint about them would name no fix.
site: $(SITE_TOOLS) ## set everything up and render _site/ (the default)
	$(ACTIVATE) python -m coursekit.site.settings
	$(ACTIVATE) python -m coursekit.site.build

data: $(SITE_TOOLS) ## download UCLA's admissions file to data/binary.csv, and check it
	$(ACTIVATE) python -m coursekit.site.fetch_admissions

preview: $(SITE_TOOLS) ## serve the site, with live reload
	$(ACTIVATE) python -m coursekit.site.settings
	$(ACTIVATE) python -m coursekit.site.preview

pdf: site $(BROWSER_TOOLS) ## print the deck, the handout, the lecture and the summary to _pdf/
	$(ACTIVATE) python -m coursekit.site.pdf

# One real date for every step: not a pretended one, and not two if midnight passes.
publish: export REGCOURSE_TODAY := $(shell date +%Y-%m-%d)
publish: $(DEV_TOOLS) ## render, search the site for solutions, and push it to the public repository
	$(ACTIVATE) python -m coursekit.site.publishing check
	$(MAKE) site
	$(ACTIVATE) pytest --quiet tests/*/test_leaks.py
	$(ACTIVATE) python -m coursekit.site.publishing push

lint: $(DEV_TOOLS) ## check the code's style and types
	$(ACTIVATE) ruff check . && ruff format --check . && mypy && lint-imports

# Two cores have room for three workers, since tests also wait. A file's tests share its fixtures.
test: $(DEV_TOOLS) $(BROWSER_TOOLS) $(ASSIGNMENT_TOOLS) $(OLD_PYTHON_TOOLS) ## lint, render and test [BROWSERS="firefox chromium"]
	$(MAKE) --jobs 2 lint site
	$(ACTIVATE) actionlint .github/workflows/*.yml
	$(ACTIVATE) pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder --browsers "$(BROWSERS)"

bench: site $(BROWSER_TOOLS) $(MATHJAX) $(OTTER_TOOLS) $(GLMNET_TOOLS) ## measure speed and page weight [ONLY=NAME]
	$(ACTIVATE) python -m benchmarks $(ONLY)
