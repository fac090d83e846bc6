/* Disk images: the bytes that are written, what each release refuses, and damaged tables. */
#include <stdio.h>

#include "support/file.h"
#include "tests/support/test.h"
#include "tools/disk/image.h"

#define SLOT(index) (512 + 64 * (index))

static GnDiskDraft draft;
static GnBuffer image;
static GnDisk disk;
static GnError err;

static void start(GnRelease release)
{
    gn_disk_draft_free(&draft);
    gn_disk_draft_init(&draft, release);
}

static bool add(const char *name, size_t size)
{
    uint8_t *contents = memset(gn_heap_alloc(size + 1, 1), name[0], size);
    bool ok = gn_disk_add_bytes(&draft, name, (GnBytes){contents, size}, "origin", &err);
    free(contents);
    return ok;
}

static bool add_folder(const char *folder, const char *file)
{
    assert_true(gn_file_write(test_scratch(file), (GnBytes){(const uint8_t *)"hi", 2}, &err));
    return gn_disk_add_path(&draft, test_scratch(folder), &err);
}

static void encode(void)
{
    gn_buffer_free(&image);
    gn_disk_encode(&draft, &image);
}

static bool reads(GnRelease release)
{
    return gn_disk_read((const uint8_t *)image.data, image.size, release, &disk, &err);
}

static void make_sample(void)
{
    start(GN_RELEASE_0_2);
    assert_true(add("a.elf", 513) && add("empty", 0) && add_folder("art", "art/test"));
    encode();
}

static void put(uint8_t *at, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count * 8; i++) at[i] = (uint8_t)(numbers[i / 8] >> i % 8 * 8);
}

TEST(the_image_is_laid_out_as_moonshot_reads_it)
{
    const struct {
        uint64_t fields[4];
        const char *name;
    } slots[] = {{{2, 0, 0, 1}, "/"},
                 {{1, 0, 513, 5}, "a.elf"},
                 {{1, 0, 0, 5}, "empty"},
                 {{2, 0, 0, 3}, "art"},
                 {{1, 3, 2, 4}, "test"}};
    uint8_t *expected = gn_heap_alloc(10 << 20, 1);
    memcpy(expected, "JAKELBK", 8);
    put(expected + 8, (const uint64_t[]){1, 32, 32, 5, 3}, 5);
    for (size_t i = 0; i < GN_COUNT(slots); i++) {
        put(expected + SLOT(i), slots[i].fields, 4);
        memcpy(expected + SLOT(i) + 32, slots[i].name, slots[i].fields[3]);
    }
    memset(expected + 2560, 'a', 513);
    memcpy(expected + 3584, "hi", 3);

    make_sample();
    assert_int_equal(image.size, 10 << 20);
    assert_int_equal(memcmp(image.data, expected, image.size), 0);
    free(expected);
}

TEST(with_no_name_to_go_by_the_game_is_the_first_executable)
{
    start(GN_RELEASE_0_7);
    assert_true(add("notes", 9));
    assert_true(
        gn_disk_add_bytes(&draft, "GAME", (GnBytes){(const uint8_t *)"\177ELF", 4}, "", &err));
    encode();
    assert_true(reads(GN_RELEASE_0_7));
    assert_int_equal(gn_disk_game(&disk, (const uint8_t *)image.data), 2);
}

TEST(paths_are_found_by_whole_names)
{
    make_sample();
    assert_true(reads(GN_RELEASE_0_2));
    assert_int_equal(gn_disk_game(&disk, (const uint8_t *)image.data), 1);
    assert_int_equal(gn_disk_find(&disk, "art"), 3);
    assert_int_equal(disk.offsets[gn_disk_find(&disk, "art/test")], 3584);
    const char *const absent[] = {"test", "ar", "arts", "art/a.elf", "a.elf/test", "none/a.elf"};
    for (size_t i = 0; i < GN_COUNT(absent); i++)
        assert_int_equal(gn_disk_find(&disk, absent[i]), 0);
}

TEST(names_that_would_be_lost_are_refused)
{
    start(GN_RELEASE_0_2);
    assert_true(add("a-name-of-thirty-one-bytes.long", 1) && add("boot.log", 1));
    assert_false(add("a-name-of-thirty-two-bytes..long", 1));
    assert_contains(err.message, "origin: its name is 32 bytes");
    assert_false(add("boot.log", 1));
    assert_contains(err.message, "already has");
    assert_false(add("gnista.elf", 1));
    assert_contains(err.message, "keeps the name gnista.elf");
    start(GN_RELEASE_0_7);
    assert_false(add("boot.log", 1));
    assert_true(add("Boot.log", 1));

    char path[160];
    snprintf(path, sizeof path, "a/%031d/%031d/%031d/%028d", 0, 0, 0, 0);
    assert_true(add_folder("a", path));
    snprintf(path, sizeof path, "b/%031d/%031d/%031d/%029d", 0, 0, 0, 0);
    assert_false(add_folder("b", path));
    assert_contains(err.message, "128 bytes long");
}

static size_t fill_slots(GnRelease release)
{
    start(release);
    size_t count = 0;
    for (char name[24] = "0"; add(name, 1);) snprintf(name, sizeof name, "%zu", ++count);
    assert_contains(err.message, "files and folders");
    encode();
    assert_true(reads(release));
    assert_int_equal(image.data[disk.offsets[gn_disk_find(&disk, "30")]], '3');
    return count;
}

TEST(each_release_has_its_room)
{
    assert_int_equal(fill_slots(GN_RELEASE_0_2), 31);
    assert_int_equal(fill_slots(GN_RELEASE_0_7), 104);
    assert_int_equal(disk.slot_count, 128);
    assert_false(reads(GN_RELEASE_0_2));

    start(GN_RELEASE_0_2);
    assert_true(add("a", 850 * 1024 - 1));
    assert_false(add("b", 1));
    assert_contains(err.message, "870400 bytes");
    start(GN_RELEASE_0_7);
    assert_true(add("a", 7 << 20));
    assert_false(add("b", 1));
}

TEST(a_damaged_table_is_refused_by_field)
{
    const struct {
        size_t offset;
        uint64_t value;
        const char *message;
    } damages[] = {{0, 0, "JAKELBK"},
                   {16, 0, "0 slots"},
                   {16, 33, "multiple of 8"},
                   {16, 136, "multiple of 8"},
                   {32, 6, "first data sector is 6"},
                   {SLOT(0), 1, "root"},
                   {SLOT(1), 3, "slot 1: its type"},
                   {SLOT(2), 0, "slot 3 follows a gap"},
                   {SLOT(4) + 8, 1, "slot 4: its parent"},
                   {SLOT(4) + 8, 32, "slot 4: its parent"},
                   {SLOT(4) + 16, (10 << 20) - 3583, "past the end"},
                   {SLOT(1) + 16, UINT64_MAX, "past the end"},
                   {SLOT(1) + 24, 32, "slot 1: its name"}};
    make_sample();
    for (size_t i = 0; i < GN_COUNT(damages); i++) {
        char *field = image.data + damages[i].offset;
        uint64_t sound = gn_load64(field);
        gn_store64(field, damages[i].value);
        assert_false(reads(GN_RELEASE_0_2));
        assert_contains(err.message, damages[i].message);
        gn_store64(field, sound);
    }
    gn_store64(image.data + SLOT(2), 0);
    gn_store64(image.data + SLOT(3) + 16, 999); /* A folder's size means nothing. */
    assert_true(reads(GN_RELEASE_0_7));
    assert_int_equal(disk.offsets[4], 3584);
}
