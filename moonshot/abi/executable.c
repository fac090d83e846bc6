/* Nothing is copied out of the file: its program headers are read again whenever they are needed,
 * so there can be any number of them. Fields go by their names in the ELF specification. */
#include "moonshot/abi/executable.h"

#include "core/mem.h"

#define TYPE_EXECUTABLE 2
#define TYPE_SHARED 3
#define MACHINE_X86_64 62
#define SEGMENT_LOAD 1
#define RIGHT_EXECUTE 1u
#define RIGHT_WRITE 2u
#define FLAG_DIRECTION 0x400u
/* How far from the stack pointer a fault still counts as the stack's. */
#define STACK_REACH 65536

typedef unsigned long long Number; /* For %llu and %llx. */

typedef struct FileHeader {
    uint8_t magic[4], ei_class, ei_data, ei_version, padding[9];
    uint16_t e_type, e_machine;
    uint32_t e_version;
    Number e_entry, e_phoff, e_shoff;
    uint32_t e_flags;
    uint16_t e_ehsize, e_phentsize, e_phnum, e_shentsize, e_shnum, e_shstrndx;
} FileHeader;

typedef struct ProgramHeader {
    uint32_t p_type, p_flags;
    Number p_offset, p_vaddr, p_paddr, p_filesz, p_memsz, p_align;
} ProgramHeader;

static bool is_strict(const GnExecutable *program)
{
    return program->release >= GN_RELEASE_0_7;
}

static ProgramHeader header_at(const GnExecutable *program, size_t index)
{
    ProgramHeader header;
    memcpy(&header, program->headers + index * program->header_size, sizeof header);
    return header;
}

bool gn_executable_segment(const GnExecutable *program, size_t index, GnRegion *out)
{
    ProgramHeader header = header_at(program, index);
    bool is_code = (header.p_flags & RIGHT_EXECUTE) != 0;
    *out = (GnRegion){header.p_vaddr - header.p_vaddr % GN_PAGE_BYTES,
                      gn_align_up(header.p_vaddr + header.p_memsz, GN_PAGE_BYTES),
                      !is_code || !is_strict(program), is_code || !is_strict(program)};
    return header.p_type == SEGMENT_LOAD && header.p_memsz > 0;
}

static bool holds(GnRegion region, uint64_t address)
{
    return address >= region.start && address < region.end;
}

static bool find_region(const GnExecutable *program, uint64_t address, GnRegion *out)
{
    *out = address < program->heap.start ? program->stack : program->heap;
    if (holds(*out, address)) return true;
    for (size_t i = 0; i < program->header_count; i++) {
        if (gn_executable_segment(program, i, out) && holds(*out, address)) return true;
    }
    return false;
}

static bool expect(const char *field, uint32_t value, uint32_t wanted, const char *meaning,
                   GnError *err)
{
    return value == wanted ||
           gn_fail(err, "%s is %u, and moonshot needs %u%s", field, value, wanted, meaning);
}

static bool check_identity(const GnExecutable *program, const FileHeader *header, GnError *err)
{
    const char *kind =
        header->e_type == TYPE_SHARED ? " (ET_EXEC): link with -static -no-pie" : " (ET_EXEC)";
    return expect("EI_CLASS", header->ei_class, 2, " (64-bit)", err) &&
           expect("EI_DATA", header->ei_data, 1, " (little-endian)", err) &&
           expect("e_type", header->e_type, TYPE_EXECUTABLE, kind, err) &&
           expect("e_machine", header->e_machine, MACHINE_X86_64, " (x86-64)", err) &&
           (!is_strict(program) || (expect("EI_VERSION", header->ei_version, 1, "", err) &&
                                    expect("e_version", header->e_version, 1, "", err) &&
                                    expect("e_ehsize", header->e_ehsize, sizeof *header, "", err)));
}

static bool read_file_header(GnExecutable *program, GnError *err)
{
    GnBytes file = program->file;
    const GnReleaseFacts *facts = gn_release_facts(program->release);
    FileHeader header;
    if (file.size < sizeof header.magic || memcmp(file.data, "\177ELF", sizeof header.magic) != 0)
        return gn_fail(err, "this is no ELF file: it does not start with the magic 7f 45 4c 46");
    if (file.size < sizeof header)
        return gn_fail(err, "the file ends after %zu bytes, inside the ELF header", file.size);
    memcpy(&header, file.data, sizeof header);
    if (!check_identity(program, &header, err)) return false;
    if (file.size > facts->executable_bytes)
        return gn_fail(err, "the file is %zu bytes, and moonshot %s loads at most %zu", file.size,
                       facts->name, facts->executable_bytes);
    if (header.e_phentsize < sizeof(ProgramHeader))
        return expect("e_phentsize", header.e_phentsize, sizeof(ProgramHeader), "", err);
    if (header.e_phoff > file.size ||
        (size_t)header.e_phnum * header.e_phentsize > file.size - header.e_phoff)
        return gn_fail(err, "e_phoff %llu and e_phnum %u put headers past the file's %zu bytes",
                       header.e_phoff, header.e_phnum, file.size);
    program->entry = header.e_entry;
    program->headers = file.data + header.e_phoff;
    program->header_count = header.e_phnum;
    program->header_size = header.e_phentsize;
    return true;
}

static bool check_fields(const GnExecutable *program, ProgramHeader header, GnError *err)
{
    size_t size = program->file.size;
    if (header.p_filesz > header.p_memsz)
        return gn_fail(err, "p_filesz %llu is more than p_memsz %llu", header.p_filesz,
                       header.p_memsz);
    if (header.p_memsz == 0) return true;
    bool in_file = header.p_offset <= size && header.p_filesz <= size - header.p_offset;
    if (!in_file && (header.p_filesz > 0 || is_strict(program)))
        return gn_fail(err, "p_offset %llu and p_filesz %llu reach past the file's %zu bytes",
                       header.p_offset, header.p_filesz, size);
    if (header.p_vaddr < GN_IMAGE_START || header.p_vaddr >= GN_IMAGE_LIMIT)
        return gn_fail(err, "p_vaddr is 0x%llx, and programs lie from 0x80000000 to 0xc0000000",
                       header.p_vaddr);
    if (header.p_memsz > GN_IMAGE_LIMIT - header.p_vaddr)
        return gn_fail(err, "p_memsz %llu reaches from 0x%llx past 0xc0000000", header.p_memsz,
                       header.p_vaddr);
    if (is_strict(program) && (header.p_flags & RIGHT_WRITE) && (header.p_flags & RIGHT_EXECUTE))
        return gn_fail(err, "p_flags is both writable and executable, which moonshot 0.7 refuses");
    return true;
}

static bool add_segment(GnExecutable *program, size_t index, GnError *err)
{
    ProgramHeader header = header_at(program, index);
    if (header.p_type == SEGMENT_LOAD && !check_fields(program, header, err)) return false;
    GnRegion pages, other;
    if (!gn_executable_segment(program, index, &pages)) return true;
    for (size_t i = 0; i < index; i++) {
        if (gn_executable_segment(program, i, &other) && pages.start < other.end &&
            other.start < pages.end)
            return gn_fail(err, "p_vaddr 0x%llx shares a 4 KiB page with segment %zu, %s",
                           header.p_vaddr, i,
                           is_strict(program) ? "which moonshot 0.7 refuses"
                                              : "whose bytes moonshot 0.2 would wipe");
    }
    program->image_bytes += pages.end - pages.start;
    if (pages.end > program->stack.start) program->stack.start = pages.end;
    return true;
}

/* 0.7 goes by the segment's own bytes; before it, the rest of their pages would do as well. */
static bool has_entry(const GnExecutable *program)
{
    GnRegion pages;
    for (size_t i = 0; i < program->header_count; i++) {
        if (!gn_executable_segment(program, i, &pages) || !holds(pages, program->entry)) continue;
        ProgramHeader header = header_at(program, i);
        return !is_strict(program) ||
               (pages.executable && program->entry - header.p_vaddr < header.p_memsz);
    }
    return false;
}

bool gn_executable_read(GnBytes file, GnRelease release, GnExecutable *out, GnError *err)
{
    *out = (GnExecutable){.file = file, .release = release};
    if (!read_file_header(out, err)) return false;
    for (size_t i = 0; i < out->header_count; i++) {
        if (!add_segment(out, i, err)) return gn_fail(err, "segment %zu: %s", i, err->message);
    }
    if (out->image_bytes == 0)
        return gn_fail(err, "e_phnum is %zu, with no PT_LOAD segment to load", out->header_count);
    if (!has_entry(out))
        return gn_fail(err, "e_entry 0x%llx is in no executable segment", (Number)out->entry);

    uint64_t bottom = out->stack.start + (is_strict(out) ? GN_PAGE_BYTES : 0);
    uint64_t top = bottom + gn_release_facts(release)->stack_bytes;
    out->stack = (GnRegion){bottom, top, true, !is_strict(out)};
    out->heap = (GnRegion){top, top, true, !is_strict(out)};
    return gn_executable_grow_heap(out, 0, err);
}

void gn_executable_load(const GnExecutable *program, uint8_t *memory)
{
    for (size_t i = 0; i < program->header_count; i++) {
        ProgramHeader header = header_at(program, i);
        if (header.p_type == SEGMENT_LOAD && header.p_filesz > 0)
            memcpy(memory + (header.p_vaddr - GN_IMAGE_START), program->file.data + header.p_offset,
                   header.p_filesz);
    }
    for (uint64_t at = program->stack.start; !is_strict(program) && at < program->stack.end;
         at += 8)
        gn_store64(memory + (at - GN_IMAGE_START), GN_JUNK);
}

bool gn_executable_grow_heap(GnExecutable *program, size_t size, GnError *err)
{
    program->heap.end = program->heap.start + size;
    /* A screen beyond the release's own brings more heap, which is not held against the program. */
    const GnReleaseFacts *facts = gn_release_facts(program->release);
    Number heap = size < facts->heap_bytes ? size : facts->heap_bytes;
    if (is_strict(program) || program->image_bytes + heap <= GN_OLD_MEMORY_BYTES) return true;
    return gn_fail(err,
                   "%llu bytes of segments (p_memsz) and %llu of heap would crash moonshot 0.2, "
                   "which has 13 MiB for programs",
                   (Number)program->image_bytes, heap);
}

bool gn_executable_may_access(const GnExecutable *program, uint64_t address, uint64_t size,
                              bool writing)
{
    for (GnRegion region; find_region(program, address, &region); address = region.end) {
        if (writing && !region.writable) break;
        if (size <= region.end - address) return true;
        size -= region.end - address;
    }
    return false;
}

bool gn_executable_check_flags(const GnExecutable *program, uint64_t flags, GnError *err)
{
    return is_strict(program) || (flags & FLAG_DIRECTION) == 0 ||
           gn_fail(err, "the program made a call with the direction flag set, which would make "
                        "moonshot 0.2 copy backwards");
}

static const char *describe_address(const GnExecutable *program, const GnFault *fault)
{
    uint64_t address = fault->address;
    GnRegion region;
    if (find_region(program, address, &region))
        return fault->error_code & GN_PAGE_FAULT_FETCH ? "which is not executable"
                                                       : "which is read-only";
    if (address < GN_PAGE_BYTES) return "through a null pointer";
    if (address >= program->heap.end && address < GN_IMAGE_LIMIT)
        return "past the heap that alloc has handed out";
    if (address - fault->stack_pointer + STACK_REACH < 2 * STACK_REACH)
        return "because its stack overflowed";
    return "where it has no memory";
}

static const char *describe_vector(uint64_t vector)
{
    switch (vector) {
    case GN_VECTOR_DIVIDE: return "division by zero, or a quotient that overflows";
    case GN_VECTOR_DEBUG: return "a debug trap";
    case GN_VECTOR_BREAKPOINT: return "a breakpoint";
    case GN_VECTOR_OPCODE: return "an invalid opcode (a trap, or SSE or AVX, which are off)";
    case GN_VECTOR_STACK:
    case GN_VECTOR_PROTECTION:
        return "a protection fault (a wild pointer, a register that a call destroyed, or a "
               "privileged instruction)";
    default: return "a processor exception";
    }
}

const char *gn_fault_verb(const GnFault *fault)
{
    if (fault->is_access_unknown) return "reached for";
    return fault->error_code & GN_PAGE_FAULT_FETCH   ? "jumped to"
           : fault->error_code & GN_PAGE_FAULT_WRITE ? "wrote to"
                                                     : "read from";
}

void gn_executable_explain(const GnExecutable *program, const GnFault *fault, GnError *out)
{
    if (fault->vector == GN_VECTOR_PAGE)
        gn_error_set(out, "it %s address 0x%llx, %s", gn_fault_verb(fault), (Number)fault->address,
                     describe_address(program, fault));
    else
        gn_error_set(out, "%s", describe_vector(fault->vector));
    gn_error_set(out, "the program crashed at instruction 0x%llx: %s", (Number)fault->instruction,
                 out->message);
}
