/* Equal rows are passed over whole; the rest are judged pixel by pixel. */
#include "capture/image/compare.h"

#include <stdlib.h>
#include <string.h>

#include "capture/image/look.h"
#include "support/heap.h"

#define DIFFERENT_COLOR 0xFF2040u
#define OVERLOOKED_COLOR 0xFFD020u

typedef enum Match { SAME, IGNORED, TOLERATED, EDGE, DIFFERENT } Match;

static const uint32_t *pixel_at(GnImage image, int32_t x, int32_t y)
{
    if (x >= image.width || y >= image.height) return NULL;
    return image.pixels + (size_t)y * (size_t)image.width + x;
}

static bool same_size(GnImage a, GnImage b)
{
    return a.width == b.width && a.height == b.height;
}

static Match match(GnImage expected, GnImage actual, int32_t x, int32_t y,
                   const GnTolerance *tolerance)
{
    const uint32_t *a = pixel_at(expected, x, y), *b = pixel_at(actual, x, y);
    if (!a || !b) return a == b ? SAME : DIFFERENT;
    if (*a == *b) return SAME;
    for (size_t i = 0; i < tolerance->ignored_count; i++) {
        if (gn_rect_contains(tolerance->ignored[i], x, y)) return IGNORED;
    }
    if (tolerance->channel > 0 && gn_pixel_seen_distance(*a, *b) <= tolerance->channel)
        return TOLERATED;
    bool is_edge = tolerance->allow.edges && same_size(expected, actual) &&
                   gn_pixel_is_edge_noise(expected, actual, x, y, tolerance->channel);
    return is_edge ? EDGE : DIFFERENT;
}

static bool rows_equal(GnImage a, GnImage b, int32_t y)
{
    if (a.width != b.width || y >= a.height || y >= b.height) return false;
    size_t start = (size_t)y * (size_t)a.width;
    return memcmp(a.pixels + start, b.pixels + start, (size_t)a.width * sizeof(uint32_t)) == 0;
}

static void count_pixel(GnImage expected, GnImage actual, int32_t x, int32_t y, Match result,
                        GnDifference *difference)
{
    const uint32_t *a = pixel_at(expected, x, y), *b = pixel_at(actual, x, y);
    GnNeeds *needs = &difference->needs;
    needs->ignored += result == IGNORED;
    needs->edges += result == EDGE;
    needs->tolerated += result == TOLERATED;
    if (result == TOLERATED && a && b)
        needs->channel = gn_max(needs->channel, gn_max(1, gn_pixel_seen_distance(*a, *b)));
    if (result != DIFFERENT) return;
    if (difference->count++ == 0) difference->first_x = x, difference->first_y = y;
    if (a && b) difference->largest = gn_max(difference->largest, gn_pixel_distance(*a, *b));
}

static void compare_row(GnImage expected, GnImage actual, int32_t y, const GnTolerance *tolerance,
                        GnDifference *difference)
{
    int32_t width =
        gn_max(y < expected.height ? expected.width : 0, y < actual.height ? actual.width : 0);
    int32_t left = width, right = 0;
    for (int32_t x = 0; x < width; x++) {
        Match result = match(expected, actual, x, y, tolerance);
        if (result != SAME) count_pixel(expected, actual, x, y, result, difference);
        if (result == DIFFERENT) left = gn_min(left, x), right = x + 1;
    }
    if (right > 0)
        difference->box = gn_rect_union(difference->box, (GnRect){left, y, right - left, 1});
}

GnDifference gn_image_compare(GnImage expected, GnImage actual, const GnTolerance *tolerance)
{
    GnDifference difference = {0};
    for (int32_t y = 0; y < gn_max(expected.height, actual.height); y++) {
        if (!rows_equal(expected, actual, y))
            compare_row(expected, actual, y, tolerance, &difference);
    }
    if (same_size(expected, actual))
        difference.budget = gn_allowance_budget(tolerance->allow, gn_image_area(expected));
    if (difference.count <= difference.budget) {
        difference.needs.allowed = difference.count;
        difference = (GnDifference){.needs = difference.needs, .budget = difference.budget};
    }
    const GnNeeds *needs = &difference.needs;
    difference.overlooked = needs->ignored + needs->tolerated + needs->edges + needs->allowed;
    return difference;
}

static uint32_t dim_grey(uint32_t pixel)
{
    uint32_t light = ((pixel >> 16 & 255) * 2 + (pixel >> 8 & 255) * 5 + (pixel & 255)) / 8;
    return (16 + light * gn_pixel_alpha(pixel) / 255 / 8 * 3) * 0x010101u;
}

/* Most of a row is runs of one colour, which are dimmed once. */
static void dim_row(const uint32_t *from, uint32_t *to, int32_t width)
{
    uint64_t pair = 0, dimmed = dim_grey(0) * 0x100000001u;
    for (int32_t x = 0; x + 2 <= width; x += 2) {
        if (gn_load64(from + x) != pair) {
            pair = gn_load64(from + x);
            dimmed = dim_grey(from[x]) | (uint64_t)dim_grey(from[x + 1]) << 32;
        }
        gn_store64(to + x, dimmed);
    }
    if (width % 2 != 0) to[width - 1] = dim_grey(from[width - 1]);
}

GnImage gn_difference_picture(GnImage *consumed, GnImage actual, const GnTolerance *tolerance)
{
    GnImage expected = *consumed;
    GnImage out = {gn_max(expected.width, actual.width), gn_max(expected.height, actual.height),
                   expected.pixels};
    /* Edges are judged by their neighbours, which must not have been painted over. */
    if (gn_image_area(out) > gn_image_area(expected) || tolerance->allow.edges)
        out.pixels = gn_heap_alloc_dense(gn_image_area(out) * sizeof(uint32_t));
    for (int32_t y = 0; y < out.height; y++) {
        size_t start = (size_t)y * (size_t)out.width;
        if (rows_equal(expected, actual, y)) {
            dim_row(expected.pixels + start, out.pixels + start, out.width);
            continue;
        }
        for (int32_t x = 0; x < out.width; x++) {
            const uint32_t *pixel = pixel_at(expected, x, y);
            Match result = match(expected, actual, x, y, tolerance);
            out.pixels[start + x] = result == SAME ? dim_grey(pixel ? *pixel : GN_PIXEL_CLEAR)
                                    : result == DIFFERENT ? DIFFERENT_COLOR
                                                          : OVERLOOKED_COLOR;
        }
    }
    if (out.pixels == expected.pixels) consumed->pixels = NULL;
    gn_image_free(consumed);
    return out;
}

GnImage gn_image_pad(GnImage image, GnImage other)
{
    GnImage out = gn_image_make(gn_max(image.width, other.width),
                                gn_max(image.height, other.height), GN_PIXEL_CLEAR);
    for (size_t y = 0; y < (size_t)image.height; y++)
        memcpy(out.pixels + y * (size_t)out.width, image.pixels + y * (size_t)image.width,
               (size_t)image.width * sizeof(uint32_t));
    return out;
}

static void format_pixel(const uint32_t *pixel, GnBuffer *out)
{
    if (!pixel)
        gn_buffer_format(out, "no pixel");
    else if (gn_pixel_alpha(*pixel) == 255)
        gn_buffer_format(out, "#%06x", *pixel);
    else
        gn_buffer_format(out, "#%06x%02x", *pixel & 0xFFFFFF, gn_pixel_alpha(*pixel));
}

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

void gn_needs_cover(GnNeeds *total, const GnNeeds *more)
{
    *total =
        (GnNeeds){larger(total->ignored, more->ignored), larger(total->tolerated, more->tolerated),
                  larger(total->edges, more->edges), larger(total->allowed, more->allowed),
                  gn_max(total->channel, more->channel)};
}

void gn_needs_format(const GnNeeds *needs, GnBuffer *out)
{
    size_t start = out->size;
    if (needs->tolerated > 0) gn_buffer_format(out, "tolerance %d, ", needs->channel);
    if (needs->ignored > 0) gn_buffer_format(out, "ignore, ");
    if (needs->edges > 0) gn_buffer_format(out, "allow edges, ");
    if (needs->allowed > 0) gn_buffer_format(out, "allow %zu, ", needs->allowed);
    if (out->size > start) gn_buffer_truncate(out, out->size - strlen(", "));
}

void gn_difference_format(const GnDifference *difference, GnImage expected, GnImage actual,
                          GnBuffer *out)
{
    if (!same_size(expected, actual))
        gn_buffer_format(out, "the size is %dx%d, not %dx%d\n", actual.width, actual.height,
                         expected.width, expected.height);
    if (difference->count > 0) {
        GnRect box = difference->box;
        int32_t x = difference->first_x, y = difference->first_y;
        gn_buffer_format(out, "%zu %s, within %dx%d at %d,%d; largest channel difference %d\n",
                         difference->count,
                         difference->count == 1 ? "pixel differs" : "pixels differ", box.w, box.h,
                         box.x, box.y, difference->largest);
        gn_buffer_format(out, "first at %d,%d: expected ", x, y);
        format_pixel(pixel_at(expected, x, y), out);
        gn_buffer_format(out, ", got ");
        format_pixel(pixel_at(actual, x, y), out);
        gn_buffer_format(out, "\n");
    }
    if (difference->count > 0 && difference->budget > 0)
        gn_buffer_format(out, "only %zu may differ\n", difference->budget);
    if (difference->overlooked > 0) {
        gn_buffer_format(out, "%zu differing %s overlooked, which took ", difference->overlooked,
                         difference->overlooked == 1 ? "pixel was" : "pixels were");
        gn_needs_format(&difference->needs, out);
        gn_buffer_format(out, "\n");
    }
}
