#!/bin/bash
# gnista disk and gnista qemu. Keys go in, and screendumps come out, over QMP; every wait is for
# something that the serial port says.
# shellcheck source=tests/e2e/moonshot_lib.sh
source "$(dirname "$0")/moonshot_lib.sh"

# boot ARGUMENT...: starts gnista qemu, whose output goes to $OUT, and waits for the first frame.
boot() {
    mkfifo qmp.in qmp.out
    : >"$ERR"
    gnista qemu "$@" --display none --qmp pipe:qmp >"$OUT" 2>&1 &
    live=$!
    trap 'kill $live 2>/dev/null || true' EXIT
    exec 3<>qmp.in 4<>qmp.out
    qmp '"execute": "qmp_capabilities"'
    await '[kernel] first frame'
}

await() {
    wait_until grep -qF -- "$1" "$OUT"
}

# qmp FIELDS: sends a command, and waits for the answer that carries its id.
qmp() {
    local line
    echo "{$1, \"id\": \"awaited\"}" >&3
    while read -r -t 60 line <&4; do
        [[ $line != *'"error"'* ]] || break
        [[ $line != *awaited* ]] || return 0
    done
    fail "QMP did not take $1: $line"
}

# press KEY...: holds the keys down together. QEMU may be gone before it can answer.
press() {
    local keys
    keys=$(printf '{"type": "qcode", "data": "%s"},' "$@")
    echo "{\"execute\": \"send-key\", \"arguments\": {\"keys\": [${keys%,}]}}" >&3
}

# ends STATUS
ends() {
    local status=0
    wait "$live" || status=$?
    trap - EXIT
    same "$status" "$1"
}

# screen_rows FIRST COUNT: that part of screen.ppm, as a picture.
screen_rows() {
    echo "P6 1024 $2 255"
    tail -c $(((768 - $1) * 3072)) screen.ppm >rows
    head -c $(($2 * 3072)) rows
}

test_a_key_changes_the_screen_to_the_replayed_frame() {
    needs_moonshot
    probe_files
    exits 0 gnista disk "$FIXTURES/probe.elf" files/* -o 'my, disk.img'
    says 'type: start probe.elf'
    cp 'my, disk.img' before.img
    boot 'my, disk.img'
    says_what_probe_finds
    says "saved: 5 bytes, ends 'score'"
    press right # It comes with a prefix, which must be dropped.
    await 'painted key 77'
    qmp '"execute": "screendump", "arguments": {"filename": "screen.ppm"}'
    press alt w
    ends 0
    cmp before.img 'my, disk.img'
    never_says 'painted key 96'

    same "$(head -n 2 screen.ppm)" $'P6\n1024 768'
    screen_rows 8 752 >window.ppm
    write a.scn 'window 1024 752' 'frames 2' 'at frame 1 key right tap'
    same "$(picture_hash window.ppm)" \
        "$(gnista run a.scn --game "$FIXTURES/probe.so" 2>/dev/null | awk 'END { print $4 }')"
    # The title is white letters on blue.
    same "$(screen_rows 0 8 | tail -c 24576 | od -An -v -tx1 -w3 | sort -u | tr -d ' ')" \
        $'3060c0\nffffff'
}

test_time_is_real_and_the_release_and_exit_code_count() {
    needs_moonshot
    boot "$FIXTURES/probe.elf" --system 0.2
    await 'moonshot 0.2 has no call 16'
    local start=${EPOCHREALTIME/[.,]/}
    press t
    await '50 ticks have passed'
    # A busy host can only make it take longer.
    ((${EPOCHREALTIME/[.,]/} - start > 400000)) || fail 'half a second passed too soon'
    press x
    ends 3
    says 'exited with code 7'
}

test_the_clock_counts_the_time_that_a_program_works() {
    needs_moonshot
    # It exits with 0 only if a long spin and sleep(1) leave ticks above 5.
    assemble slow "$(spin 1500000000)" 'mov eax, 16; mov edi, 1; syscall; mov eax, 7; syscall' \
        'xor edi, edi; cmp rax, 5; setle dil; xor eax, eax; syscall'
    exits 0 gnista qemu slow.elf --display none
}

test_a_scripted_game_and_a_name_boot() {
    needs_moonshot
    boot "$ROOT/tests/fixtures/garden"
    says 'running player.elf'
    press alt w
    ends 0
    exits 0 gnista disk swarm --games "$BUILD/games" --system 0.2 -o disk.img
    says 'type: spawn3 swarm.elf'
}

test_a_program_boots_whatever_its_name_and_lists_its_disk() {
    needs_moonshot
    local name
    for name in test 'a name that is much longer than a disk can hold.elf'; do
        cp "$ROOT/tests/compat/moonshot/hand.elf" "$name"
        exits 0 gnista qemu "$name" --display none
        says 'first frame'
    done
    cp "$FIXTURES/clerk.elf" hylla.elf
    write moon.spr 'four' && write art/a '' && write art/b ''
    boot hylla.elf moon.spr art
    says 'running hylla.elf' 'moon.spr:1:5 art:2:16 runs:1:1 (4)'
    press alt w
    ends 0
    exits 2 gnista disk hylla.elf -o disk.img
}

test_the_frozen_disk_image_boots_and_is_still_what_we_write() {
    needs_moonshot
    local frozen=$ROOT/tests/compat/moonshot
    exits 0 gnista qemu "$frozen/disk.img" --display none
    says 'running hand.elf' 'first frame'
    write levels/one.txt 'one'
    exits 0 gnista disk "$frozen/hand.elf" levels/ -o disk.img
    cp "$frozen/disk.img" padded.img
    truncate -s 10M padded.img
    cmp disk.img padded.img
}

test_refusals_name_the_file_and_lose_nothing() {
    cp "$ROOT/tests/compat/moonshot/hand.elf" game.elf
    write disk.img 'the old image'
    write moon.spr ''
    write text.elf 'not an executable'
    exits 2 gnista disk game.elf moon.spr -o disk.img
    says 'moon.spr: moonshot keeps the name'
    exits 2 gnista disk text.elf -o disk.img
    says 'text.elf: this is no ELF file'
    exits 2 gnista disk game.elf absent.txt -o disk.img
    says absent.txt
    exits 2 gnista disk game.elf -o ./game.elf
    says 'both an input and the output'
    write levels/one.txt 'one'
    exits 2 gnista disk game.elf levels -o levels/one.txt
    says 'both an input and the output'
    ln -s ../text.elf levels/link
    exits 2 gnista disk game.elf levels -o disk.img
    says 'levels/link: a symbolic link leads outside levels'
    ln -sf one.txt levels/link
    mkfifo levels/pipe
    exits 2 timeout 20 gnista disk game.elf levels -o disk.img
    says 'levels/pipe: this is not a file'
    exits 2 gnista disk game.elf --system 0.4 -o disk.img
    says '0.2 or 0.7'
    same "$(cat disk.img)" 'the old image'

    exits 2 gnista qemu disk.img --display none
    says 'disk.img: this is no moonshot disk image'
    exits 2 env -u DISPLAY -u WAYLAND_DISPLAY gnista qemu game.elf
    says '--display none'
}

run_tests
