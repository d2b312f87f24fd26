#!/usr/bin/env bash
# Gradescope runs this once, as root, from /autograder/source.
set -euo pipefail
cd "$(dirname "$0")"
tools=$(dirname "$PWD")/venv
umask 022

if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3 python3-venv
fi
# The image's own Python is too old for what Colab accepts. It only installs the two that grade.
python3 -m venv "$tools/installer"
"$tools/installer/bin/python" -m pip install --quiet $(grep -E '^(py-rattler|uv)==' requirements.txt)
"$tools/installer/bin/python" -m coursekit.grading.environments "$tools/newest" requirements.txt
colab=$(REGCOURSE_CACHE=$tools "$tools/newest/bin/python" -c \
    "from coursekit.grading.environments import colab_python; print(colab_python())")
# Builds the font lists now, and not once for every submission.
for python in "$tools/newest/bin/python" "$colab"; do
    "$python" -c "import matplotlib.font_manager"
done
