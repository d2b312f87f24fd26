# Each folder in .tools/ is rebuilt whole and marked ready last, so an interrupted set-up recovers.
BOOTSTRAP := .tools/bootstrap/ready
SITE_TOOLS := .tools/site/ready
DEV_TOOLS := .tools/site/dev/ready
BROWSER_TOOLS := .tools/browser/ready
OLD_PYTHON_TOOLS := .tools/python-3.9/ready

ACTIVATE := . ./toolchain/activate &&
PINNED := --constraint toolchain/requirements.txt
UV := UV_PYTHON_DOWNLOADS=never .tools/bootstrap/bin/uv --quiet
INSTALLER := src/coursekit/install_programs.py
INSTALL_PROGRAMS := .tools/bootstrap/bin/python $(INSTALLER)
NPM := npm --loglevel=error --no-audit --no-update-notifier --ignore-scripts >/dev/null

# $(call installers,PYTHON,FOLDER): uv, for Python's libraries, and rattler, for programs.
define installers
$1 -m venv $2
$2/bin/python -m pip install --quiet --disable-pip-version-check --no-cache-dir \
	$$(grep '^uv==' toolchain/requirements.txt) || \
	{ echo "ERROR: uv did not download. The set-up needs the network once." >&2; exit 1; }
$2/bin/uv --quiet pip install --python $2/bin/python $(PINNED) py-rattler
endef

# Installed programs record their own location, so a checkout that moved starts again.
ifneq ($(shell cat $(BOOTSTRAP) 2>/dev/null),$(shell pwd -P))
.PHONY: $(BOOTSTRAP)
endif

# Quarto walks every file of the checkout on every render, which would take it seconds with the
# tools inside. It does not follow links, so .tools is a link to this checkout's own cache folder.
TOOLS_HOME := "$${XDG_CACHE_HOME:-$$HOME/.cache}/regcourse/$$(pwd -P | cksum | cut -d ' ' -f 1)"

$(BOOTSTRAP):
	sh toolchain/check_machine
	echo Setting up in $(TOOLS_HOME), once
	rm -rf .tools $(TOOLS_HOME)
	mkdir -p $(TOOLS_HOME)
	ln -s $(TOOLS_HOME) .tools
	$(call installers,python3,$(@D))
	pwd -P > $@

$(SITE_TOOLS): $(BOOTSTRAP) pyproject.toml toolchain/site.txt toolchain/requirements.txt
	echo "Installing Python, Quarto and KaTeX"
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/site.txt
	echo "Installing the libraries"
	$(UV) pip install --python $(@D)/bin/python $(PINNED) --editable .
	$(ACTIVATE) $(NPM) install --global --prefix $(@D) minisearch@7.3.0
	touch $@

$(DEV_TOOLS): $(SITE_TOOLS)
	echo "Installing the libraries that check and test"
	$(UV) pip install --python .tools/site/bin/python $(PINNED) --group dev
	mkdir -p $(@D)
	touch $@

# axe checks accessibility in the tests.
$(BROWSER_TOOLS): $(BOOTSTRAP) toolchain/browser.txt | $(DEV_TOOLS)
	echo "Installing Firefox"
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/browser.txt
	$(ACTIVATE) $(NPM) install --no-save --prefix $(@D) axe-core@4.14.1
	touch $@

# For the tests: the first steps of the set-up again, from the oldest Python that it supports.
$(OLD_PYTHON_TOOLS): $(BROWSER_TOOLS) toolchain/python-3.9.txt $(INSTALLER)
	echo "Installing Python 3.9, to try the set-up from it"
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/python-3.9.txt
	$(call installers,$(@D)/bin/python3,$(@D)/bootstrap)
	$(@D)/bootstrap/bin/python $(INSTALLER) $(@D)/browser toolchain/browser.txt
	touch $@

# The page-weight benchmark's point of comparison.
MATHJAX := .tools/mathjax/ready
$(MATHJAX): $(BOOTSTRAP) | $(SITE_TOOLS)
	echo "Installing MathJax"
	rm -rf $(@D)
	$(ACTIVATE) $(NPM) install --no-save --prefix $(@D) mathjax@2.7.9
	touch $@

.PHONY: clean pins
clean: ## remove the tools and the rendered site
	rm -rf .tools $(TOOLS_HOME) .quarto _site

pins: $(SITE_TOOLS) ## refresh the pinned libraries
	$(UV) pip compile pyproject.toml --group dev --python .tools/site/bin/python --upgrade \
		--no-annotate --no-header --output-file toolchain/requirements.txt
