#!/usr/bin/env bash
# Gradescope runs this once, as root, from /autograder/source.
set -euo pipefail
source_folder=$(cd "$(dirname "$0")" && pwd)
venv=$(dirname "$source_folder")/venv
umask 022

if ! python3 -c "import ensurepip" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3 python3-venv
fi
python3 -m venv "$venv"
"$venv/bin/python" -m pip install --quiet --requirement "$source_folder/requirements.txt"
# Builds the font list now, and not once for every submission.
"$venv/bin/python" -c "import matplotlib.font_manager"
