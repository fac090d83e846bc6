/* After its first line, a unit is a row of fields: `KEY SIZE`, a line end, that many bytes, and a
 * line end. So any name or text can stand in it as it is. A key that is not known is passed over.
 */
#include "capture/suite/record.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#define HEADER "gnista-record 1\n"

typedef struct Member {
    const char *key;
    size_t offset;
} Member;

static const Member texts[] = {
    {"scenario", offsetof(GnResult, scenario)}, {"text", offsetof(GnResult, text)},
    {"kept-as", offsetof(GnResult, kept_as)},   {"golden", offsetof(GnResult, golden)},
    {"variant", offsetof(GnResult, variant)},   {"program", offsetof(GnResult, program)}};

static const Member numbers[] = {{"frames", offsetof(GnResult, frame_count)},
                                 {"line", offsetof(GnResult, line)},
                                 {"scenario-print", offsetof(GnResult, basis.scenario)},
                                 {"golden-print", offsetof(GnResult, basis.golden)},
                                 {"actual-print", offsetof(GnResult, basis.actual)},
                                 {"build", offsetof(GnResult, build)},
                                 {"arguments", offsetof(GnResult, arguments)}};

GnResult gn_result_of(const GnVerdict *verdict)
{
    int32_t line = verdict->line ? verdict->line : verdict->run.result.ending.line;
    return (GnResult){.name = verdict->name,
                      .scenario = verdict->scenario,
                      .text = gn_buffer_text(&verdict->text),
                      .status = verdict->status,
                      .excuse = verdict->excuse,
                      .frame_count = gn_verdict_frame_count(verdict),
                      .line = (uint64_t)line,
                      .basis = verdict->basis,
                      .variant = verdict->variant,
                      .kept_as = verdict->has_evidence ? verdict->name : NULL};
}

static void add_bytes(GnBuffer *out, const char *key, GnBytes value)
{
    gn_buffer_format(out, "%s %zu\n", key, value.size);
    gn_buffer_add(out, value.data, value.size);
    gn_buffer_add(out, "\n", 1);
}

static void add_text(GnBuffer *out, const char *key, const char *text)
{
    if (text) add_bytes(out, key, (GnBytes){(const uint8_t *)text, strlen(text)});
}

static void add_number(GnBuffer *out, const char *key, uint64_t number)
{
    if (number == 0) return;
    char *digits = gn_heap_format("%" PRIu64, number);
    add_text(out, key, digits);
    free(digits);
}

void gn_unit_begin(GnBuffer *bytes, const char *name)
{
    gn_buffer_format(bytes, HEADER);
    add_text(bytes, "unit", name);
}

void gn_unit_add(GnBuffer *bytes, const GnResult *result)
{
    const char *base = (const char *)result;
    add_text(bytes, "result", result->name);
    add_number(bytes, "status", result->status);
    add_number(bytes, "excuse", result->excuse);
    for (size_t i = 0; i < GN_COUNT(texts); i++)
        add_text(bytes, texts[i].key, *(const char *const *)(base + texts[i].offset));
    for (size_t i = 0; i < GN_COUNT(numbers); i++)
        add_number(bytes, numbers[i].key, *(const uint64_t *)(base + numbers[i].offset));
    if (result->entry.size > 0) add_bytes(bytes, "entry", result->entry);
}

void gn_unit_add_shard(GnBuffer *bytes, const GnShardNote *shard)
{
    char *text = gn_heap_format("%" PRIu64 " %" PRIu64 " %" PRIu64 "%s%s", shard->index,
                                shard->count, shard->suite, shard->variant ? " " : "",
                                shard->variant ? shard->variant : "");
    add_text(bytes, "shard", text);
    free(text);
}

void gn_unit_end(GnBuffer *bytes)
{
    add_text(bytes, "end", "");
}

typedef struct Field {
    const char *key;
    char *value; /* It ends in a NUL. */
    size_t size;
} Field;

/* Takes the field at *at, putting NULs in place of the space and of the last line end. */
static bool take_field(GnBuffer *bytes, size_t *at, Field *field)
{
    char *key = bytes->data + *at, *space = key + strcspn(key, " \n"), *end;
    if (*space != ' ' || strspn(space + 1, "0123456789") == 0) return false;
    uint64_t size = strtoull(space + 1, &end, 10);
    size_t start = (size_t)(end + 1 - bytes->data);
    if (*end != '\n' || size >= bytes->size - start || bytes->data[start + size] != '\n')
        return false;
    *space = bytes->data[start + size] = '\0';
    *field = (Field){key, bytes->data + start, size};
    *at = start + size + 1;
    return true;
}

static bool read_shard(GnUnit *unit, char *text)
{
    GnShardNote shard = {0};
    shard.index = strtoull(text, &text, 10);
    shard.count = strtoull(text, &text, 10);
    shard.suite = strtoull(text, &text, 10);
    shard.variant = *text == ' ' ? text + 1 : NULL;
    gn_list_push(&unit->shards, shard);
    return shard.index >= 1 && shard.index <= shard.count;
}

static bool read_result_field(GnResult *result, Field field)
{
    char *base = (char *)result;
    uint64_t number = strtoull(field.value, NULL, 10);
    for (size_t i = 0; i < GN_COUNT(texts); i++) {
        if (strcmp(field.key, texts[i].key) == 0)
            *(const char **)(base + texts[i].offset) = field.value;
    }
    for (size_t i = 0; i < GN_COUNT(numbers); i++) {
        if (strcmp(field.key, numbers[i].key) == 0)
            *(uint64_t *)(base + numbers[i].offset) = number;
    }
    if (strcmp(field.key, "entry") == 0)
        result->entry = (GnBytes){(uint8_t *)field.value, field.size};
    if (strcmp(field.key, "status") == 0) {
        if (number > GN_STATUS_CRASHED) return false;
        result->status = (GnStatus)number;
    }
    if (strcmp(field.key, "excuse") == 0) {
        if (number > GN_EXCUSE_SKIPPED) return false;
        result->excuse = (GnExcuse)number;
    }
    return true;
}

static bool read_field(GnUnit *unit, Field field)
{
    if (strcmp(field.key, "shard") == 0) return read_shard(unit, field.value);
    if (strcmp(field.key, "result") == 0)
        gn_list_push(&unit->results, (GnResult){.name = field.value, .text = ""});
    return unit->results.count == 0 ||
           read_result_field(&unit->results.items[unit->results.count - 1], field);
}

static bool read_start(GnUnit *unit, GnBytes bytes, size_t *at)
{
    *unit = (GnUnit){0};
    gn_buffer_add(&unit->bytes, bytes.data, bytes.size);
    Field field;
    *at = strlen(HEADER);
    if (strncmp(gn_buffer_text(&unit->bytes), HEADER, *at) != 0 ||
        !take_field(&unit->bytes, at, &field) || strcmp(field.key, "unit") != 0)
        return false;
    unit->name = field.value;
    return true;
}

bool gn_unit_parse(const char *path, GnBytes bytes, GnUnit *out, GnError *err)
{
    size_t at;
    Field field;
    bool ok = read_start(out, bytes, &at);
    while (ok && take_field(&out->bytes, &at, &field)) {
        if (strcmp(field.key, "end") == 0) return true;
        ok = read_field(out, field);
    }
    return gn_fail(err, "%s: this file of results is damaged, or comes from a newer gnista", path);
}

char *gn_unit_peek_name(GnBytes start)
{
    GnUnit unit;
    size_t at;
    char *name = read_start(&unit, start, &at) ? gn_heap_format("%s", unit.name) : NULL;
    gn_unit_free(&unit);
    return name;
}

void gn_unit_free(GnUnit *unit)
{
    gn_buffer_free(&unit->bytes);
    free(unit->results.items);
    free(unit->shards.items);
    *unit = (GnUnit){0};
}
