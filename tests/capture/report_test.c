/* The page's budgets, and entries that come back from files. */
#include "capture/report/report.h"
#include "support/file.h"
#include "tests/support/test.h"

#define MEBIBYTE ((size_t)1 << 20)

/* Adds a frame whose picture weighs `size` bytes. Only a PNG's header is ever looked at. */
static void add_frame(GnVerdict *verdict, GnManifest *frames, uint64_t hash, size_t size)
{
    uint32_t pixel = 0;
    GnFrame frame = {.number = (int64_t)frames->count, .size = {1, 1}, .hash = hash};
    gn_list_push(frames, frame);
    gn_picture_set_add(&verdict->pictures, &frame, (GnImage){1, 1, &pixel});
    GnKeptPicture *picture = &verdict->pictures.list.items[verdict->pictures.list.count - 1];
    memset(gn_buffer_extend(&picture->png, size), 0, size);
    picture->png_size = picture->png.size;
}

/* A scenario of `count` frames. Its actual pictures have hashes from `hash` up; if it fails, its
 * expected ones follow. */
static GnBuffer make_entry(bool failing, uint64_t hash, size_t count, size_t size)
{
    GnVerdict verdict = {.name = "a"};
    for (size_t i = 0; i < count; i++) {
        add_frame(&verdict, &verdict.run.frames, hash + i, size);
        add_frame(&verdict, &verdict.expected, hash + i + (failing ? count : 0),
                  failing ? size : 0);
    }
    gn_verdict_judge(&verdict);
    GnBuffer entry = {0};
    gn_report_entry(&verdict, &entry);
    gn_verdict_free(&verdict);
    return entry;
}

static void add_scenario(GnReport *report, bool failing, uint64_t hash, size_t count, size_t size)
{
    GnBuffer entry = make_entry(failing, hash, count, size);
    assert_true(gn_report_add(report, gn_buffer_bytes(&entry)));
    gn_buffer_free(&entry);
}

/* Frees the report. */
static GnBuffer page_of(GnReport *report)
{
    GnBuffer page = {0};
    assert_true(gn_report_write(report, test_scratch("out"), NULL));
    assert_true(gn_file_read(test_scratch("out/" GN_REPORT_PAGE), SIZE_MAX, &page, NULL));
    gn_report_free(report);
    return page;
}

static size_t count_pictures(const GnBuffer *page, uint64_t hash)
{
    char *id = gn_heap_format("id=\"1x1-%016llx\"", (unsigned long long)hash);
    size_t count = 0;
    for (const char *at = page->data; (at = strstr(at, id)); at++) count++;
    free(id);
    return count;
}

TEST(the_last_failure_keeps_its_first_pictures_in_a_full_page)
{
    GnReport report = {0};
    for (uint64_t i = 1; i <= 12; i++) add_scenario(&report, false, i << 8, 8, 200000);
    for (uint64_t i = 1; i <= 8; i++) add_scenario(&report, true, i << 16, 12, 200000);
    GnBuffer page = page_of(&report);
    assert_in_range(page.size, 16 * MEBIBYTE, 20 * MEBIBYTE);
    assert_int_equal(count_pictures(&page, 8 << 16), 1);
    assert_int_equal(count_pictures(&page, (8 << 16) + 12), 1);
    assert_int_equal(count_pictures(&page, (8 << 16) + 1), 0);
    /* One scenario's share goes first to the ends of its run. */
    assert_int_equal(count_pictures(&page, (1 << 8) + 7), 1);
    assert_int_equal(count_pictures(&page, (1 << 8) + 6), 0);
    gn_buffer_free(&page);
}

/* A failure of two frames, in each of which both sides are noise. */
static GnBuffer make_noisy_entry(void)
{
    GnVerdict verdict = {.name = "a"};
    GnImage image = gn_image_make(400, 400, 0);
    uint64_t state = 1;
    for (int64_t i = 0; i < 4; i++) {
        for (size_t at = 0; at < gn_image_area(image); at++)
            image.pixels[at] = (uint32_t)((state = state * 6364136223846793005u + 1) >> 40);
        GnFrame frame = {.number = i / 2, .size = {400, 400}, .hash = (uint64_t)i + 1};
        gn_list_push(i % 2 ? &verdict.expected : &verdict.run.frames, frame);
        gn_picture_set_add(&verdict.pictures, &frame, image);
    }
    gn_verdict_judge(&verdict);
    GnBuffer entry = {0};
    gn_report_entry(&verdict, &entry);
    gn_image_free(&image);
    gn_verdict_free(&verdict);
    return entry;
}

TEST(footage_fills_the_page_to_its_budget_in_whole_shots)
{
    GnReport report = {0};
    GnBuffer entry = make_noisy_entry();
    for (uint64_t i = 1; i <= 4; i++) add_scenario(&report, false, i << 8, 8, 200000);
    for (int i = 0; i < 20; i++) assert_true(gn_report_add(&report, gn_buffer_bytes(&entry)));
    GnBuffer page = page_of(&report);
    assert_in_range(page.size, 36 * MEBIBYTE, 40 * MEBIBYTE);
    assert_non_null(strstr(page.data, "]]}</script>\n\n<script>"));
    gn_buffer_free(&page);
    gn_buffer_free(&entry);
}

TEST(a_picture_is_in_the_page_once)
{
    GnReport report = {0};
    add_scenario(&report, false, 4, 2, 0);
    add_scenario(&report, true, 5, 1, 0);
    GnBuffer page = page_of(&report);
    for (uint64_t hash = 4; hash <= 6; hash++) assert_int_equal(count_pictures(&page, hash), 1);
    gn_buffer_free(&page);
}

TEST(countless_small_pictures_leave_room_for_a_failure)
{
    GnReport report = {0};
    for (uint64_t i = 1; i <= 12; i++) add_scenario(&report, false, i << 12, 1500, 0);
    add_scenario(&report, true, 1, 1, 0);
    GnBuffer page = page_of(&report);
    assert_int_equal(count_pictures(&page, 1) + count_pictures(&page, 2), 2);
    gn_buffer_free(&page);
}

TEST(an_entry_that_is_cut_short_or_of_another_layout_is_refused)
{
    GnReport report = {0};
    GnBuffer entry = make_entry(true, 1, 2, 0);
    for (size_t size = 0; size < entry.size; size++)
        assert_false(gn_report_add(&report, (GnBytes){(uint8_t *)entry.data, size}));
    entry.data[0]++;
    assert_false(gn_report_add(&report, gn_buffer_bytes(&entry)));
    assert_int_equal(report.entry_count, 0);
    gn_buffer_free(&entry);
}

TEST(a_stored_entry_still_reads)
{
    GnReport report = {0};
    GnBuffer entry = {0};
    assert_true(gn_file_read("tests/compat/report/failure.entry", SIZE_MAX, &entry, NULL));
    assert_true(gn_report_add(&report, gn_buffer_bytes(&entry)));
    GnBuffer page = page_of(&report);
    assert_contains(page.data, "\"failed\": 1, \"scenarios\": [\n  {\"name\": \"frozen/sample\"");
    assert_int_equal(count_pictures(&page, 2), 1);
    gn_buffer_free(&page);
    gn_buffer_free(&entry);
}
