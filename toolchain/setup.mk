# Each folder in .tools/ is rebuilt whole and marked ready last, so an interrupted set-up recovers.
UV := UV_PYTHON_DOWNLOADS=never .tools/bootstrap/bin/uv --quiet
INSTALL_PROGRAMS := .tools/bootstrap/bin/python toolchain/install_programs.py
# py-rattler 0.25 is the last for Python 3.9, which is the python3 of macOS.
INSTALLERS := py-rattler==0.25.0 uv==0.14.0
SITE_TOOLS := .tools/site/ready
BROWSER_TOOLS := .tools/browser/ready
OLD_PYTHON_TOOLS := .tools/python-3.9/ready
ACTIVATE := . ./toolchain/activate &&
NPM_INSTALL := $(ACTIVATE) npm install --silent --no-save --ignore-scripts --prefix

# Installed programs record their own location, so a checkout that moved starts again.
ifneq ($(shell cat .tools/bootstrap/ready 2>/dev/null),$(shell pwd -P))
.PHONY: .tools/bootstrap/ready
endif

# Quarto walks every file of the checkout on every render, which would take it seconds with the
# tools inside. It does not follow links, so .tools is a link to this checkout's own cache folder.
TOOLS_HOME := "$${XDG_CACHE_HOME:-$$HOME/.cache}/regcourse/$$(pwd -P | cksum | cut -d ' ' -f 1)"

.tools/bootstrap/ready:
	@sh toolchain/check_machine
	rm -rf .tools $(TOOLS_HOME)
	mkdir -p $(TOOLS_HOME)
	ln -s $(TOOLS_HOME) .tools
	python3 -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet $(INSTALLERS)
	pwd -P > $@

$(SITE_TOOLS): .tools/bootstrap/ready pyproject.toml toolchain/site.txt toolchain/requirements.txt
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/site.txt
	$(UV) pip install --python $(@D)/bin/python --compile-bytecode -r toolchain/requirements.txt -e .
	$(NPM_INSTALL) $(@D) --global minisearch@7.3.0
	touch $@

# axe checks accessibility in the tests. MathJax is the benchmark's point of comparison.
$(BROWSER_TOOLS): $(SITE_TOOLS) toolchain/browser.txt
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/browser.txt
	$(NPM_INSTALL) $(@D) axe-core@4.14.1 mathjax@2.7.9
	touch $@

# For the tests: the first steps of the set-up again, from the oldest Python that it supports.
$(OLD_PYTHON_TOOLS): $(BROWSER_TOOLS) toolchain/python-3.9.txt toolchain/install_programs.py
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/python-3.9.txt
	$(@D)/bin/python3 -m venv $(@D)/bootstrap
	$(@D)/bootstrap/bin/python -m pip install --quiet $(INSTALLERS)
	$(@D)/bootstrap/bin/python toolchain/install_programs.py $(@D)/browser toolchain/browser.txt
	touch $@

.PHONY: clean pins
clean: ## remove the tools and the rendered site
	rm -rf .tools $(TOOLS_HOME) .quarto _site

pins: $(SITE_TOOLS) ## refresh the pinned libraries
	$(UV) pip compile pyproject.toml --group dev --python .tools/site/bin/python --upgrade \
		--no-annotate --no-header --output-file toolchain/requirements.txt
