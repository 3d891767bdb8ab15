name: Release
on:
  push: { tags: ['v*'] }
  workflow_dispatch:
permissions: { contents: write }

jobs:
  package:
    strategy:
      matrix: { os: [ubuntu-latest, macos-latest, windows-latest] }
    runs-on: ${{ matrix.os }}
    defaults: { run: { shell: bash } }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci
      # A .deb must name a home page.
      - run: npm run package -- -c.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with: { name: '${{ matrix.os }}', path: release/judou-*.* }

  publish:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with: { merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" judou-* --draft --repo "$GITHUB_REPOSITORY"
        env: { GH_TOKEN: '${{ github.token }}' }
