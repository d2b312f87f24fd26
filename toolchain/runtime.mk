# What runs the coding exercises in a reader's browser. A render copies its python/ into the site.
RUNTIME := .tools/runtime/ready

site preview publish: $(RUNTIME)

$(RUNTIME): $(BOOTSTRAP) $(wildcard toolchain/runtime/*.*) | $(SITE_TOOLS)
	echo "Installing Python for the reader's browser"
	rm -rf $(@D)
	mkdir $(@D)
	cp toolchain/runtime/*.js* $(@D)
	$(ACTIVATE) cd $(@D) && $(NPM) ci
	$(UV) pip install --python .tools/site/bin/python --target $(@D)/numpy --only-binary :all: \
		--python-platform wasm32-pyemscripten_2026_0 --python-version 3.14 \
		--no-cache --require-hashes -r toolchain/runtime/numpy.txt
	$(ACTIVATE) esbuild $(@D)/codemirror.js --bundle --minify --format=esm --log-level=warning \
		--outdir=$(@D)/python
	$(ACTIVATE) python toolchain/runtime/pack.py $(@D)
	rm -r $(@D)/node_modules $(@D)/numpy
	touch $@
