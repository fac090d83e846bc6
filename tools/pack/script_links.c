/* What scripts assume of each other: that a name is public somewhere, and that a number is set. */
#include <string.h>

#include "core/crc32.h"
#include "support/nearest.h"
#include "tools/pack/packer.h"

#define ANY_COUNT (-1)

static bool has_variable(const GnPacker *packer, const char *name)
{
    GnSunType type;
    for (size_t i = 0; i < packer->scripts.count; i++) {
        if (gn_sun_public(packer->scripts.items[i].instance, gn_name_key(name), &type)) return true;
    }
    return strlen(name) == 1 && strchr("xywh", *name);
}

static bool has_array(const GnPacker *packer, const char *name)
{
    for (size_t i = 0; i < packer->scripts.count; i++) {
        if (gn_sun_array_length(gn_sun_module(packer->scripts.items[i].instance),
                                gn_name_key(name)) > 0)
            return true;
    }
    return false;
}

static bool has_function(const GnPacker *packer, const char *name, int32_t parameters)
{
    for (size_t i = 0; i < packer->scripts.count; i++) {
        int32_t count = gn_sun_parameter_count(gn_sun_module(packer->scripts.items[i].instance),
                                               gn_name_key(name));
        if (count >= 0 && (parameters == ANY_COUNT || count == parameters)) return true;
    }
    return false;
}

static bool lacks(GnPacker *packer, const GnSunLiteral *key, const char *thing, const char *name,
                  const char *advice)
{
    return gn_fail(packer->err, "%s:%d:%d: no script has a public %s '%s'%s", key->file, key->line,
                   key->column, thing, name, advice);
}

static bool check_function(GnPacker *packer, const GnSunLiteral *key, const char *name,
                           int32_t given)
{
    if (has_function(packer, name, given)) return true;
    char *advice = gn_pack_own(
        packer, gn_heap_format(" that takes %d argument%s", given, given == 1 ? "" : "s"));
    return lacks(packer, key, "function", name, advice);
}

bool gn_pack_check_public(GnPacker *packer, const GnSunLiteral *key)
{
    const char *name = key->text;
    int32_t count = (int32_t)key->argument_count;
    if (gn_pack_is_passed_to(key, " call/1 callInt/1 callBool/1 "))
        return check_function(packer, key, name, count - 2);
    if (gn_pack_is_passed_to(key, " spawn/0 ") && count > 3)
        return check_function(packer, key, "init", count - 3);
    if (gn_pack_is_passed_to(key, " has/1 ")) {
        return has_variable(packer, name) || has_array(packer, name) ||
               has_function(packer, name, ANY_COUNT) ||
               lacks(packer, key, "variable or function", name, "");
    }
    bool gets = gn_pack_is_passed_to(key, " get/1 getInt/1 getBool/1 "),
         sets = gn_pack_is_passed_to(key, " set/1 ");
    if ((gets && count > 2) || (sets && count > 3) || gn_pack_is_passed_to(key, " getLength/1 "))
        return has_array(packer, name) || lacks(packer, key, "array", name, "");
    if ((!gets && !sets) || has_variable(packer, name)) return true;
    return lacks(packer, key, "variable", name,
                 has_array(packer, name) ? "; give the array an index after its name" : "");
}

/* A binding's first argument names what it works on, and goes no further. */
static bool can_travel(const GnSunLiteral *key)
{
    return !key->callee || key->argument > 0;
}

/* Adds to `keys` each that is passed to one of `takers`; if that is NULL, each that may end
 * up in a variable. */
static void gather_keys(const GnPacker *packer, const char *takers, json_t *keys)
{
    for (size_t i = 0; i < packer->scripts.count; i++) {
        const GnSunProgram *program = &packer->scripts.items[i].program;
        for (size_t n = 0; n < program->literals.count; n++) {
            const GnSunLiteral *key = &program->literals.items[n];
            if (key->is_key && (takers ? gn_pack_is_passed_to(key, takers) : can_travel(key)))
                json_object_set_new_nocheck(keys, key->text, json_null());
        }
    }
}

static bool computes_dset_keys(const GnPacker *packer)
{
    const GnSunHost *host = gn_stage_host();
    ptrdiff_t dset = gn_sun_host_lookup(host, gn_name_key("dset")) - host->bindings;
    for (size_t i = 0; i < packer->scripts.count; i++) {
        if (packer->scripts.items[i].program.computed_arguments[dset] & 1) return true;
    }
    return false;
}

static bool is_text_of_a_value(const GnPacker *packer, const char *name)
{
    for (size_t i = 0; i < packer->text_values.count; i++) {
        if (packer->text_values.items[i] == gn_name_key(name)) return true;
    }
    return gn_pack_has_name(packer, GN_NAME_ACTOR, name) ||
           gn_pack_has_name(packer, GN_NAME_SCENE, name) ||
           gn_pack_has_name(packer, GN_NAME_LANGUAGE, name);
}

static void warn_of_unset_key(GnPacker *packer, const GnSunLiteral *key, json_t *set)
{
    GnNearest nearest = {.word = key->text};
    for (void *it = json_object_iter(set); it; it = json_object_iter_next(set, it))
        gn_nearest_offer(&nearest, json_object_iter_key(it));
    bool close = gn_nearest_is_close(&nearest);
    gn_pack_caution(packer, "%s:%d:%d: nothing sets @\"%s\", so dget always gives 0; %s%s%s",
                    key->file, key->line, key->column, key->text,
                    close ? "did you mean @\"" : "add dset(@\"", close ? nearest.best : key->text,
                    close ? "\"?" : "\", ...)");
}

/* Where dset is given a variable, any key that could have reached one counts as set. */
static void warn_of_unset_keys(GnPacker *packer)
{
    json_t *set = json_object();
    bool computes = computes_dset_keys(packer);
    gather_keys(packer, " dset/0 ", set);
    if (computes) gather_keys(packer, NULL, set);
    for (size_t i = 0; i < packer->scripts.count; i++) {
        const GnSunProgram *program = &packer->scripts.items[i].program;
        for (size_t n = 0; n < program->literals.count; n++) {
            const GnSunLiteral *key = &program->literals.items[n];
            if (key->is_key && gn_pack_is_passed_to(key, " dget/0 ") &&
                !json_object_get(set, key->text) &&
                !(computes && is_text_of_a_value(packer, key->text)))
                warn_of_unset_key(packer, key, set);
        }
    }
    json_decref(set);
}

void gn_pack_warn_of_traps(GnPacker *packer)
{
    for (size_t i = 0; i < packer->scripts.count; i++) {
        const GnPackScript *script = &packer->scripts.items[i];
        for (size_t n = 0; n < script->program.warnings.count; n++) {
            GnSunWarning warning = script->program.warnings.items[n];
            /* A scene's script runs first, so nothing can have set its variables. */
            if (warning.kind == GN_SUN_WARNING_OVERWRITES && !script->runs_an_actor) continue;
            gn_pack_caution(packer, "%s:%d:%d: %s", warning.file, warning.line, warning.column,
                            warning.text);
        }
    }
    warn_of_unset_keys(packer);
}
