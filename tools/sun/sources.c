/* A script and the files that it includes. Each is parsed by itself, where its `include` stands,
 * and its statements take that one's place, so later passes see one script. */
#include <string.h>
#include <sys/stat.h>

#include "support/decode.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/sun/compiler_internal.h"

/* A path as the user would name it, for free(). */
static char *outer_path(const Compiler *c, const char *path)
{
    return c->folder ? gn_path_join(c->folder, path) : gn_heap_format("%s", path);
}

bool gn_sun_add_source(Compiler *c, const char *path, GnBytes file, GnError *err)
{
    char *outer = outer_path(c, path);
    Source source = {.path = path};
    c->source_size += file.size;
    bool read = c->source_size <= GN_SUN_MAX_SOURCE_SIZE
                    ? gn_text_decode(outer, file, &source.text, err)
                    : gn_fail(err, "%s: a script may have at most %zu bytes%s", outer,
                              GN_SUN_MAX_SOURCE_SIZE,
                              c->sources.count > 0 ? ", with all that it includes" : "");
    if (!read) {
        free(outer);
        return false;
    }
    gn_list_push(&c->sources, source);
    gn_list_push(&c->program->files, outer);
    return true;
}

/* Parses the newest source. */
static Node *parse_source(Compiler *c)
{
    uint32_t file = (uint32_t)c->sources.count - 1;
    c->in = (Reader){.text = gn_buffer_text(&c->sources.items[file].text),
                     .cursor = {.line = 1, .column = 1, .file = file, .rank = c->in.cursor.rank}};
    gn_sun_parse_text(c);

    Node *first = c->in.statements;
    for (Node **link = &first; *link;) {
        Node *node = *link, *rest = node->next;
        if (node->kind == NODE_INCLUDE) {
            for (*link = node->a; *link;) link = &(*link)->next;
            *link = rest;
        } else {
            link = &node->next;
        }
    }
    return first;
}

void gn_sun_parse(Compiler *c)
{
    Node *statements = parse_source(c);
    c->tree =
        gn_sun_node(c, NODE_BLOCK, (Place){.line = 1, .column = 1}, statements, NULL, NULL, NULL);
}

static bool has_been_read(const Compiler *c, const char *outer)
{
    for (size_t i = 0; i < c->program->files.count; i++) {
        if (gn_path_same_place(c->program->files.items[i], outer)) return true;
    }
    return false;
}

/* Reading a pipe or a device might never end. */
static bool check_file(const Compiler *c, const char *path, const char *outer, GnError *err)
{
    struct stat status;
    if (c->folder && (path[0] == '/' || !gn_path_is_inside(c->folder, outer)))
        return gn_fail(err, "%s lies outside the game's folder; copy it in", outer);
    if (gn_path_is_missing(outer))
        return gn_fail(err, "there is no file %s; a path starts from the file that includes it",
                       outer);
    if (stat(outer, &status) == 0 && !S_ISREG(status.st_mode))
        return gn_fail(err, "%s is not a file", outer);
    return true;
}

static bool read_source(Compiler *c, const char *path, const char *outer, GnError *err)
{
    if (c->sources.count > GN_SUN_MAX_INCLUDES)
        return gn_fail(err, "a script may include at most %d files", GN_SUN_MAX_INCLUDES);
    GnBuffer file = {0};
    bool read = gn_file_read(outer, GN_SUN_MAX_SOURCE_SIZE, &file, err) &&
                gn_sun_add_source(c, path, gn_buffer_bytes(&file), err);
    gn_buffer_free(&file);
    return read;
}

/* Within a folder a path is tidied, so that the bytecode says the same however it was reached. */
static char *path_from(const Compiler *c, const Node *name)
{
    char *spelt = gn_path_beside(c->sources.items[name->place.file].path, name->name->text);
    if (!c->folder) return spelt;
    char *clean = gn_path_clean(spelt);
    free(spelt);
    return clean;
}

Node *gn_sun_include(Compiler *c, const Node *name)
{
    if (name->kind != NODE_STRING) {
        gn_sun_complain(c, name->place, "include takes a path in double quotes");
        return NULL;
    }
    char *path = path_from(c, name), *outer = outer_path(c, path);
    gn_list_push(&c->owned, path);
    gn_list_push(&c->owned, outer);
    GnError err;
    bool found = check_file(c, path, outer, &err);
    if (found && has_been_read(c, outer)) return NULL;
    if (!found || !read_source(c, path, outer, &err)) {
        gn_sun_complain(c, name->place, "%s", err.message);
        c->unparsed = true;
        return NULL;
    }
    Reader includer = c->in;
    Node *statements = parse_source(c);
    includer.cursor.rank = c->in.cursor.rank;
    c->in = includer;
    return statements;
}
