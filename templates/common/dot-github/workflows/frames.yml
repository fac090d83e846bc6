# Replays every scenario, and keeps one report as the artefact "report". To take a failed run's
# frames, download that and run `gnista accept --from FOLDER`. The artefact "page" is the game
# itself, as one web page.
name: frames
on: [push, pull_request]
permissions:
  contents: read
env:
  GNISTA: gnista # The Makefile may name the copy that made this project.
jobs:
  check:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1/1] # [1/3, 2/3, 3/3] spreads the scenarios over three machines.
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # For the expected pictures, an older commit is built.
      - uses: ./.github/actions/gnista
      - run: make
      - name: Check every frame
        run: gnista check --shard ${{ matrix.shard }} --baseline-auto
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ strategy.job-index }}
          path: gnista-out
          include-hidden-files: true
  report:
    needs: check
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/gnista
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards
        # One artefact is unpacked straight into the folder, and several each into its own.
        run: if [ -e shards/results.json ]; then gnista report shards; else gnista report shards/*; fi
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: gnista-out
          include-hidden-files: true
  page:
    needs: check
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/gnista
      - run: make web
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: build/web/index.html
