/* Listing, removing and saving files, and the edges of the file calls, as moonshot 0.7 has them. */
#include <stdio.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

#define TEXT(string) (int64_t)(string)

static Rig *start_with_files(void)
{
    Rig *rig = rig_start("frames 9");
    rig_add_file(rig, "a", "12345", 5);
    rig_add_file(rig, "t/keep", "k", 1);
    rig_add_file(rig, "t/more", "", 0);
    rig_add_file(rig, "z", "zz", 2);
    return rig;
}

/* Each entry as "name:type:size". */
static const char *listing(const char *folder)
{
    static char text[256];
    struct {
        int64_t type, size;
        char name[32];
    } records[8];
    memset(records, 0xEE, sizeof records);
    int64_t count = CALL(LISTDIR, TEXT(folder), (int64_t)records, GN_COUNT(records));
    if (count < 0) return "fails";
    assert_int_equal(CALL(LISTDIR, TEXT(folder), 0, -5), count);
    char *at = text;
    *at = '\0';
    for (int64_t i = 0; i < count; i++) {
        assert_int_equal(records[i].name[31], 0);
        at += sprintf(at, "%s%s:%d:%d", i ? " " : "", records[i].name, (int)records[i].type,
                      (int)records[i].size);
    }
    return text;
}

/* With "_" for a zero byte. */
static const char *contents(const char *path)
{
    static char text[64];
    int64_t size = CALL(READFILE, TEXT(path), (int64_t)text, sizeof text - 1);
    if (size < 0) return "fails";
    for (int64_t i = 0; i < size; i++) {
        if (!text[i]) text[i] = '_';
    }
    text[size] = '\0';
    return text;
}

static int64_t put(const char *path, const char *text)
{
    return CALL(WRITEFILE, TEXT(path), TEXT(text), (int64_t)strlen(text));
}

TEST(a_folder_is_listed_in_order_of_creation)
{
    start_with_files();
    assert_string_equal(listing(""), "a:1:5 t:2:16 z:1:2");
    put("new", "123"), put("a", "1"), put("t/b", "22");
    assert_string_equal(listing("/"), "a:1:1 t:2:24 z:1:2 new:1:3");
    assert_string_equal(listing("t/"), "keep:1:1 more:1:0 b:1:2");
    CALL(REMOVE, TEXT("a")), CALL(REMOVE, TEXT("t/keep"));
    assert_string_equal(listing("t/.."), "t:2:16 z:1:2 new:1:3");
    put("a", "back");
    assert_string_equal(listing(""), "t:2:16 z:1:2 new:1:3 a:1:4");
}

TEST(listdir_writes_no_more_than_it_is_asked_for_and_only_lists_folders)
{
    start_with_files();
    uint8_t records[1 + 2 * 48] = {0};
    assert_int_equal(CALL(LISTDIR, TEXT(""), (int64_t)(records + 1), 1), 1);
    assert_int_equal(records[1 + 16], 'a');
    assert_int_equal(records[1 + 48], 0);
    assert_int_equal(CALL(LISTDIR, TEXT(""), (int64_t)records, 0), 0);
    assert_int_equal(CALL(LISTDIR, TEXT(""), (int64_t)records, -1), -1);
    assert_int_equal(CALL(LISTDIR, 0, (int64_t)records, 1), -1);
    assert_string_equal(listing("a"), "fails");
    assert_string_equal(listing("absent"), "fails");
    assert_string_equal(listing("."), "fails");
}

TEST(remove_takes_only_files_and_fails_their_descriptors)
{
    start_with_files();
    int64_t in = CALL(OPEN, TEXT("a"), 0), out = CALL(OPEN, TEXT("b"), 1);
    assert_int_equal(CALL(REMOVE, TEXT("t")), -1);
    assert_int_equal(CALL(REMOVE, TEXT("a")), 0);
    assert_int_equal(CALL(REMOVE, TEXT("a")), -1);
    assert_int_equal(CALL(REMOVE, TEXT("b")), 0);
    assert_string_equal(contents("a"), "fails");
    put("a", "new"), put("b", "too");
    char byte;
    assert_int_equal(CALL(READ, in, (int64_t)&byte, 1), -1);
    assert_int_equal(CALL(WRITE, out, TEXT("x"), 1), -1);
    assert_int_equal(CALL(CLOSE, in), 0);
    assert_int_equal(CALL(READ, CALL(OPEN, TEXT("a"), 0), (int64_t)&byte, 1), 1);
    assert_string_equal(contents("b"), "too");
}

TEST(removing_a_file_gives_back_its_slot_and_its_bytes)
{
    rig_start("frames 9");
    int64_t block = CALL(ALLOC, GN_FILE_STORE_BYTES);
    assert_int_equal(CALL(WRITEFILE, TEXT("big"), block, GN_FILE_STORE_BYTES), GN_FILE_STORE_BYTES);
    assert_int_equal(put("0", "x"), -1);
    CALL(REMOVE, TEXT("big"));
    char name[16];
    for (int i = 0; i <= GN_FILE_SLOT_LIMIT; i++) {
        sprintf(name, "%d", i);
        assert_int_equal(put(name, name) > 0, i < GN_FILE_SLOT_LIMIT);
    }
    CALL(REMOVE, TEXT("5"));
    assert_int_equal(put(name, name), 3);
    assert_string_equal(contents("6"), "6");
}

TEST(a_path_stops_at_an_empty_part)
{
    start_with_files();
    const char *const unreadable[] = {"t//keep", "//a", "a//", "a/b"};
    for (size_t i = 0; i < GN_COUNT(unreadable); i++) {
        assert_string_equal(contents(unreadable[i]), "fails");
        assert_int_equal(put(unreadable[i], "x"), -1);
    }
    assert_int_equal(put("new/", "x"), -1);
    assert_string_equal(contents("a/"), "12345");
    assert_string_equal(listing("t//anything"), "keep:1:1 more:1:0");
}

TEST(a_dot_is_a_name_like_any_other)
{
    start_with_files();
    assert_string_equal(contents("."), "fails");
    assert_int_equal(put(".", "dot"), 3);
    assert_string_equal(contents("/."), "dot");
    assert_string_equal(contents("./a"), "fails");
    assert_int_equal(put("..", "up"), -1);
}

TEST(a_low_pointer_fails_even_with_nothing_to_copy)
{
    start_with_files();
    int64_t in = CALL(OPEN, TEXT("t/more"), 0), out = CALL(OPEN, TEXT("b"), 1);
    assert_int_equal(CALL(READFILE, TEXT("t/more"), 8, 5), -1);
    assert_int_equal(CALL(READFILE, TEXT("a"), 8, 0), -1);
    assert_int_equal(CALL(WRITEFILE, TEXT("a"), 0, 0), -1);
    assert_int_equal(CALL(READ, in, 0, 5), -1);
    assert_int_equal(CALL(WRITE, out, 8, 0), -1);
    assert_string_equal(contents("a"), "12345");
    assert_int_equal(CALL(WRITEFILE, TEXT("a"), TEXT(""), 0), 0);
    assert_int_equal(CALL(READ, in, TEXT(""), 5), 0);
}

TEST(a_descriptor_keeps_its_offset_whatever_happens_to_the_file)
{
    start_with_files();
    int64_t out = CALL(OPEN, TEXT("a"), 1);
    char byte;
    CALL(WRITE, out, TEXT("abcd"), 4);
    assert_int_equal(CALL(READ, out, (int64_t)&byte, 1), 0);
    put("b", "next"), put("a", "x");
    CALL(WRITE, out, TEXT("ef"), 2);
    assert_string_equal(contents("a"), "x___ef");
    put("a", "0123456789");
    CALL(WRITE, out, TEXT("g"), 1);
    assert_string_equal(contents("a"), "012345g789");
    assert_string_equal(contents("b"), "next");
    assert_int_equal(CALL(WRITE, CALL(OPEN, TEXT("z"), 0), TEXT("x"), 1), -1);
}

TEST(readfile_by_owner_is_readfile_where_there_is_one_user)
{
    start_with_files();
    char text[8] = "";
    assert_int_equal(CALL(READFILE_OWNED, TEXT("a")), 5);
    assert_int_equal(CALL(READFILE_OWNED, TEXT("a"), (int64_t)text, 2), 2);
    assert_string_equal(text, "12");
    assert_int_equal(CALL(READFILE_OWNED, TEXT("absent")), -1);
}

static void note_saved(void *user, const char *path, const GnBytes *saved)
{
    GnBuffer *log = &((Rig *)user)->log;
    gn_buffer_format(log, "%s%s", path, saved ? "=" : " removed");
    if (saved) gn_buffer_add(log, saved->data, saved->size);
    gn_buffer_format(log, ";");
}

TEST(observers_hear_of_a_file_once_it_is_whole)
{
    Rig *rig = start_with_files();
    GnObserver observer = {.user = rig, .saved = note_saved};
    gn_machine_observe(&rig->machine, &observer);
    int64_t closed = CALL(OPEN, TEXT("closed"), 1), left = CALL(OPEN, TEXT("/t/left"), 1);
    CALL(WRITE, closed, TEXT("1"), 1), CALL(WRITE, closed, TEXT("2"), 1);
    CALL(WRITE, left, TEXT("3"), 1);
    put("whole", "4"), put("no/folder", "5");
    CALL(CLOSE, closed), CALL(CLOSE, CALL(OPEN, TEXT("z"), 0)), CALL(REMOVE, TEXT("a"));
    CALL(EXIT, 0);
    assert_string_equal(rig->log.data, "whole=4;closed=12;a removed;t/left=3;");
}
