#!/bin/bash
# gnista sun, and one script on every host.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

TOUR=$ROOT/tests/compat/sun/tour

test_a_script_is_resumed_until_it_ends() {
    write 'två ord.sun' 'for (int i = 0; i < 3; i++) { printLn(i / 2.0); sleep; }'
    exits 0 gnista sun 'två ord.sun'
    same "$(<"$OUT")" $'0\n0.5\n1'
}

test_compile_errors_exit_2_and_nothing_runs() {
    write a.sun 'log("never");' 'int count;' 'cuont = "one";' 'log(true + 1);'
    exits 2 gnista sun a.sun -o a.sunb
    same "$(<"$ERR")" "a.sun:3:1: unknown name 'cuont'; did you mean 'count'?
cuont = \"one\";
^
a.sun:4:10: '+' does not work on a bool and an int
log(true + 1);
         ^"
    [[ ! -s $OUT && ! -e a.sunb ]]
    exits 2 gnista sun missing.sun
    says missing.sun
}

test_a_run_time_error_exits_3_after_the_output() {
    write a.sun 'int f(int n) {' '    return 6 / n;' '}' 'log(f(2));' 'log(f(0));'
    exits 3 bash -c 'gnista sun a.sun 2>&1'
    same "$(<"$OUT")" $'3\na.sun:2: division by zero\n  in f, called at a.sun:5'
}

test_there_is_no_limit_unless_asked() {
    write a.sun 'int n;' 'while (n < 30000000) n++;' 'log(n);'
    exits 0 gnista sun a.sun
    says 30000000
    exits 3 gnista sun a.sun --limit 1000
    says 'a.sun:2: more than 1000 instructions without a sleep'
}

test_the_instance_has_64_kib_unless_asked() {
    write fits.sun 'int a[16000];' 'log(a[15999]);'
    write large.sun 'int a[17000];' 'log(a[16999]);'
    exits 0 gnista sun fits.sun
    exits 3 gnista sun large.sun
    says 'large.sun: the script needs' 'has 65536; --memory gives it more'
    exits 0 gnista sun large.sun --memory 70000
}

test_bytecode_is_written_run_and_listed() {
    exits 0 gnista sun "$TOUR.sun" -o tour.sunb
    [[ ! -s $OUT ]]
    gnista sun tour.sunb | cmp - "$TOUR.txt"
    exits 0 gnista sun -d tour.sunb
    says 'function factorial' SLEEP
    head -c 200 tour.sunb >cut.sunb
    exits 2 gnista sun cut.sunb
    says 'cut.sunb: the bytecode is damaged or cut short'
}

test_the_source_is_never_overwritten() {
    write a.sun 'log(1);'
    exits 2 gnista sun a.sun -o ./a.sun
    same "$(<a.sun)" 'log(1);'
}

test_utf16_with_crlf_is_read() {
    printf 'log("på");\r\nlog(2);' | iconv -f UTF-8 -t UTF-16 >a.sun
    exits 0 gnista sun a.sun
    same "$(<"$OUT")" $'på\n2'
}

# tour_on HOST: the script's output, which is the run's log, is what it is under gnista sun.
tour_on() {
    gnista sun "$TOUR.sun" -o root/script.sunb
    write tour.scn 'game sun_player' 'files root' 'ticks 1000'
    exits 0 gnista run tour.scn --games "$FIXTURES" --on "$1"
    diff "$ERR" "$TOUR.txt"
}

test_the_tour_on_the_native_host() {
    tour_on native
}

test_the_tour_as_a_moonshot_executable() {
    [[ -e $FIXTURES/sun_player.elf ]] || skip 'no compiler for x86-64'
    tour_on elf
}

test_the_tour_in_ring_3() {
    [[ -e $FIXTURES/sun_player.elf ]] || skip 'no compiler for x86-64'
    command -v qemu-system-x86_64 >/dev/null || skip 'no QEMU'
    tour_on qemu
}

run_tests
