/* versions.txt, from the frozen sample. */
#include "capture/golden/attachment.h"
#include "capture/golden/versions.h"
#include "tests/support/test.h"

static void check_says(const char *actual, const char *wanted)
{
    GnAttachments golden = {0}, run = {0};
    GnBuffer text = {0};
    GnError err;
    assert_true(gn_attachments_read("tests/compat/versions", &golden, &err));
    gn_attachment_set(&run, GN_VERSIONS_FILE, (GnBytes){(const uint8_t *)actual, strlen(actual)});
    assert_true(gn_attachments_compare(&golden, &run, &text));
    gn_attachments_compare_notes(&golden, &run, &text);
    assert_string_equal(gn_buffer_text(&text), wanted);
    gn_buffer_free(&text);
    gn_attachments_free(&golden);
    gn_attachments_free(&run);
}

TEST(only_a_library_that_both_sides_have_can_differ)
{
    check_says(GN_VERSIONS_HEADER "SDL 2.26.5\nMesa 22.3.6\n", "");
    check_says(GN_VERSIONS_HEADER "SD 1\nOther 2", "");
    check_says(GN_VERSIONS_HEADER "Mesa 22.3.6\nSDL 2.26.50\n",
               "the golden was made with SDL 2.26.5, and this run has SDL 2.26.50, which may draw "
               "other pixels\n");
}
