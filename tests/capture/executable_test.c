/* The loader's rules, on files made with the system's own <elf.h>. */
#include <elf.h>

#include "moonshot/abi/executable.h"
#include "tests/support/test.h"

#define BASE GN_IMAGE_START

typedef struct File {
    Elf64_Ehdr header;
    Elf64_Phdr segments[3];
    uint8_t body[262144];
} File;

static File file;
static size_t size;
static GnExecutable program;
static GnError err;

/* Code in the first page, a header to ignore, and read-only data in the third and fourth pages. */
static void reset(void)
{
    file =
        (File){.header = {.e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                          ET_EXEC,
                          EM_X86_64,
                          EV_CURRENT,
                          .e_entry = BASE + 4,
                          .e_phoff = 64,
                          .e_ehsize = 64,
                          .e_phentsize = sizeof(Elf64_Phdr),
                          .e_phnum = 3},
               .segments = {{PT_LOAD, PF_R | PF_X, offsetof(File, body), BASE, 0, 4, 4096, 0},
                            {PT_GNU_STACK, PF_R | PF_W | PF_X, 1 << 30, 0, 0, 9, 1, 0},
                            {PT_LOAD, PF_R, offsetof(File, body) + 4, BASE + 0x2FFE, 0, 4, 100, 0}},
               .body = "codedatamore"};
    size = offsetof(File, body) + 12;
}

static bool loads(GnRelease release)
{
    return gn_executable_read((GnBytes){(const uint8_t *)&file, size}, release, &program, &err);
}

static void check(bool old_loads, const char *message)
{
    assert_int_equal(loads(GN_RELEASE_0_2), old_loads);
    if (!old_loads) assert_contains(err.message, message);
    assert_false(loads(GN_RELEASE_0_7));
    assert_contains(err.message, message);
}

#define BOTH_REFUSE(change, message) (reset(), (change), check(false, message))
#define ONLY_NEW_REFUSES(change, message) (reset(), (change), check(true, message))

TEST(each_field_of_the_file_header_is_checked)
{
    BOTH_REFUSE(size = 3, "magic");
    BOTH_REFUSE(size = 63, "ends after 63 bytes");
    BOTH_REFUSE(file.header.e_ident[3] = 'G', "magic");
    BOTH_REFUSE(file.header.e_ident[EI_CLASS] = ELFCLASS32, "EI_CLASS is 1");
    BOTH_REFUSE(file.header.e_ident[EI_DATA] = ELFDATA2MSB, "EI_DATA is 2");
    BOTH_REFUSE(file.header.e_type = ET_DYN, "e_type is 3");
    BOTH_REFUSE(file.header.e_machine = EM_AARCH64, "e_machine is 183");
    BOTH_REFUSE(file.header.e_phentsize = 55, "e_phentsize is 55");
    BOTH_REFUSE(file.header.e_phoff = UINT64_MAX - 8, "e_phoff");
    BOTH_REFUSE(file.header.e_phnum = 4, "e_phnum 4");
    BOTH_REFUSE(file.header.e_phnum = 0, "no PT_LOAD");
    BOTH_REFUSE(file.header.e_entry = BASE + 0x1000, "e_entry 0x80001000");
    ONLY_NEW_REFUSES(file.header.e_entry = BASE + 0x2FFE, "e_entry 0x80002ffe");
    ONLY_NEW_REFUSES(file.segments[0].p_memsz = 4, "e_entry 0x80000004");
    ONLY_NEW_REFUSES((file.segments[0].p_vaddr += 5, file.segments[0].p_memsz = 9), "e_entry");
    ONLY_NEW_REFUSES(file.header.e_ident[EI_VERSION] = 0, "EI_VERSION is 0");
    ONLY_NEW_REFUSES(file.header.e_version = 2, "e_version is 2");
    ONLY_NEW_REFUSES(file.header.e_ehsize = 0, "e_ehsize is 0");
}

TEST(each_field_of_a_segment_is_checked)
{
    Elf64_Phdr *data = &file.segments[2];
    BOTH_REFUSE(data->p_memsz = 3, "segment 2: p_filesz 4 is more than p_memsz 3");
    BOTH_REFUSE(data->p_filesz = 9, "segment 2: p_offset");
    BOTH_REFUSE(data->p_offset = UINT64_MAX - 1, "segment 2: p_offset");
    BOTH_REFUSE(data->p_vaddr = BASE - 1, "segment 2: p_vaddr is 0x7fffffff");
    BOTH_REFUSE(data->p_vaddr = UINT64_MAX - 9, "segment 2: p_vaddr");
    BOTH_REFUSE(data->p_vaddr = 0xC0000000 - 99, "segment 2: p_memsz 100");
    BOTH_REFUSE(data->p_memsz = UINT64_MAX, "segment 2: p_memsz");
    BOTH_REFUSE(data->p_vaddr = BASE + 0xFFF, "shares a 4 KiB page with segment 0");
    ONLY_NEW_REFUSES(data->p_flags = PF_W | PF_X, "segment 2: p_flags");
    ONLY_NEW_REFUSES((data->p_filesz = 0, data->p_offset = 4096), "segment 2: p_offset");

    const uint64_t fine[] = {BASE + 0x1000, 0xC0000000 - 100};
    for (size_t i = 0; i < GN_COUNT(fine); i++) {
        reset();
        data->p_vaddr = fine[i];
        assert_true(loads(GN_RELEASE_0_2) && loads(GN_RELEASE_0_7));
    }
}

TEST(each_release_has_its_limits)
{
    reset();
    size = 65536;
    assert_true(loads(GN_RELEASE_0_2));
    size++;
    assert_false(loads(GN_RELEASE_0_2));
    size = 262144;
    assert_true(loads(GN_RELEASE_0_7));
    size++;
    check(false, "262145 bytes");

    reset();
    file.segments[2].p_memsz = 13 << 20;
    assert_true(loads(GN_RELEASE_0_7));
    assert_false(loads(GN_RELEASE_0_2));
    assert_contains(err.message, "13 MiB");
}

TEST(memory_lies_upward_as_image_guard_stack_and_heap)
{
    static uint8_t memory[0x15000];
    reset();
    assert_true(loads(GN_RELEASE_0_2));
    assert_int_equal(program.stack.start, BASE + 0x4000);
    assert_int_equal(program.heap.start, BASE + 0x5000);
    assert_true(loads(GN_RELEASE_0_7));
    assert_int_equal(program.stack.start, BASE + 0x5000);
    assert_int_equal(program.heap.start, BASE + sizeof memory);
    gn_executable_load(&program, memory);
    assert_memory_equal(memory, "code", 5);
    assert_memory_equal(memory + 0x2FFD, "\0data", 6);
}

TEST(the_order_of_segments_does_not_matter)
{
    reset();
    file.segments[1] = file.segments[2];
    file.segments[2] = file.segments[0];
    file.segments[0].p_type = PT_NULL;
    assert_true(loads(GN_RELEASE_0_7));
    assert_int_equal(program.stack.start, BASE + 0x5000);
}

TEST(access_agrees_with_a_map_of_pages)
{
    /* Code, a hole, data, the guard, 16 pages of stack, 2 of heap, and nothing. */
    const char pages[] = "r.ww.wwwwwwwwwwwwwwwwww..";
    reset();
    assert_true(loads(GN_RELEASE_0_7) && gn_executable_grow_heap(&program, 8192, &err));
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        int64_t first = test_random(&seed, 1, 23) * 4096 + test_random(&seed, -2, 1);
        int64_t last = first + test_random(&seed, 0, 1) * 4096 + test_random(&seed, 0, 3);
        bool writing = round % 2, allowed = true;
        for (int64_t page = first / 4096; page <= last / 4096; page++)
            allowed &= pages[page] == 'w' || (pages[page] == 'r' && !writing);
        assert_int_equal(
            gn_executable_may_access(&program, BASE + first, last - first + 1, writing), allowed);
    }
    assert_false(gn_executable_may_access(&program, program.stack.start, UINT64_MAX, false));
}
