/* One segment at 1 MiB. QEMU loads no 64-bit ELF file as such, so the Multiboot header in entry.S
 * describes it as a flat image. */
ENTRY(boot)

PHDRS { all PT_LOAD FLAGS(5); }

SECTIONS {
    . = 1M;
    image_start = .;
    .text : { KEEP(*(.multiboot)) *(.text .text.*) } :all
    .data : { *(.rodata .rodata.* .data .data.* .got .got.plt) }
    image_end = .;
    .bss : { *(.bss .bss.* COMMON) }
    memory_end = .;
    /DISCARD/ : { *(.comment .note* .eh_frame*) }
}

ASSERT(memory_end <= 4M, "the kernel reaches GN_LINK_ADDRESS")
