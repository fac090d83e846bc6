/* What the kernel's assembly and its C agree on. */
#ifndef GN_MOONSHOT_KERNEL_NUMBERS_H
#define GN_MOONSHOT_KERNEL_NUMBERS_H

/* Segment selectors. */
#define KERNEL_CODE 0x08
#define KERNEL_DATA 0x10
#define USER_DATA 0x1B
#define USER_CODE 0x23
#define TASK_STATE 0x28

/* Bits of a page table's entry. */
#define PAGE_PRESENT 0x01
#define PAGE_WRITABLE 0x02
#define PAGE_USER 0x04
#define PAGE_LARGE 0x80
#define PAGE_FOR_ALL (PAGE_PRESENT | PAGE_WRITABLE | PAGE_USER)
#define LARGE_PAGE_BYTES 0x200000

/* The processor's 32 exceptions, and then the first interrupt controller's 8 lines. */
#define VECTOR_FIRST_LINE 32
#define VECTOR_COUNT 40
#define VECTOR_SYSCALL VECTOR_COUNT
#define VECTOR_ENTRY_BYTES 16

#endif
