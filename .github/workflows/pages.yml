# Publishes the page at https://OWNER.github.io/REPOSITORY/. docs/web.md has the two settings that a fork needs.
name: Publish the page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12 # for the Emscripten that the tests use
    steps:
      - uses: actions/checkout@v4
      - run: sh etc/build/packages.sh install web
      - run: make -j"$(nproc)" web
      - run: mkdir site && cp build/web/index.html site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
