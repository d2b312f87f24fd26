NOTEBOOK_TOOLS := .tools/sklearn-1.9/ready .tools/sklearn-1.10/ready
ASSIGNMENT_TOOLS := $(NOTEBOOK_TOOLS) .tools/gradescope/ready
OTTER_TOOLS := .tools/otter/ready

.PHONY: instructor grade

instructor: $(SITE_TOOLS) ## write the solutions, guides and Gradescope zips to _instructor/
	$(ACTIVATE) regcourse instructor

# The paths travel in the environment, unexpanded, so neither make nor the shell interprets them.
unexport SUBMISSIONS OUT ROSTER
grade: export GRADE_SUBMISSIONS := $(or $(value SUBMISSIONS),submissions)
grade: export GRADE_OUT := $(or $(value OUT),grades)
grade: export GRADE_ROSTER := $(value ROSTER)
grade: $(SITE_TOOLS) ## grade a folder of notebooks [SUBMISSIONS=DIR] [OUT=DIR] [ROSTER=FILE]
	$(ACTIVATE) regcourse grade $(if $(filter 1 yes,$(UNCONFINED)),--unconfined) \
		--roster="$$GRADE_ROSTER" -- "$$GRADE_SUBMISSIONS" "$$GRADE_OUT"

# What a student or the benchmark's peer has installed: none of these holds our package.
$(NOTEBOOK_TOOLS) $(OTTER_TOOLS): .tools/%/ready: toolchain/assignments/%.txt $(SITE_TOOLS)
	echo "Installing the environment $*"
	rm -rf $(@D)
	$(UV) venv --python .tools/site/bin/python $(@D)
	$(UV) pip install --python $(@D)/bin/python -r $<
	touch $@

.tools/gradescope/ready: $(BOOTSTRAP) toolchain/assignments/gradescope.txt
	echo "Installing the Python of Gradescope's image"
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/assignments/gradescope.txt
	touch $@
