/* A moonshot executable that every release from 0.2 to 0.7 loads: code, data and a stack, no two in
 * one page and none both writable and executable. The stack lies above a hole, so that running out
 * of it is a fault even on releases that have no guard page. */
ENTRY(_start)
EXTERN(_start)

GN_STACK_BYTES = DEFINED(GN_STACK_BYTES) ? GN_STACK_BYTES : 256K;

PHDRS {
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
    stack PT_LOAD FLAGS(6);
}

SECTIONS {
    . = 0x80000000;
    .text : { *(.text.start) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.* .data.rel.ro .data.rel.ro.* .got .got.plt) } :code

    /* The first word keeps the segment from being empty. */
    .data ALIGN(4K) : { QUAD(0) *(.data .data.*) } :data
    .bss : { *(.bss .bss.* COMMON) } :data

    .stack ALIGN(4K) + 1M (NOLOAD) : { . += GN_STACK_BYTES; gn_stack_top = .; } :stack

    .unsupported : { KEEP(*(.init_array* .ctors*)) *(.tdata* .tbss*) } :NONE
    /DISCARD/ : { *(.comment .note* .eh_frame*) }
}

ASSERT(SIZEOF(.unsupported) == 0, "moonshot runs no constructors and has no thread-local storage")
ASSERT(gn_stack_top <= 0xC0000000, "the program's memory must end below 0xC0000000 on moonshot")
