/* The ways into the kernel: the boot, interrupts and `syscall`. The last two build a Trap (kernel.h)
 * on the kernel's stack and hand it to take_trap. */
#include "moonshot/kernel/numbers.h"

#define MULTIBOOT_MAGIC 0x1BADB002
#define MULTIBOOT_FLAGS 0x10002 /* The header gives the addresses; tell us how much RAM there is. */
#define STACK_BYTES 65536

    .section .multiboot, "a"
    .balign 4
header:
    .long MULTIBOOT_MAGIC, MULTIBOOT_FLAGS, -(MULTIBOOT_MAGIC + MULTIBOOT_FLAGS)
    .long header, image_start, image_end, memory_end, boot

    .text
    .code32
    .globl boot
boot:
    /* Four page directories cover 4 GiB. The low half is mapped one to one, for ring 0 alone. */
    movl $directory_pointers + PAGE_FOR_ALL, top_table
    xor %ecx, %ecx
    mov $page_directories + PAGE_FOR_ALL, %eax
1:  mov %eax, directory_pointers(, %ecx, 8)
    add $4096, %eax
    inc %ecx
    cmp $4, %ecx
    jb 1b
    xor %ecx, %ecx
    mov $PAGE_PRESENT | PAGE_WRITABLE | PAGE_LARGE, %eax
2:  mov %eax, page_directories(, %ecx, 8)
    add $LARGE_PAGE_BYTES, %eax
    inc %ecx
    cmp $1024, %ecx
    jb 2b

    /* CR0 and CR4 are moonshot's. CR4 lacks OSFXSR, which makes SSE an invalid opcode. */
    mov $top_table, %eax
    mov %eax, %cr3
    mov $0x20, %eax
    mov %eax, %cr4
    mov $0xC0000080, %ecx /* EFER: syscall, long mode, no-execute. */
    mov $0x901, %eax
    xor %edx, %edx
    wrmsr
    mov $0x80000011, %eax
    mov %eax, %cr0
    lgdt segments_pointer
    ljmp $KERNEL_CODE, $long_mode

    .code64
long_mode:
    mov $KERNEL_DATA, %eax
    mov %eax, %ss
    xor %eax, %eax
    mov %eax, %ds
    mov %eax, %es
    mov %eax, %fs
    mov %eax, %gs
    lea stack_top(%rip), %rsp
    mov %ebx, %edi
    cld
    call kernel_main

/* One entry for each vector, VECTOR_ENTRY_BYTES apart. Where the processor pushes no error code, a
 * zero stands in. */
    .balign VECTOR_ENTRY_BYTES
    .globl vector_entries
vector_entries:
    .set vector, 0
    .rept VECTOR_COUNT
    .if ((1 << vector) & 0x60227D00) == 0
    push $0
    .endif
    push $vector
    jmp save_registers
    .balign VECTOR_ENTRY_BYTES
    .set vector, vector + 1
    .endr

    .globl syscall_entry
syscall_entry:
    mov %rsp, program_stack(%rip)
    lea stack_top(%rip), %rsp
    push $USER_DATA
    push program_stack(%rip)
    push %r11
    push $USER_CODE
    push %rcx
    push $0
    push $VECTOR_SYSCALL
save_registers:
    .irp register, r15, r14, r13, r12, rbp, rbx, rax, r11, rcx, r9, r8, r10, rdx, rsi, rdi
    push %\register
    .endr
    cld
    mov %rsp, %rdi
    call take_trap
    mov %rsp, %rdi
    .globl resume
resume:
    mov %rdi, %rsp
    .irp register, rdi, rsi, rdx, r10, r8, r9, rcx, r11, rax, rbx, rbp, r12, r13, r14, r15
    pop %\register
    .endr
    add $16, %rsp
    iretq

/* Being a function of its own, it leaves no caller's red zone for an interrupt to overwrite. */
    .globl await_interrupt
await_interrupt:
    sti
    hlt
    cli
    ret

    .data
    .balign 8
    .globl segments
segments:
    .quad 0
    .quad 0x00AF9A000000FFFF /* KERNEL_CODE */
    .quad 0x00CF92000000FFFF /* KERNEL_DATA */
    .quad 0x00CFF2000000FFFF /* USER_DATA */
    .quad 0x00AFFA000000FFFF /* USER_CODE */
    .quad 0, 0               /* TASK_STATE, which cpu.c fills in */
segments_pointer:
    .word segments_pointer - segments - 1
    .long segments

    .bss
    .balign 4096
    .globl page_directories, stack_top
top_table:          .skip 4096
directory_pointers: .skip 4096
page_directories:   .skip 4 * 4096
                    .skip STACK_BYTES
stack_top:
program_stack:      .skip 8
