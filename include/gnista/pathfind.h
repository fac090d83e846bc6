/* Shortest paths on a grid, by A*. A pathfinder takes its memory once; a search takes none, and
 * touches only the cells that it visits. */
#ifndef GNISTA_PATHFIND_H
#define GNISTA_PATHFIND_H

#include "arena.h"

GN_BEGIN_C

#define GN_GRID_CELL_LIMIT (16 * 1024 * 1024)

typedef struct GnCell {
    int32_t x, y;
} GnCell;

/* A cell is a wall if its flags share a bit with `walls`. So is everything outside the grid. */
typedef struct GnGrid {
    int32_t width, height;
    const uint32_t *flags; /* In rows from the top. */
    uint32_t walls;
} GnGrid;

/* A diagonal step is the square root of 2 long, and never cuts the corner of a wall. */
typedef enum GnMoves { GN_MOVES_4 = 4, GN_MOVES_8 = 8 } GnMoves;

typedef struct GnPathfinder GnPathfinder;

/* Whether a cell is inside the grid and no wall. */
static inline bool gn_grid_open(const GnGrid *grid, GnCell cell)
{
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height &&
           (grid->flags[(size_t)cell.y * (size_t)grid->width + (size_t)cell.x] & grid->walls) == 0;
}

/* The bytes of an arena that gn_pathfinder_make takes. */
size_t gn_pathfinder_size(size_t cell_capacity);

/* A pathfinder for grids of up to `cell_capacity` cells, which lives until `arena` rewinds. NULL if
 * it does not fit, or past GN_GRID_CELL_LIMIT. */
GnPathfinder *gn_pathfinder_make(GnArena *arena, size_t cell_capacity);

/* Finds a shortest path and returns its number of steps: 0 if `from` is `to`, and -1 if there is
 * none, if either end is a wall, or if the grid is too large for this pathfinder. Of equal paths it
 * always picks the same. */
int32_t gn_pathfinder_search(GnPathfinder *finder, const GnGrid *grid, GnCell from, GnCell to,
                             GnMoves moves);

/* The cell after `cell` on the path that the last search found: start with `from`. The end of the
 * path gives itself, as does any cell that the search did not reach. */
GnCell gn_pathfinder_next(const GnPathfinder *finder, GnCell cell);

GN_END_C

#endif
