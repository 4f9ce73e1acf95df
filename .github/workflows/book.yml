name: book

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - if: github.event_name == 'schedule'
        name: Install WebKit's driver, for its smoke test
        run: sudo apt-get update -qq && sudo apt-get install -y -qq webkit2gtk-driver xvfb
      - run: bash .ci/run
        env:
          CHROMIUM: google-chrome
      - if: vars.SOLUTIONS
        run: make book kit
        env:
          CHROMIUM: google-chrome
          SOLUTIONS: ${{ vars.SOLUTIONS }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  versions:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          # The newest, Colab's and the oldest. The last one is the default.
          python-version: |
            3.x
            3.13
            3.11
      - run: make test-versions

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  colab:
    needs: publish
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: |
          gh run download "$GITHUB_RUN_ID" --name github-pages --dir site
          tar --extract --file site/artifact.tar --directory site
          gh auth setup-git
          .ci/publish-colab site "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
