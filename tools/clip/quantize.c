/* Pixels are counted into small cells of the colour cube. The cells start as one group, and the
 * group that strays most from its mean is split there, until the palette is full. There is no
 * dithering, which would shimmer from frame to frame. */
#include "tools/clip/quantize.h"

#include <math.h>

#include "support/heap.h"

#define CELL_BITS 6
#define CELL_COUNT (1u << 3 * CELL_BITS)

enum { CHANNELS = 3, CLEAR_INDEX = 0 };

typedef struct Cell {
    uint32_t key, count;
    uint64_t sums[CHANNELS];
} Cell;

typedef struct Group {
    Cell *cells;
    size_t count;
    double means[CHANNELS];
    size_t widest; /* The channel in which it strays most... */
    double error;  /* ...and the sum of the squares by which it does. */
} Group;

static uint32_t cell_key(uint32_t pixel)
{
    uint32_t key = 0;
    for (uint32_t c = 0; c < CHANNELS; c++)
        key = key << CELL_BITS | (pixel >> 8 * c & 255) >> (8 - CELL_BITS);
    return key;
}

static double cell_mean(const Cell *cell, size_t channel)
{
    return (double)cell->sums[channel] / cell->count;
}

static Group make_group(Cell *cells, size_t count)
{
    Group group = {.cells = cells, .count = count};
    for (size_t c = 0; c < CHANNELS; c++) {
        double sum = 0, pixels = 0, error = 0;
        for (size_t i = 0; i < count; i++)
            sum += (double)cells[i].sums[c], pixels += cells[i].count;
        group.means[c] = sum / pixels;
        for (size_t i = 0; count > 1 && i < count; i++) {
            double distance = cell_mean(&cells[i], c) - group.means[c];
            error += distance * distance * cells[i].count;
        }
        if (error > group.error) group.error = error, group.widest = c;
    }
    return group;
}

/* Leaves the lower half in `group`, and returns the upper. */
static Group split(Group *group)
{
    Cell *cells = group->cells;
    size_t lower = 0, count = group->count;
    for (size_t i = 0; i < count; i++) {
        Cell cell = cells[i];
        if (cell_mean(&cell, group->widest) > group->means[group->widest]) continue;
        cells[i] = cells[lower];
        cells[lower++] = cell;
    }
    *group = make_group(cells, lower);
    return make_group(cells + lower, count - lower);
}

static size_t make_groups(Cell *cells, size_t cell_count, Group *groups, size_t capacity)
{
    size_t count = 1;
    groups[0] = make_group(cells, cell_count);
    while (count < capacity) {
        Group *worst = groups;
        for (size_t i = 1; i < count; i++)
            worst = groups[i].error > worst->error ? groups + i : worst;
        if (worst->error <= 0) break;
        groups[count++] = split(worst);
    }
    return count;
}

void gn_quantize(GnImage image, GnPalette *palette, uint8_t *indices)
{
    if (gn_palette_exact(image, palette, indices, (size_t)image.width)) return;
    size_t area = gn_image_area(image);
    /* For each key: its cell's place plus one, and later its index in the palette. */
    uint32_t *places = gn_heap_alloc(CELL_COUNT, sizeof *places);
    GN_LIST(Cell) cells = {0};
    for (size_t i = 0; i < area; i++) {
        if (image.pixels[i] == GN_PIXEL_CLEAR) continue;
        uint32_t key = cell_key(image.pixels[i]);
        if (places[key] == 0) {
            gn_list_push(&cells, (Cell){.key = key});
            places[key] = (uint32_t)cells.count;
        }
        GN_ASSERT(cells.items != NULL);
        Cell *cell = &cells.items[places[key] - 1];
        cell->count++;
        for (size_t c = 0; c < CHANNELS; c++) cell->sums[c] += image.pixels[i] >> 8 * c & 255;
    }

    Group groups[GN_PALETTE_CAPACITY - 1];
    size_t group_count = make_groups(cells.items, cells.count, groups, GN_COUNT(groups));
    *palette = (GnPalette){1, {[CLEAR_INDEX] = GN_PIXEL_CLEAR}};
    for (const Group *group = groups; group < groups + group_count; group++, palette->count++) {
        for (size_t c = 0; c < CHANNELS; c++)
            palette->colors[palette->count] |= (uint32_t)lround(group->means[c]) << 8 * c;
        for (size_t i = 0; i < group->count; i++) places[group->cells[i].key] = palette->count;
    }
    for (size_t i = 0; i < area; i++) {
        uint32_t pixel = image.pixels[i];
        indices[i] = (uint8_t)(pixel == GN_PIXEL_CLEAR ? CLEAR_INDEX : places[cell_key(pixel)]);
    }
    free(cells.items);
    free(places);
}
