.PHONY: exam

# The values travel in the environment, unexpanded, so neither make nor the shell interprets them.
unexport VERSIONS SEED TOPICS QUESTIONS OUT
exam: export EXAM_VERSIONS := $(value VERSIONS)
exam: export EXAM_SEED := $(value SEED)
exam: export EXAM_TOPICS := $(value TOPICS)
exam: export EXAM_QUESTIONS := $(value QUESTIONS)
exam: export EXAM_OUT := $(value OUT)
exam: $(SITE_TOOLS) ## write papers, keys and LMS pools [VERSIONS=3] [SEED=N] [TOPICS=A,B] [QUESTIONS=N] [OUT=DIR]
	$(ACTIVATE) regcourse exam --versions="$$EXAM_VERSIONS" --seed="$$EXAM_SEED" \
		--topics="$$EXAM_TOPICS" --questions="$$EXAM_QUESTIONS" --out="$$EXAM_OUT"
