name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    # Daily, so that the notebooks appear on their date.
    - cron: "17 6 * * *"
    # Only with COURSE_TIME_ZONE set, so that some run falls between its midnight and class.
    - cron: "17 0,12,18 * * *"

permissions:
  contents: read

env:
  TZ: ${{ vars.COURSE_TIME_ZONE || 'UTC' }}
  PUBLISH_HOST_KEY: github.com ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl

jobs:
  due:
    if: >-
      github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
      && (github.event.schedule != '17 0,12,18 * * *' || vars.COURSE_TIME_ZONE != '')
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    outputs:
      publish: ${{ steps.due.outputs.publish }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install PyYAML
        run: |
          python3 -m venv "$RUNNER_TEMP/python"
          "$RUNNER_TEMP/python/bin/pip" install --quiet --constraint toolchain/requirements.txt pyyaml
      - name: Stop if this is a scheduled run and no release is due
        id: due
        env:
          PUBLISH_KEY: ${{ secrets.PUBLISH_KEY }}
        run: PYTHONPATH=src "$RUNNER_TEMP/python/bin/python" -m coursekit.site.publishing due

  publish:
    needs: due
    if: needs.due.outputs.publish == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    # Here and not on the whole workflow, where a run with nothing due could displace one that has.
    concurrency: publish
    steps:
      - uses: actions/checkout@v6
        with:
          # The newest commit, so that a late or repeated run never puts an older site back.
          ref: main
          persist-credentials: false
      - name: Get the real admissions table
        run: make data || echo "::warning::UCLA's file was not downloaded. See docs/data.md."
      - name: Render, search the site for solutions, and push it to the public repository
        env:
          PUBLISH_KEY: ${{ secrets.PUBLISH_KEY }}
        run: make publish

  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    concurrency:
      group: test-${{ github.ref }}
      cancel-in-progress: true
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: make test BROWSERS="firefox chromium"
