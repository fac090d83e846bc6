/* The search runs from the goal back to the start, so each cell's link to the one it was reached
 * from is already the next step of the path. Cells carry the number of the search that last saw
 * them, which spares clearing them. */
#include "gnista/pathfind.h"

#include "core/mem.h"

/* Their ratio is a convergent of the square root of 2, so they rank two paths as real numbers would
 * unless one has some 470,000 more diagonal steps than the other. */
#define STRAIGHT 470832u
#define DIAGONAL 665857u

#define CLOSED UINT32_MAX
#define STAY 8

/* Diagonal 4 + i lies between the straight steps i and i + 1. */
static const GnCell steps[STAY + 1] = {{1, 0},  {0, 1},   {-1, 0}, {0, -1}, {1, 1},
                                       {-1, 1}, {-1, -1}, {1, -1}, {0, 0}};

typedef struct Node {
    uint64_t score; /* The cost so far, and the least that can remain. */
    uint32_t slot;  /* Its place in the heap, or CLOSED. */
    uint16_t search;
    uint8_t step; /* The one that led here. */
} Node;

struct GnPathfinder {
    size_t capacity;
    Node *nodes;
    uint32_t *heap; /* The open cells, the lowest score first. */
    uint32_t open_count;
    uint16_t search;
    int32_t width, height;
};

static uint64_t least_cost(GnCell a, GnCell b, GnMoves moves)
{
    uint64_t across = (uint64_t)(gn_max(a.x, b.x) - gn_min(a.x, b.x));
    uint64_t down = (uint64_t)(gn_max(a.y, b.y) - gn_min(a.y, b.y));
    uint64_t diagonals = moves != GN_MOVES_8 ? 0 : across < down ? across : down;
    return (across + down - 2 * diagonals) * STRAIGHT + diagonals * DIAGONAL;
}

static void place(GnPathfinder *finder, uint32_t slot, uint32_t index)
{
    finder->heap[slot] = index;
    finder->nodes[index].slot = slot;
}

/* The newest of equals goes first: it is the farthest along, so open ground is crossed directly. */
static void rise(GnPathfinder *finder, uint32_t slot, uint32_t index)
{
    uint64_t score = finder->nodes[index].score;
    while (slot > 0 && score <= finder->nodes[finder->heap[(slot - 1) / 2]].score) {
        place(finder, slot, finder->heap[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    place(finder, slot, index);
}

static uint32_t close_best(GnPathfinder *finder)
{
    const uint32_t *heap = finder->heap;
    Node *nodes = finder->nodes;
    uint32_t best = heap[0], count = --finder->open_count, last = heap[count], slot = 0;
    for (uint32_t child = 1; child < count; slot = child, child = 2 * slot + 1) {
        if (child + 1 < count && nodes[heap[child + 1]].score < nodes[heap[child]].score) child++;
        if (nodes[heap[child]].score > nodes[last].score) break;
        place(finder, slot, heap[child]);
    }
    place(finder, slot, last);
    nodes[best].slot = CLOSED;
    return best;
}

/* The estimate never falls by more than a step costs, so no closed cell gets a better score. */
static void reach(GnPathfinder *finder, GnCell cell, uint64_t score, uint8_t step)
{
    uint32_t index = (uint32_t)(cell.y * finder->width + cell.x);
    Node *node = &finder->nodes[index];
    bool seen = node->search == finder->search;
    if (seen && node->score <= score) return;
    *node = (Node){score, seen ? node->slot : finder->open_count++, finder->search, step};
    rise(finder, node->slot, index);
}

static int32_t count_steps(const GnPathfinder *finder, GnCell from, GnCell to)
{
    int32_t count = 0;
    for (; from.x != to.x || from.y != to.y; count++) from = gn_pathfinder_next(finder, from);
    return count;
}

size_t gn_pathfinder_size(size_t cell_capacity)
{
    return gn_align_up(sizeof(GnPathfinder) + cell_capacity * (sizeof(Node) + sizeof(uint32_t)),
                       GN_ARENA_ALIGNMENT);
}

GnPathfinder *gn_pathfinder_make(GnArena *arena, size_t cell_capacity)
{
    if (cell_capacity > GN_GRID_CELL_LIMIT) return NULL;
    GnPathfinder *finder = gn_arena_alloc(arena, gn_pathfinder_size(cell_capacity));
    if (!finder) return NULL;
    finder->capacity = cell_capacity;
    finder->nodes = (Node *)(finder + 1);
    finder->heap = (uint32_t *)(finder->nodes + cell_capacity);
    return finder;
}

int32_t gn_pathfinder_search(GnPathfinder *finder, const GnGrid *grid, GnCell from, GnCell to,
                             GnMoves moves)
{
    finder->width = finder->height = 0;
    if (grid->width <= 0 || grid->height <= 0 ||
        (size_t)grid->width * (size_t)grid->height > finder->capacity ||
        !gn_grid_open(grid, from) || !gn_grid_open(grid, to))
        return -1;
    if (++finder->search == 0) {
        memset(finder->nodes, 0, finder->capacity * sizeof(Node));
        finder->search = 1;
    }
    finder->width = grid->width;
    finder->height = grid->height;
    finder->open_count = 0;

    reach(finder, to, least_cost(to, from, moves), STAY);
    while (finder->open_count > 0) {
        uint32_t index = close_best(finder);
        GnCell cell = {(int32_t)index % grid->width, (int32_t)index / grid->width};
        if (cell.x == from.x && cell.y == from.y) return count_steps(finder, from, to);

        uint64_t cost = finder->nodes[index].score - least_cost(cell, from, moves);
        bool open[STAY];
        for (int32_t i = 0; i < (moves == GN_MOVES_8 ? 8 : 4); i++) {
            GnCell next = {cell.x + steps[i].x, cell.y + steps[i].y};
            open[i] = (i < 4 || (open[i - 4] && open[(i - 3) % 4])) && gn_grid_open(grid, next);
            if (!open[i]) continue;
            uint64_t length = i < 4 ? STRAIGHT : DIAGONAL;
            reach(finder, next, cost + length + least_cost(next, from, moves), (uint8_t)i);
        }
    }
    return -1;
}

GnCell gn_pathfinder_next(const GnPathfinder *finder, GnCell cell)
{
    if ((uint32_t)cell.x >= (uint32_t)finder->width || (uint32_t)cell.y >= (uint32_t)finder->height)
        return cell;
    const Node *node = &finder->nodes[cell.y * finder->width + cell.x];
    if (node->search != finder->search) return cell;
    return (GnCell){cell.x - steps[node->step].x, cell.y - steps[node->step].y};
}
