name: Install gnista
description: Builds one commit of gnista, caches it, and puts it on the PATH.
inputs:
  url:
    description: The git URL of gnista.
    default: "@URL@"
  commit:
    description: The whole hash of the commit. Change it to upgrade.
    default: "@COMMIT@"
runs:
  using: composite
  steps:
    - name: Name the build
      id: build
      shell: bash
      env:
        URL: ${{ inputs.url }}
        COMMIT: ${{ inputs.commit }}
      run: |
        if [[ -z $URL || -z $COMMIT ]]; then
          echo "::error::Fill in the defaults of url and commit in .github/actions/gnista/action.yml"
          exit 1
        fi
        source /etc/os-release
        echo "key=gnista-$ID-$VERSION_ID-$(uname -m)-$COMMIT" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v5
      id: cache
      with:
        path: ${{ runner.temp }}/gnista
        key: ${{ steps.build.outputs.key }}
    - name: Build gnista
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        URL: ${{ inputs.url }}
        COMMIT: ${{ inputs.commit }}
      run: |
        git init -q "$RUNNER_TEMP/gnista/source"
        cd "$RUNNER_TEMP/gnista/source"
        git fetch -q --depth 1 -- "$URL" "$COMMIT"
        git checkout -q FETCH_HEAD
        make deps install WITH=web PREFIX="$RUNNER_TEMP/gnista"
        make clean
    # Saved at once, so that a failing check does not cost the next run a build.
    - uses: actions/cache/save@v5
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/gnista
        key: ${{ steps.build.outputs.key }}
    - name: Install its libraries
      shell: bash
      run: |
        make -C "$RUNNER_TEMP/gnista/source" deps WITH=web
        echo "$RUNNER_TEMP/gnista/bin" >>"$GITHUB_PATH"
