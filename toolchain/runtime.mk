# What runs the coding exercises in a reader's browser. A render copies its python/ into the site.
RUNTIME := .tools/runtime/ready

site preview publish: $(RUNTIME)

$(RUNTIME): $(wildcard toolchain/runtime/*.*) | $(SITE_TOOLS)
	rm -rf $(@D)
	mkdir $(@D)
	cp toolchain/runtime/*.js* $(@D)
	$(ACTIVATE) cd $(@D) && npm ci --silent --ignore-scripts
	$(UV) pip install --python .tools/site/bin/python --target $(@D)/numpy --only-binary :all: \
		--python-platform wasm32-pyemscripten_2026_0 --python-version 3.14 \
		--require-hashes -r toolchain/runtime/numpy.txt
	$(ACTIVATE) esbuild $(@D)/codemirror.js --bundle --minify --format=esm --log-level=warning \
		--outdir=$(@D)/python
	$(ACTIVATE) python toolchain/runtime/pack.py $(@D)
	touch $@
