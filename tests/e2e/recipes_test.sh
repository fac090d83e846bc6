#!/bin/bash
# The recipes of docs/other-languages.md, taken from the page itself.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# recipe FILE...: writes the blocks of code whose first line names those files.
recipe() {
    local file
    for file; do
        sed -n "/^# $file\$/,/^\`\`\`/{/^\`\`\`/!p}" "$ROOT/docs/other-languages.md" >"$file"
        [[ -s $file ]]
    done
}

# reported: each test in the report, with its status.
reported() {
    jq -r '.scenarios[] | "\(.name)=\(.status)"' gnista-out/results.json | sort | xargs
}

pytest() {
    /usr/bin/python3 -m pytest -q "$@"
}

test_ctest_runs_captures_and_scenarios_into_one_report() {
    command -v cmake >/dev/null || skip 'this needs cmake'
    mkdir 'my clock' && cd 'my clock'
    cp -r "$ROOT"/examples/cairo/{*.[ch],scenarios} .
    recipe CMakeLists.txt
    exits 0 cmake -B build
    exits 0 cmake --build build
    exits 8 ctest --test-dir build -j2
    says '2 tests failed out of 2'
    same "$(reported)" 'hours=1 ten-past-ten=1'
    exits 0 gnista accept
    exits 0 ctest --test-dir build -j2
    same "$(reported)" 'hours=0 ten-past-ten=0'
}

test_pytest_runs_captures_and_scenarios_into_one_report() {
    pytest --version >/dev/null 2>&1 || skip 'this needs pytest'
    recipe conftest.py test_scenarios.py test_swatch.py
    write scenarios/a.scn 'command printf "P5 1 1 255 a"'
    write scenarios/deep/b.scn 'command printf "P5 1 1 255 b"'
    exits 1 pytest
    says '3 failed' 'swatches/orange: the golden is missing'
    exits 0 gnista accept
    same "$(convert golden_frames/swatches/orange/first.png -format '%wx%h %[hex:p{7,7}]' info:)" '8x8 FF8000'
    sed -i 's/255 b/255 c/' scenarios/deep/b.scn
    exits 1 pytest
    says '1 failed, 2 passed' 'expected #626262, got #636363'
    same "$(reported)" 'a=0 deep/b=1 swatches/orange=0'
}

test_the_shared_library_exports_only_its_header() {
    same "$(nm -D --defined-only "$BUILD/libgnista-capture.so.0" | cut -d' ' -f3 | xargs)" \
        "$(grep -oE '^Gn\w+ gn_\w+' "$ROOT/include/gnista/capture.h" | cut -d' ' -f2 | sort | xargs)"
}

run_tests
