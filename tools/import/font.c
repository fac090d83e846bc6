/* FreeType draws each wanted glyph without smoothing, and the ink is cut out of its bitmap. */
#include "tools/import/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H

#include "gnista/rect.h"
#include "support/decode.h"
#include "support/file.h"

#define FIRST_PRINTABLE 32

typedef struct Baker {
    const char *path;
    FT_Library library;
    FT_Face face;
    FT_Bitmap levels; /* The current glyph, at a byte a pixel. */
    GnBakedFont *font;
    GnError *err;
} Baker;

static int compare_code_points(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* FreeType measures in 64ths of a pixel. */
static int32_t to_pixels(FT_Pos length)
{
    return gn_clamp(length / 32 + 1, INT32_MIN, INT32_MAX) >> 1;
}

static bool is_allowed(int64_t pixels)
{
    return pixels >= -GN_BAKE_SIDE_LIMIT && pixels <= GN_BAKE_SIDE_LIMIT;
}

static bool is_ink(const FT_Bitmap *levels, int32_t x, int32_t y)
{
    const uint8_t *top = levels->buffer;
    if (levels->pitch < 0) top -= (ptrdiff_t)levels->pitch * (levels->rows - 1);
    return top[(ptrdiff_t)y * levels->pitch + x] * 2 >= levels->num_grays;
}

static void cut_out(const FT_Bitmap *levels, GnBakedGlyph *glyph)
{
    GnRect ink = {0};
    for (int32_t y = 0; y < (int32_t)levels->rows; y++)
        for (int32_t x = 0; x < (int32_t)levels->width; x++)
            if (is_ink(levels, x, y)) ink = gn_rect_union(ink, (GnRect){x, y, 1, 1});
    glyph->width = ink.w;
    glyph->height = ink.h;
    glyph->left = gn_rect_empty(ink) ? 0 : glyph->left + ink.x;
    glyph->top = gn_rect_empty(ink) ? 0 : glyph->top + ink.y;
    size_t pitch = ((size_t)ink.w + 7) / 8;
    glyph->bits = gn_heap_alloc(ink.h, pitch);
    for (int32_t y = 0; y < ink.h; y++)
        for (int32_t x = 0; x < ink.w; x++)
            if (is_ink(levels, ink.x + x, ink.y + y))
                glyph->bits[y * pitch + x / 8] |= (uint8_t)(0x80 >> x % 8);
}

/* Whether all of an outline's points are on pixel corners, give or take FreeType's rounding. */
static bool is_on_grid(const FT_Outline *outline)
{
    for (int i = 0; i < outline->n_points; i++)
        if (((outline->points[i].x + 1) & 63) > 2 || ((outline->points[i].y + 1) & 63) > 2)
            return false;
    return true;
}

/* Hinting helps a smooth outline, but would distort a pixel font's, which needs none. */
static bool load_glyph(Baker *baker, FT_UInt index)
{
    FT_Face face = baker->face;
    if (FT_Load_Glyph(face, index, FT_LOAD_TARGET_MONO | FT_LOAD_NO_HINTING) != 0) return false;
    if (face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || is_on_grid(&face->glyph->outline))
        return true;
    baker->font->hinted_count++;
    return FT_Load_Glyph(face, index, FT_LOAD_TARGET_MONO) == 0;
}

static bool bake_glyph(Baker *baker, uint32_t code_point, FT_UInt index)
{
    FT_GlyphSlot slot = baker->face->glyph;
    bool loaded = load_glyph(baker, index);
    int32_t advance = to_pixels(slot->advance.x);
    int64_t top = (int64_t)baker->font->ascent - slot->bitmap_top;
    if (loaded && !(is_allowed(slot->bitmap.width) && is_allowed(slot->bitmap.rows) &&
                    is_allowed(slot->bitmap_left) && is_allowed(top) && is_allowed(advance)))
        return gn_fail(baker->err, "%s: the glyph for U+%04X passes the limit of %d pixels",
                       baker->path, code_point, GN_BAKE_SIDE_LIMIT);
    if (!loaded || FT_Render_Glyph(slot, FT_RENDER_MODE_MONO) != 0 ||
        FT_Bitmap_Convert(baker->library, &slot->bitmap, &baker->levels, 1) != 0)
        return gn_fail(baker->err, "%s: the glyph for U+%04X is damaged", baker->path, code_point);
    GnBakedGlyph glyph = {.code_point = code_point,
                          .left = slot->bitmap_left,
                          .top = baker->font->ascent - slot->bitmap_top,
                          .advance = advance};
    cut_out(&baker->levels, &glyph);
    gn_list_push(&baker->font->glyphs, glyph);
    return true;
}

static bool bake_glyphs(Baker *baker, GnBakeDesc desc)
{
    uint32_t *sorted = gn_heap_alloc(desc.count, sizeof *sorted);
    for (size_t i = 0; i < desc.count; i++) sorted[i] = desc.code_points[i];
    qsort(sorted, desc.count, sizeof *sorted, compare_code_points);
    bool ok = true;
    for (size_t i = 0; ok && i < desc.count; i++) {
        if (sorted[i] < FIRST_PRINTABLE || (i > 0 && sorted[i] == sorted[i - 1])) continue;
        FT_UInt index = FT_Get_Char_Index(baker->face, sorted[i]);
        if (index == 0)
            gn_list_push(&baker->font->missing, sorted[i]);
        else
            ok = bake_glyph(baker, sorted[i], index);
    }
    free(sorted);
    return ok;
}

static bool refuse_size(const Baker *baker, int32_t size)
{
    GnBuffer sizes = {0};
    for (int i = 0; i < baker->face->num_fixed_sizes; i++)
        gn_buffer_format(&sizes, "%s%d", i == 0 ? "; it has " : ", ",
                         to_pixels(baker->face->available_sizes[i].y_ppem));
    gn_error_set(baker->err, "%s: the font has no size %d%s", baker->path, size,
                 gn_buffer_text(&sizes));
    gn_buffer_free(&sizes);
    return false;
}

static bool open_face(Baker *baker, GnBytes file, int32_t size)
{
    if (FT_New_Memory_Face(baker->library, file.data, (FT_Long)file.size, 0, &baker->face) != 0)
        return gn_fail(baker->err,
                       "%s: not a TrueType, OpenType, BDF or PCF font, or a damaged one",
                       baker->path);
    if (FT_Select_Charmap(baker->face, FT_ENCODING_UNICODE) != 0)
        return gn_fail(baker->err, "%s: the font has no Unicode character map", baker->path);
    if (size == 0 && !FT_IS_SCALABLE(baker->face) && baker->face->num_fixed_sizes == 1)
        size = to_pixels(baker->face->available_sizes[0].y_ppem);
    if (size == 0) size = GN_BAKE_DEFAULT_SIZE;
    if (FT_Set_Pixel_Sizes(baker->face, 0, size) != 0) return refuse_size(baker, size);
    const FT_Size_Metrics *metrics = &baker->face->size->metrics;
    int32_t ascent = to_pixels(metrics->ascender), descent = -to_pixels(metrics->descender);
    int32_t height = to_pixels(metrics->height);
    if (!is_allowed(ascent) || !is_allowed(height) || !is_allowed((int64_t)ascent + descent))
        return gn_fail(baker->err, "%s: the font's lines pass the limit of %d pixels", baker->path,
                       GN_BAKE_SIDE_LIMIT);
    baker->font->ascent = ascent;
    baker->font->line_height = gn_max(1, gn_max(height, ascent + descent));
    return true;
}

bool gn_bake_decode(const char *path, GnBytes file, GnBakeDesc desc, GnBakedFont *out, GnError *err)
{
    *out = (GnBakedFont){0};
    if (desc.size < 0 || desc.size > GN_BAKE_SIZE_LIMIT)
        return gn_fail(err, "%s: a font's size must be from 1 to %d pixels, not %d", path,
                       GN_BAKE_SIZE_LIMIT, desc.size);
    if (!gn_refuse_lfs_pointer(path, file, err)) return false;
    Baker baker = {.path = path, .font = out, .err = err};
    if (FT_Init_FreeType(&baker.library) != 0)
        return gn_fail(err, "%s: FreeType could not start", path);
    bool ok = open_face(&baker, file, desc.size) && bake_glyphs(&baker, desc);
    FT_Bitmap_Done(baker.library, &baker.levels);
    FT_Done_FreeType(baker.library);
    if (!ok) gn_bake_free(out);
    return ok;
}

bool gn_bake_read(const char *path, GnBakeDesc desc, GnBakedFont *out, GnError *err)
{
    *out = (GnBakedFont){0};
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_BAKE_FILE_LIMIT, &file, err) &&
              gn_bake_decode(path, gn_buffer_bytes(&file), desc, out, err);
    gn_buffer_free(&file);
    return ok;
}

void gn_bake_free(GnBakedFont *font)
{
    for (size_t i = 0; i < font->glyphs.count; i++) free(font->glyphs.items[i].bits);
    free(font->glyphs.items);
    free(font->missing.items);
    *font = (GnBakedFont){0};
}
