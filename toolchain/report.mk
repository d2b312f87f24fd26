GLMNET_TOOLS := .tools/glmnet/ready

.PHONY: report

# Names travel in the environment, unexpanded, so neither make nor the shell interprets them.
# Only the command line counts, since some shells set a GROUP or a TIME of their own.
unexport DATA OUTCOME OUT GROUP TIME IGNORE
given = $(if $(findstring command line,$(origin $1)),$(value $1))
report: export REPORT_DATA := $(call given,DATA)
report: export REPORT_OUTCOME := $(call given,OUTCOME)
report: export REPORT_OUT := $(or $(call given,OUT),report)
report: export REPORT_GROUP := $(call given,GROUP)
report: export REPORT_TIME := $(call given,TIME)
report: export REPORT_IGNORE := $(call given,IGNORE)
report: $(SITE_TOOLS) ## write a memo on DATA=FILE OUTCOME=COLUMN [OUT=DIR] [GROUP=] [TIME=] [IGNORE=a,b]
	$(ACTIVATE) python -m regcourse.report --outcome="$$REPORT_OUTCOME" --out="$$REPORT_OUT" \
		--group="$$REPORT_GROUP" --time="$$REPORT_TIME" --ignore="$$REPORT_IGNORE" -- "$$REPORT_DATA"

# The report's peer in the benchmark.
$(GLMNET_TOOLS): $(BOOTSTRAP) toolchain/glmnet.txt
	echo "Installing R and glmnet"
	rm -rf $(@D)
	$(INSTALL_PROGRAMS) $(@D) toolchain/glmnet.txt
	touch $@
