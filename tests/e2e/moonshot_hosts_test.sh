#!/bin/bash
# The ELF and QEMU hosts, on small programs in assembly and on the fixtures. Most cases run on both.
# shellcheck source=tests/e2e/moonshot_lib.sh
source "$(dirname "$0")/moonshot_lib.sh"

EXIT_OK='xor edi, edi; xor eax, eax; syscall'
EXIT_BAD='mov edi, 1; xor eax, eax; syscall'

# on_both RELEASE STATUS INSTRUCTIONS TEXT...: the program ends so, and says so, on each host.
on_both() {
    local on
    needs_moonshot
    assemble program "$3" "$EXIT_OK" "bad: $EXIT_BAD"
    write a.scn 'game program.elf' 'ticks 50' "system $1"
    for on in elf qemu; do
        exits "$2" gnista run a.scn --on $on
        says "${@:4}"
    done
}

# tests/compat/moonshot/hand.elf is these bytes, which no assembler or linker has touched.
hand_assembled() {
    local bytes=(
        7f 45 4c 46 02 01 01 00 00 00 00 00 00 00 00 00 # 64-bit, little-endian, version 1
        02 00 3e 00 01 00 00 00 78 00 00 80 00 00 00 00 # ET_EXEC, x86-64, entry 0x80000078
        40 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 # program headers at 64, no sections
        00 00 00 00 40 00 38 00 01 00 00 00 00 00 00 00 # one header of 56 bytes
        01 00 00 00 05 00 00 00 00 00 00 00 00 00 00 00 # PT_LOAD, R+X, from offset 0
        00 00 00 80 00 00 00 00 00 00 00 80 00 00 00 00 # at 0x80000000
        9f 00 00 00 00 00 00 00 9f 00 00 00 00 00 00 00 # 159 bytes in the file and in memory
        00 10 00 00 00 00 00 00                         # p_align
        b8 03 00 00 00                                  # mov eax, 3       fill
        bf 01 00 00 00 31 f6                            # edi = 1, esi = 0
        ba 01 00 00 00 41 ba 01 00 00 00                # edx = 1, r10d = 1
        41 b8 43 42 41 00 0f 05                         # r8d = 0x414243; syscall
        31 c0 31 ff 0f 05 0f 0b                         # exit(0); ud2
    )
    printf '%b' "${bytes[@]/#/\\x}"
}

test_a_hand_assembled_executable_replays() {
    needs_moonshot
    hand_assembled >hand.elf
    cmp hand.elf "$ROOT/tests/compat/moonshot/hand.elf"
    printf 'P6 2 1 255\n\x10\x10\x30ABC' >expected.ppm
    local on release hash
    hash=$(picture_hash expected.ppm)
    for release in 0.2 0.7; do
        write a.scn 'game hand.elf' 'window 2 1' 'frames 5' "system $release"
        for on in elf qemu; do
            same "$(gnista run a.scn --on $on)" $'gnista-frames 1\n'"0 0 2x1 $hash"
        done
    done
}

test_files_log_events_warnings_and_pictures_match_native() {
    needs_moonshot
    probe_files
    local on release
    for release in 0.2 0.7; do
        write a.scn 'window 33 21' 'ticks 20' 'files files' "system $release" 'clock 1000' \
            'at frame 0 before blit gap 2' 'at tick 5 key a tap' 'at tick 9 key b tap' \
            'at frame 2 before present resize 40 10' 'at frame 2 mark late'
        for on in native elf qemu; do
            exits 0 gnista run a.scn --games "$FIXTURES" --game probe --on $on --png all --out $on
            says_what_probe_finds
            says 'painted key 48' '0.1 1000 33x21' ' late'
            cat "$OUT" "$ERR" >$on/said
            diff -r native $on
        done
    done
    says "saved: 5 bytes, ends 'score'"
}

test_a_scripted_game_finds_its_pak() {
    needs_moonshot
    write a.scn "game \"$ROOT/tests/fixtures/garden\"" 'frames 5'
    local on
    for on in elf qemu; do same "$(gnista run a.scn --on $on)" "$(gnista run a.scn)"; done
}

test_the_largest_screen_fits() {
    needs_moonshot
    write a.scn 'screen 8192 8192' 'window 3 3' 'frames 2' 'system 0.2'
    local on
    for on in elf qemu; do
        same "$(gnista run a.scn --game "$FIXTURES/puppet.elf" --on $on)" \
            "$(gnista run a.scn --game "$FIXTURES/puppet.so")"
    done
}

test_exit_codes_hangs_and_unfired_events_are_reported() {
    needs_moonshot
    local on replay
    for on in elf qemu; do
        replay=(gnista run a.scn --game "$FIXTURES/puppet.elf" --on "$on")
        write a.scn 'window 4 4' 'frames 9' 'at frame 2 key x tap'
        exits 3 "${replay[@]}"
        says 'frame 2, tick 2: the program exited with code 7'
        write a.scn 'window 4 4' 'frames 9' 'at frame 2 key h tap'
        exits 3 "${replay[@]}" --timeout 0.5
        says 'frame 2, tick 2: the program hung'
        write a.scn 'window 4 4' 'frames 9' 'at frame 2 key q tap' 'at frame 5 key p tap'
        exits 1 "${replay[@]}"
        says 'a.scn:4:1: this event never fired'
    done
}

test_calls_alone_show_that_a_program_on_qemu_is_alive() {
    needs_moonshot
    assemble busy "$(spin 5000000000 'mov eax, 16; mov edi, 1; syscall')" "$EXIT_OK"
    write a.scn 'game busy.elf' 'ticks 1000000000'
    exits 0 gnista run a.scn --on qemu --timeout 1
}

test_registers_at_entry_and_after_a_call() {
    local register code='pushf; cmp qword ptr [rsp], 0x202; jne bad; add rsp, 8; test esp, 4095; jnz bad'
    for register in rax rbx rcx rdx rsi rdi rbp r8 r9 r10 r11 r12 r13 r14 r15; do
        code+="; test $register, $register; jz bad; mov $register, 7"
    done
    code+='; mov qword ptr [rsp - 128], 7; syscall; test rax, rax; jnz bad'
    for register in rbx rbp r12 r13 r14 r15 'qword ptr [rsp - 128]'; do
        code+="; cmp $register, 7; jne bad"
    done
    for register in rcx r11 rdi rsi rdx r8 r9 r10; do code+="; cmp $register, 7; je bad"; done
    on_both 0.7 0 "$code"
}

test_call_numbers_are_64_bits_and_never_reach_linux() {
    on_both 0.7 0 'mov rax, 1 << 32; syscall; inc rax; jnz bad; mov eax, 60; mov edi, 9; syscall' \
        'no call 4294967296' 'no call 60'
}

test_faults_name_the_address_and_the_instruction() {
    on_both 0.7 3 'mov eax, [24]' 'instruction 0x80000000' 'read from address 0x18, through a null'
    on_both 0.7 3 'mov rax, [rsp]' 'read from address 0x80012000, past the heap'
    on_both 0.7 3 'nop; call _start' 'instruction 0x80000001' '0x80001ff8, because its stack overflowed'
    on_both 0.7 3 'mov eax, [0x100000]' 'read from address 0x100000, where it has no memory'
    on_both 0.7 3 'xor ecx, ecx; div ecx' 'instruction 0x80000002: division by zero'
    on_both 0.7 3 'ud2' 'instruction 0x80000000: an invalid opcode'
    on_both 0.7 3 'mov eax, 7; syscall; mov al, [rdi]' 'instruction 0x80000007: a protection fault'
    on_both 0.7 3 'out 0xf4, al' 'instruction 0x80000000: a protection fault'
    on_both 0.7 3 'int 0x80' 'instruction 0x80000000: a protection fault'
}

test_there_is_no_thread_local_storage() {
    grep -qw fsgsbase /proc/cpuinfo || skip 'this processor cannot hide the thread pointer'
    on_both 0.7 3 'mov rax, fs:[0x28]' 'read from address 0x28'
}

test_page_rights_follow_the_release() {
    local write_code='mov byte ptr [rip + _start], 0'
    local run_stack='push 0xC3; mov rax, rsp; call rax'
    local run_heap='mov eax, 6; mov edi, 1; syscall; mov byte ptr [rax], 0xC3; call rax'
    on_both 0.7 3 "$write_code" 'wrote to address 0x80000000, which is read-only'
    on_both 0.7 3 "$run_stack" 'jumped to address 0x80011ff8, which is not executable'
    on_both 0.7 3 "$run_heap" 'jumped to address 0x80012000, which is not executable'
    on_both 0.2 0 "$write_code; $run_stack; $run_heap"
}

test_stack_and_heap_follow_the_release() {
    # heap_is BYTES: all of it can be had, at the stack's top, and not a byte more.
    heap_is() {
        echo "mov eax, 6; mov edi, $1; syscall; cmp rax, rsp; jne bad; mov [rax + $1 - 1], al;" \
            'mov eax, 6; mov edi, 1; syscall; test rax, rax; jnz bad'
    }
    on_both 0.7 0 "cmp esp, 0x80012000; jne bad; cmp qword ptr [rsp - 65536], 0; jne bad; $(heap_is 33554432)"
    on_both 0.2 0 "cmp esp, 0x80002000; jne bad; cmp qword ptr [rsp - 4096], 0; je bad; $(heap_is 8388608)"
    on_both 0.7 3 'mov eax, 6; mov edi, 8; syscall; mov [rax + 4095], cl; mov [rax + 4096], cl' \
        'wrote to address 0x80013000, past the heap'
    on_both 0.2 3 'mov eax, 6; mov edi, 8 << 20; syscall; .lcomm big, 6 << 20' '13 MiB'
}

test_bad_pointers_follow_the_release() {
    local print='mov eax, 1; mov edi, 0x90000000; mov esi, 4; syscall; inc rax; jnz bad'
    on_both 0.7 0 "$print" 'warning: print was given a bad pointer' '4 bytes at 0x90000000'
    on_both 0.2 3 "$print" '4 bytes at 0x90000000; this would crash moonshot 0.2'
    on_both 0.7 0 'mov eax, 9; lea rdi, [rsp - 64]; syscall; inc rax; jnz bad' 'present was given a bad'
    on_both 0.7 0 'mov eax, 12; lea rsi, [rip + _start]; syscall; inc rax; jnz bad' 'cannot write 8 bytes'
}

test_the_direction_flag_matters_only_to_old_releases() {
    on_both 0.2 3 'std; mov eax, 7; syscall' 'direction flag'
    on_both 0.7 0 'std; mov eax, 7; syscall; pushf; test dword ptr [rsp], 0x400; jz bad'
}

test_sse_fails_and_x87_runs() {
    on_both 0.7 3 'mov eax, 7; syscall; pxor xmm15, xmm15' 'SSE' '0x80000007' 'invalid opcode'
    on_both 0.7 0 'fld1; fistp dword ptr [rsp - 8]; cmp dword ptr [rsp - 8], 1; jne bad'
    exits 0 gnista run a.scn
    says 'warning: the program uses x87'
}

test_a_malformed_file_is_named_with_its_field() {
    needs_moonshot
    hand_assembled >good.elf
    { head -c 18 good.elf && printf '\xb7' && tail -c +20 good.elf; } >arm.elf
    { cat good.elf && head -c 65378 /dev/zero; } >big.elf
    write a.scn 'frames 1' 'system 0.2'
    local on
    for on in elf qemu; do
        exits 2 gnista run a.scn --game arm.elf --on $on
        says 'arm.elf: e_machine is 183'
        exits 2 gnista run a.scn --game big.elf --on $on
        says 'big.elf: the file is 65537 bytes, and moonshot 0.2 loads at most 65536'
    done
}

test_qemu_takes_the_executable_beside_a_shared_object() {
    needs_moonshot
    mkdir 'my, games'
    cp "$FIXTURES/puppet.so" 'my, games'
    write a.scn 'game "my, games/puppet.so"' 'frames 2'
    exits 2 gnista run a.scn --on qemu
    says 'there is no my, games/puppet.elf beside it'
    cp "$FIXTURES/puppet.elf" 'my, games'
    same "$(gnista run a.scn --on qemu)" "$(gnista run a.scn)"
}

test_qemu_says_what_it_lacks() {
    needs_moonshot
    write a.scn "game \"$FIXTURES/puppet.elf\"" 'frames 2' 'rule tear on'
    exits 0 gnista run a.scn --on qemu
    says 'warning: rule tear was not applied'
    exits 2 gnista why a.scn 0 1 1 --on qemu
    says 'cannot be followed on qemu'
    exits 2 env PATH="$BUILD" gnista run a.scn --on qemu
    says 'cannot run qemu-system-x86_64' 'install QEMU'
    exits 2 env GNISTA_BUILD="$PWD" gnista run a.scn --on qemu
    says 'there is no stand-in kernel'
    write kernel.elf 'not a kernel'
    exits 2 env GNISTA_BUILD="$PWD" gnista run a.scn --on qemu
    says 'QEMU did not boot the stand-in kernel'
}

run_tests
