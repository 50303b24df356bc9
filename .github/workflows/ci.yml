name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pinned:
    name: Lint, build and test on the pinned DSH
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      # Without a `chromium` on PATH, .ci/run calls apt-get, which needs root. The runner always has Chrome.
      - name: Use the runner's Chrome as chromium
        run: |
          mkdir -p "$RUNNER_TEMP/bin"
          ln -s "$(which google-chrome)" "$RUNNER_TEMP/bin/chromium"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: .ci/run

  latest:
    name: End-to-end tests on the latest DSH
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      # Outside the checkout, so that the project's pins and overrides do not apply to it.
      - name: Install the latest DSH
        run: |
          npm install --global --prefix "$RUNNER_TEMP/dsh" @deepseek-ai/dsh@latest
          "$RUNNER_TEMP/dsh/bin/dsh" --version
          echo "DSH_BIN=$RUNNER_TEMP/dsh/bin/dsh" >> "$GITHUB_ENV"
          echo "CHROMIUM=$(which google-chrome)" >> "$GITHUB_ENV"
      - name: Run every test file that launches dsh
        run: |
          mapfile -t files < <(grep -rl --include='*.test.js' 'harness/dsh.js' test)
          node --test --test-timeout=10000 "${files[@]}"
