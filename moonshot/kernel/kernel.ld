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
    .bss : { . = ALIGN(8K); *(.bss.dma_ring) *(.bss .bss.* COMMON) }
    memory_end = .;
    /DISCARD/ : { *(.comment .note* .eh_frame*) }
}

/* The file offset of the image is its alignment, and the header must lie in the file's first 8 KiB. */
ASSERT(ALIGNOF(.bss) <= 4K, "a variable's alignment would hide the Multiboot header")
ASSERT(memory_end <= 4M, "the kernel reaches GN_LINK_ADDRESS")
