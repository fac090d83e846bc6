/* What every port shares: its files, its input and its bug report. */
#include "tests/support/test.h"

#include "capture/scenario/scenario.h"
#include "ports/port.h"

static GnPort *start_port(void)
{
    static const GnBundleHead head = {GN_PORT_EDITION, "mine", "Mine", {4, 4}};
    static GnObserver observer;
    GnPort *port = gn_heap_alloc(1, sizeof *port);
    GnError err;
    assert_true(gn_port_open(port, (GnBytes){(const uint8_t *)&head, sizeof head}, &err));
    GnBacking host = {.window = gn_heap_alloc(16, sizeof(uint32_t)),
                      .workspace = gn_heap_alloc(GN_MACHINE_WORKSPACE, 1)};
    gn_port_start(port, host, &observer);
    return port;
}

static void free_port(GnPort *port)
{
    free(port->machine.host.window);
    free(port->machine.host.workspace);
    free(port);
}

static int64_t call(GnPort *port, GnCall number, int64_t argument)
{
    return gn_machine_call(&port->machine, &(GnCallArgs){number, {argument}});
}

static void gather(void *text, GnBytes piece)
{
    gn_buffer_add(text, piece.data, piece.size);
}

static GnScenario read_report(const GnPort *port)
{
    GnBuffer text = {0};
    GnScenario scenario;
    GnError err;
    gn_port_report(port, false, gather, &text);
    if (!gn_scenario_parse("report.scn", gn_buffer_bytes(&text), &scenario, &err))
        fail_msg("%s", err.message);
    gn_buffer_free(&text);
    return scenario;
}

TEST(a_folder_is_listed_as_a_run_lists_it)
{
    GnPort *port = start_port();
    const char *const paths[] = {
        "a10", "d/y", ".hidden", "a2",
        "d/x", "dd",  "a2",      "a-name-that-is-longer-than-moonshot-holds"};
    for (size_t i = 0; i < GN_COUNT(paths); i++)
        assert_true(gn_root_put(&port->root, paths[i], (GnBytes){(const uint8_t *)"12345678", i}));
    const GnFolderEntry expected[] = {{GN_FILE_REGULAR, 6, "a2"},
                                      {GN_FILE_REGULAR, 0, "a10"},
                                      {GN_FILE_FOLDER, 0, "d"},
                                      {GN_FILE_REGULAR, 5, "dd"}};
    const GnFolderEntry *entries;
    assert_int_equal(gn_root_list(&port->root, "", &entries), GN_COUNT(expected));
    assert_memory_equal(entries, expected, sizeof expected);
    assert_int_equal(gn_root_list(&port->root, "d", &entries), 2);
    assert_string_equal(entries[0].name, "x");
    free_port(port);
}

TEST(a_report_holds_every_byte_of_every_file_but_the_pak)
{
    uint8_t bytes[1025];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i * 7);
    GnPort *port = start_port();
    gn_root_put(&port->root, "game.pak", (GnBytes){bytes, 3});
    gn_root_put(&port->root, "d/# \"ö\" \\", (GnBytes){bytes, sizeof bytes});
    gn_root_put(&port->root, "empty", (GnBytes){bytes, 0});
    call(port, GN_CALL_SLEEP, 1);
    GnScenario report = read_report(port), again;

    GnBuffer text = {0};
    GnError err;
    gn_scenario_format(&report, &report.plan, &report.paths, &text);
    assert_true(gn_scenario_parse("again.scn", gn_buffer_bytes(&text), &again, &err));
    const GnSavedFile *files = again.held_files.items;
    assert_int_equal(again.held_files.count, 2);
    assert_string_equal(files[0].path, "d/# \"ö\" \\");
    assert_int_equal(files[0].contents.size, sizeof bytes);
    assert_memory_equal(files[0].contents.data, bytes, sizeof bytes);
    assert_int_equal(files[1].contents.size, 0);
    gn_buffer_free(&text);
    gn_scenario_free(&again);
    gn_scenario_free(&report);
    free_port(port);
}

TEST(a_quick_click_is_seen_by_a_game_that_looks_every_few_ticks)
{
    GnPort *port = start_port();
    gn_inbox_add(&port->inbox, (GnAction){GN_ACTION_MOUSE, .amount = GN_MOUSE_LEFT});
    gn_inbox_add(&port->inbox, (GnAction){.kind = GN_ACTION_MOUSE});
    for (int32_t i = 0; i < 3; i++) call(port, GN_CALL_SLEEP, 1);
    assert_int_equal(call(port, GN_CALL_MOUSE_POLL, 0), GN_MOUSE_LEFT);
    for (int32_t i = 0; i < 3; i++) call(port, GN_CALL_SLEEP, 1);
    assert_int_equal(call(port, GN_CALL_MOUSE_POLL, 0), 0);
    free_port(port);
}

TEST(a_full_tape_ends_the_report_after_its_last_event_and_play_goes_on)
{
    GnPort *port = start_port();
    for (int32_t i = 0; port->tape_end == 0 || i % 100 != 0; i++) {
        gn_inbox_add(&port->inbox, (GnAction){GN_ACTION_MOUSE, .x = 100 + i % 400, .y = 100});
        call(port, GN_CALL_SLEEP, 2);
    }
    gn_inbox_add(&port->inbox, (GnAction){GN_ACTION_KEY_DOWN, .x = GN_KEY_A});
    call(port, GN_CALL_SLEEP, 2);
    assert_int_equal(call(port, GN_CALL_KEY_POLL, 0), 2 * GN_KEY_A);

    GnScenario report = read_report(port);
    assert_in_range(report.plan.events.count, 550000, 650000);
    assert_int_equal(report.plan.settings.tick_limit, 2 * (report.plan.events.count + 1));
    gn_scenario_free(&report);
    free_port(port);
}
