NOTEBOOK_TOOLS := .tools/sklearn-1.6/ready .tools/sklearn-1.9/ready .tools/sklearn-1.10/ready
CASESTUDY_TOOLS := $(NOTEBOOK_TOOLS) .tools/gradescope/ready
OTTER_TOOLS := .tools/otter/ready

.PHONY: instructor grade

instructor: $(SITE_TOOLS) ## write the solutions, guides and Gradescope zips to _instructor/
	$(ACTIVATE) regcourse instructor

# The folders travel in the environment, unexpanded, so neither make nor the shell interprets them.
unexport SUBMISSIONS OUT
grade: export GRADE_SUBMISSIONS := $(or $(value SUBMISSIONS),submissions)
grade: export GRADE_OUT := $(or $(value OUT),grades)
grade: $(SITE_TOOLS) ## grade a folder of notebooks [SUBMISSIONS=DIR] [OUT=DIR]
	@$(ACTIVATE) regcourse grade -- "$$GRADE_SUBMISSIONS" "$$GRADE_OUT"

# What a student or the benchmark's peer has installed: none of these holds our package.
$(NOTEBOOK_TOOLS) $(OTTER_TOOLS): .tools/%/ready: toolchain/casestudy/%.txt $(SITE_TOOLS)
	rm -rf $(@D)
	$(UV) venv --python .tools/site/bin/python $(@D)
	$(UV) pip install --python $(@D)/bin/python --compile-bytecode -r $<
	touch $@

.tools/gradescope/ready: .tools/bootstrap/ready toolchain/casestudy/gradescope.txt
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/casestudy/gradescope.txt
	touch $@
