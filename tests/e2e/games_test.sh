#!/bin/bash
# The example games against their goldens.
# shellcheck source=tests/e2e/lib.sh
source "$(dirname "$0")/lib.sh"

# check_examples ARGUMENTS...: gnista check, from the top of the repository.
check_examples() {
    local out=$PWD/out
    (cd "$ROOT" && gnista check --games "$BUILD/games" --out "$out" "$@")
}

test_the_goldens_hold_with_simd_on_and_off() {
    exits 0 check_examples scenarios/bounce scenarios/swarm
    GNISTA_SIMD=off exits 0 check_examples scenarios/bounce scenarios/swarm
}

test_the_goldens_take_under_five_megabytes() {
    (($(du -sb "$ROOT/golden_frames" | cut -f1) < 5000000))
}

test_a_one_pixel_change_to_a_kernel_fails_check() {
    # swarm blends one rectangle a frame. On its sixth call, this kernel flips one bit.
    sed '/^static void blend(/,/^}/ s/^}/static int calls; *(to - stride) ^= ++calls == 6; }/' \
        "$ROOT/render/raster/kernels/general.c" >general.c
    cc -O1 -shared -fPIC -I"$ROOT" -I"$ROOT/include" general.c "$ROOT"/games/swarm/*.c \
        "$BUILD/libgnista.a" -o swarm.so
    GNISTA_SIMD=off exits 1 check_examples scenarios/swarm/start.scn --game "$PWD/swarm.so"
    says 'frame 5'
}

# gaps_before GAME CALL COUNT: a scenario with a task switch in front of each such call of a frame.
gaps_before() {
    write s.scn "game \"$BUILD/$1.so\"" 'window 512 376' 'frames 50' 'rule tear on' \
        'at frame 2 key right down'
    seq -f "at frame 45 before $2 %g gap 3" "$3" >>s.scn
}

test_erase_then_draw_tears_under_a_gap_while_both_renderers_do_not() {
    gaps_before fixtures/fault_erase fill 2
    exits 1 gnista run s.scn
    says 'tear: frame 45.1'
    gaps_before games/bounce blit 4
    exits 0 gnista run s.scn
    says '45.3 '
    gaps_before games/swarm present 1
    exits 0 gnista run s.scn
    never_says '45.1 '
}

test_a_sprite_file_is_picked_up_with_no_rebuild_and_a_damaged_one_falls_back() {
    write s.scn "game \"$BUILD/games/bounce.so\"" 'frames 2' 'files art'
    mkdir art
    baked=$(gnista run s.scn)
    cp "$ROOT/games/bounce/files/spark.spr" art/
    [[ $(gnista run s.scn) != "$baked" ]] || fail 'the file changed nothing'
    truncate -s 100 art/spark.spr
    same "$(gnista run s.scn)" "$baked"
}

test_why_names_the_line_of_the_game_in_both_renderers() {
    exits 0 gnista why --games "$BUILD/games" "$ROOT/scenarios/swarm/start.scn" 3 60 8
    says tilemap 'meter' "draw.c:$(grep -n 'game->health' "$ROOT/games/swarm/draw.c" | cut -d: -f1)"
    exits 0 gnista why --games "$BUILD/games" "$ROOT/scenarios/bounce/start.scn" 0 2 31
    says span "bounce.c:$(grep -n 'gn_view_span' "$ROOT/games/bounce/bounce.c" | cut -d: -f1)"
}

run_tests
