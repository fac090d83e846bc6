/* A moonshot executable as a release's loader sees it: whether it loads, where its memory lies, and
 * what a fault in it means. The ELF host and the stand-in kernel share these rules. */
#ifndef GN_MOONSHOT_ABI_EXECUTABLE_H
#define GN_MOONSHOT_ABI_EXECUTABLE_H

#include "capture/machine/plan.h"
#include "gnista/bytes.h"
#include "gnista/errors.h"

#define GN_PAGE_BYTES UINT64_C(4096)
/* Segments lie between these two addresses. */
#define GN_IMAGE_START UINT64_C(0x80000000)
#define GN_IMAGE_LIMIT UINT64_C(0xC0000000)
/* All the memory that moonshot 0.2 has for programs. */
#define GN_OLD_MEMORY_BYTES (UINT64_C(13) << 20)
/* What stands in a register that the kernel leaves undefined. As an address it always faults. */
#define GN_JUNK UINT64_C(0xBAD0BAD1BAD2BAD3)
#define GN_ENTRY_FLAGS 0x202

/* A run of whole pages with the same rights. All of them can be read. */
typedef struct GnRegion {
    uint64_t start, end;
    bool writable, executable;
} GnRegion;

/* It points into the file, which must outlive it. */
typedef struct GnExecutable {
    GnBytes file;
    GnRelease release;
    uint64_t entry;
    const uint8_t *headers;
    size_t header_count, header_size;
    uint64_t image_bytes; /* In the segments' pages. */
    GnRegion stack;
    GnRegion heap; /* Starts at the stack's top, and ends where `alloc` has reached. */
} GnExecutable;

/* The processor's exception numbers. */
typedef enum GnVector {
    GN_VECTOR_DIVIDE = 0,
    GN_VECTOR_DEBUG = 1,
    GN_VECTOR_BREAKPOINT = 3,
    GN_VECTOR_OPCODE = 6,
    GN_VECTOR_STACK = 12,
    GN_VECTOR_PROTECTION = 13,
    GN_VECTOR_PAGE = 14,
    GN_VECTOR_X87 = 16,
    GN_VECTOR_ALIGNMENT = 17
} GnVector;

/* Bits of a page fault's error code. */
#define GN_PAGE_FAULT_WRITE 2u
#define GN_PAGE_FAULT_FETCH 16u

typedef struct GnFault {
    uint64_t vector, error_code;
    uint64_t address; /* Of a page fault. */
    uint64_t instruction, stack_pointer;
    bool is_access_unknown; /* The error code does not tell a read from a write. */
} GnFault;

/* What the program did to the address of a page fault: "wrote to". */
const char *gn_fault_verb(const GnFault *fault);

/* Checks a file by the release's rules. What an old release would load wrongly, or crash on, is
 * refused too. The error names the field at fault, but not the file. */
bool gn_executable_read(GnBytes file, GnRelease release, GnExecutable *out, GnError *err);

/* The pages of the segment that program header `index` describes; false if it loads nothing. */
bool gn_executable_segment(const GnExecutable *program, size_t index, GnRegion *out);

/* Writes the segments and the stack's leftovers into zeroed memory that stands for the addresses
 * from GN_IMAGE_START to the stack's top. */
void gn_executable_load(const GnExecutable *program, uint8_t *memory);

/* Notes that the heap is mapped for `size` bytes. False if the release has run out of memory. */
bool gn_executable_grow_heap(GnExecutable *program, size_t size, GnError *err);

/* Whether the program may read, or write, all of these bytes. */
bool gn_executable_may_access(const GnExecutable *program, uint64_t address, uint64_t size,
                              bool writing);

/* Whether the release survives a system call made with these processor flags. */
bool gn_executable_check_flags(const GnExecutable *program, uint64_t flags, GnError *err);

/* Says what the program did, where, and the likely cause. */
void gn_executable_explain(const GnExecutable *program, const GnFault *fault, GnError *out);

#endif
