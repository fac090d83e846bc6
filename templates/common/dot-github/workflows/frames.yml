# Replays every scenario, and keeps the report. Set the repository variable GNISTA_REPOSITORY to the
# git URL of gnista. To take a failed run's frames, download its artefact and run
# `gnista accept --from FOLDER`.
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
        shard: [1] # [1, 2, 3] spreads the scenarios over three machines.
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --baseline-rev builds an older commit.
      - name: Install gnista
        env:
          URL: ${{ vars.GNISTA_REPOSITORY }}
        run: |
          git clone --depth 1 "${URL:?set the repository variable GNISTA_REPOSITORY}" "$RUNNER_TEMP/gnista"
          sudo make -C "$RUNNER_TEMP/gnista" deps install
      - run: make
      - name: Check every frame
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: gnista check --shard ${{ matrix.shard }}/${{ strategy.job-total }} ${BASE:+--baseline-rev "$BASE"}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: gnista-out-${{ matrix.shard }}
          path: gnista-out
