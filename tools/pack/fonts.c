/* Fonts are baked for just the characters that the game can show: those of its string tables and
 * its scripts' strings, and those of numbers. One that no font has is an error. One that only some
 * fonts lack is a warning, as a title's font need not hold the whole of Japanese. A C game
 * chooses each font's characters in its assets.json. */
#include <string.h>

#include "core/utf8.h"
#include "tools/import/font.h"
#include "tools/pack/packer.h"

#define CODE_POINTS 0x110000
/* What print can make of a number or a bool. */
#define VALUE_CHARACTERS " 0123456789-.truefals"

static const GnAssetKind font_files = {
    "font", "fonts", {".ttf", ".otf", ".ttc", ".bdf", ".pcf", ".pcf.gz"}};

/* "path:line:column: 'x' (U+0078)" */
static const char *describe(GnPacker *packer, const GnPackCharacter *use)
{
    char text[5] = {0};
    gn_utf8_encode(use->code_point, text);
    GnJsonPlace place = use->script ? (GnJsonPlace){use->literal->line, use->literal->column}
                                    : gn_json_place(use->node);
    const char *path = use->script ? use->script : use->node.file->path;
    return gn_pack_own(packer, gn_heap_format("%s:%d:%d: '%s' (U+%04X)", path, place.line,
                                              place.column, text, use->code_point));
}

/* `font` is NULL for the built-in one. */
static bool has_glyph(const GnFontRecord *font, uint32_t code_point)
{
    return font ? gn_font_glyph(font, code_point) != NULL : code_point <= '~';
}

static void warn_of_gaps(GnPacker *packer, const GnFontRecord *font, const char *name)
{
    const GnPackCharacter *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < packer->characters.count; i++) {
        const GnPackCharacter *use = &packer->characters.items[i];
        if (!has_glyph(font, use->code_point) && count++ == 0) first = use;
    }
    if (first)
        gn_pack_warn(packer, "%s is not in %s, which lacks %zu in all and shows them as boxes",
                     describe(packer, first), name, count);
}

static bool check_coverage(GnPacker *packer, const GnFontRecord *fonts)
{
    bool built_in = false;
    for (size_t i = 0; i < packer->scripts.count; i++)
        built_in |= packer->scripts.items[i].lacks_font;
    for (size_t i = 0; i < packer->characters.count; i++) {
        const GnPackCharacter *use = &packer->characters.items[i];
        bool found = (built_in || packer->fonts.count == 0) && has_glyph(NULL, use->code_point);
        for (size_t n = 0; n < packer->fonts.count; n++)
            found |= has_glyph(&fonts[n], use->code_point);
        if (!found)
            return gn_fail(packer->err, "%s has no glyph in %s; name a \"font\" that has it",
                           describe(packer, use),
                           packer->fonts.count == 0   ? "the built-in font"
                           : packer->fonts.count == 1 ? packer->fonts.items[0].path
                                                      : "any of the game's fonts");
    }
    for (size_t i = 0; i < packer->fonts.count; i++)
        warn_of_gaps(packer, &fonts[i], packer->fonts.items[i].path);
    if (packer->says_without_font) warn_of_gaps(packer, NULL, "the built-in font");
    return true;
}

static bool write_font(GnPacker *packer, const char *path, GnBakeDesc desc, GnFontRecord *record)
{
    GnBakedFont font;
    if (!gn_bake_read(path, desc, &font, packer->err)) return false;
    if (font.hinted_count > 0)
        gn_pack_caution(
            packer,
            "%s: %zu glyphs do not lie on the pixel grid at this size, so their pixels depend on "
            "FreeType's version, and a golden may fail on another machine; use a pixel font at its "
            "design size, or convert this one to BDF (otf2bdf does)",
            path, font.hinted_count);
    record->line_height = gn_max(font.line_height, 1);
    GnGlyphRecord *glyphs = gn_pack_items(packer, record->glyphs, GnGlyphRecord, font.glyphs.count);
    for (size_t i = 0; i < font.glyphs.count; i++) {
        const GnBakedGlyph *glyph = &font.glyphs.items[i];
        glyphs[i].code_point = glyph->code_point;
        glyphs[i].width = (int16_t)glyph->width;
        glyphs[i].height = (int16_t)glyph->height;
        glyphs[i].left = (int16_t)glyph->left;
        glyphs[i].top = (int16_t)glyph->top;
        glyphs[i].advance = (int16_t)glyph->advance;
        gn_pack_copy(packer, glyphs[i].bits, glyph->bits,
                     (size_t)(glyph->width + 7) / 8 * glyph->height);
    }
    gn_bake_free(&font);
    return true;
}

void gn_pack_use_text(GnPacker *packer, const char *text, GnPackCharacter use)
{
    if (!packer->seen_characters)
        packer->seen_characters = gn_pack_own(packer, gn_heap_alloc(CODE_POINTS, sizeof(bool)));
    while ((use.code_point = gn_utf8_next(&text)) != 0) {
        if (use.code_point < ' ' || packer->seen_characters[use.code_point]) continue;
        packer->seen_characters[use.code_point] = true;
        gn_list_push(&packer->characters, use);
    }
}

bool gn_pack_read_font(GnPacker *packer, GnJsonNode owner, GnPackFont font, GnRecordIndex *index)
{
    GnJsonNode node = gn_json_member(owner, "font"), size = gn_json_member(owner, "font-size");
    if (size.value && !node.value)
        return gn_json_key_fail(size, packer->err, "\"font-size\" needs a \"font\" beside it");
    if (!gn_json_integer(size, 1, GN_BAKE_SIZE_LIMIT, &font.size, packer->err)) return false;
    if (!gn_pack_find(packer, node, &font_files, &font.path)) return false;
    if (!font.path) return true;
    for (*index = 0; (size_t)*index < packer->fonts.count; ++*index) {
        const GnPackFont *known = &packer->fonts.items[*index];
        if (known->size == font.size && strcmp(known->path, font.path) == 0 &&
            strcmp(known->characters, font.characters) == 0)
            return true;
    }
    gn_list_push(&packer->fonts, font);
    return true;
}

static bool bake(GnPacker *packer, const GnPackFont *font, GnFontRecord *record)
{
    size_t count = 0;
    size_t room = sizeof VALUE_CHARACTERS + packer->characters.count + strlen(font->characters);
    uint32_t *wanted = gn_pack_own(packer, gn_heap_alloc(room, sizeof *wanted));
    for (const char *at = VALUE_CHARACTERS; !packer->is_for_c && *at; at++)
        wanted[count++] = (uint8_t)*at;
    for (const char *at = font->characters; *at;) wanted[count++] = gn_utf8_next(&at);
    for (size_t i = 0; i < packer->characters.count; i++)
        wanted[count++] = packer->characters.items[i].code_point;
    return write_font(packer, font->path, (GnBakeDesc){font->size, wanted, count}, record);
}

static bool check_chosen(GnPacker *packer, const GnPackFont *font, const GnFontRecord *record)
{
    for (const char *at = font->characters; font->chosen.value && *at;) {
        GnPackCharacter use = {.code_point = gn_utf8_next(&at), .node = font->chosen};
        if (use.code_point >= ' ' && !has_glyph(record, use.code_point))
            return gn_fail(packer->err, "%s has no glyph in %s", describe(packer, &use),
                           font->path);
    }
    return true;
}

bool gn_pack_fonts(GnPacker *packer)
{
    GnFontRecord *fonts =
        gn_pack_items(packer, packer->game->fonts, GnFontRecord, packer->fonts.count);
    for (size_t i = 0; i < packer->fonts.count; i++) {
        const GnPackFont *font = &packer->fonts.items[i];
        if (!bake(packer, font, &fonts[i]) || !gn_pack_fits(packer) ||
            !check_chosen(packer, font, &fonts[i]))
            return false;
    }
    return gn_pack_fits(packer) && check_coverage(packer, fonts);
}
