# Pushing a tag such as v0.4.0 makes a draft release with the three downloads, and publishes the browser build as a page.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/web page
      - run: mkdir page/notices && cp assets/font-notices.txt page/notices/fonts.txt
      - run: python3 .ci/notices.py wasm32-unknown-unknown > page/notices/crates.txt
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: page
      - uses: actions/upload-pages-artifact@v3
        with:
          path: page

  # Debian 12 is the oldest system on which the Linux download is to run. Windows's is cross-compiled there.
  linux-and-windows:
    needs: web
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    strategy:
      matrix:
        target: [x86_64-unknown-linux-gnu, x86_64-pc-windows-gnu]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: page
      - run: apt-get update && apt-get install --yes pkg-config libasound2-dev gcc-mingw-w64-x86-64 python3
      - run: WEB=page .ci/package ${{ matrix.target }} downloads
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.target }}
          path: downloads

  macos:
    needs: web
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: page
          path: page
      - run: WEB=page .ci/package aarch64-apple-darwin downloads
      - uses: actions/upload-artifact@v4
        with:
          name: download-macos
          path: downloads

  release:
    needs: [linux-and-windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
          path: downloads
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: web
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
