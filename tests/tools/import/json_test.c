/* JSON: every slip has a place and a cause, and every value knows where it stands. */
#include "tests/support/test.h"
#include "tools/import/json.h"

static GnError err;

static bool parse(const char *text, GnJson *json)
{
    return gn_json_parse("a.json", (GnBytes){(const uint8_t *)text, strlen(text)}, json, &err);
}

TEST(slips_are_reported_with_a_place_and_a_cause)
{
    static const char *const cases[][2] = {
        {"{\"a\": 1,\n}", "1:8: nothing follows this comma; remove it"},
        {"[1, 2,]", "1:6: nothing follows this comma; remove it"},
        {"{\"a\": 1 // one\n}", "1:9: JSON has no comments"},
        /* The rest are in Jansson's words. */
        {"", "1:1: unexpected token near end of file"},
        {"{\"a\": 1\n \"b\": 2}", "2:2: '}' expected near '\"b\"'"},
        {"{\"a\" 1}", "1:6: ':' expected"},
        {"{\"é\": 1, \"é\": 2}", "1:10: duplicate object key"},
        {"{a: 1}", "1:2: string or '}' expected near 'a'"},
        {"[True]", "1:2: invalid token near 'True'"},
        {"[1e999]", "1:2: real number overflow"},
        {"[\"art\\hero\"]", "1:2: invalid escape"},
        {"[\"a,\n\"b\"]", "1:2: unexpected newline"},
        {"[\"caf\xE9\"]", "1:2: unable to decode byte 0xe9"},
        {"{\"a\":\n[1, 2}", "2:6: ']' expected"},
        {"{}, \"a\": 1}", "1:3: end of file expected"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        GnJson json;
        assert_false(parse(cases[i][0], &json));
        assert_null(json.path);
        assert_contains(err.message, cases[i][1]);
    }
}

TEST(nesting_stops_at_its_limit)
{
    for (size_t depth = GN_JSON_DEPTH_LIMIT; depth <= GN_JSON_DEPTH_LIMIT + 1; depth++) {
        char text[2 * GN_JSON_DEPTH_LIMIT + 3] = "";
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        GnJson json;
        assert_int_equal(parse(text, &json), depth == GN_JSON_DEPTH_LIMIT);
        gn_json_free(&json);
    }
    assert_contains(err.message, "a.json:1:257: brackets nest deeper than the limit of 256");
}

static void assert_place(GnJsonPlace place, int32_t line, int32_t column)
{
    assert_int_equal(place.line, line);
    assert_int_equal(place.column, column);
}

TEST(values_know_their_places_behind_a_byte_order_mark_and_crlf)
{
    GnJson json;
    assert_true(parse("\xEF\xBB\xBF {\"灯\": \"}\\\",\", \"e\": {}, \"z\": true,\r\n"
                      "  \"list\": [true, [], {\"z\": true}]}",
                      &json));
    GnJsonNode root = gn_json_root(&json), list = gn_json_member(root, "list");
    assert_place(gn_json_place(root), 1, 2);
    assert_place(gn_json_place(gn_json_member(root, "z")), 1, 30);
    assert_place(gn_json_key_place(list), 2, 3);
    assert_place(gn_json_place(gn_json_item(list, 0)), 2, 12);
    assert_place(gn_json_place(gn_json_member(gn_json_item(list, 2), "z")), 2, 28);
    assert_place(gn_json_place(gn_json_item(list, 3)), 2, 11);
    assert_place(gn_json_place(gn_json_member(gn_json_member(list, "no"), "no")), 2, 11);
    gn_json_free(&json);
}

TEST(a_wrong_value_is_told_what_belongs_there)
{
    static const char *const keys[] = {"size", "speed", "font", NULL};
    GnJson json;
    assert_true(parse("{\"size\": 8.0, \"speed\": 1.5, \"fnot\": \"big\"}", &json));
    GnJsonNode root = gn_json_root(&json), size = gn_json_member(root, "size");
    int32_t number = 3;
    assert_true(gn_json_integer(gn_json_member(root, "absent"), 0, 1, &number, &err));
    assert_int_equal(number, 3);
    assert_true(gn_json_integer(size, 8, 8, &number, &err));
    assert_int_equal(number, 8);
    assert_false(gn_json_integer(size, 0, 7, &number, &err));
    assert_false(gn_json_integer(gn_json_member(root, "speed"), 0, 9, &number, &err));
    assert_string_equal(err.message,
                        "a.json:1:24: \"speed\" must be a whole number from 0 to 9, not 1.5");
    assert_false(gn_json_object(root, keys, &err));
    assert_string_equal(err.message, "a.json:1:29: unknown key \"fnot\"; did you mean \"font\"?");
    assert_false(gn_json_choice(gn_json_member(root, "fnot"), keys, &number, &err));
    assert_contains(err.message, "use \"size\", \"speed\" or \"font\"");
    assert_false(gn_json_require(gn_json_member(root, "font"), &err));
    assert_string_equal(err.message, "a.json:1:1: the key \"font\" is missing here");
    assert_false(gn_json_array(root, &err));
    assert_contains(err.message, "must be an array in [ ], not an object");
    gn_json_free(&json);
}
