/* Edit distance with swaps of neighbours, over the first letters of each word. */
#include "support/nearest.h"

#include <ctype.h>
#include <string.h>

#define LETTER_LIMIT 48

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t edit_distance(const char *a, const char *b)
{
    int32_t rows = (int32_t)strnlen(a, LETTER_LIMIT), columns = (int32_t)strnlen(b, LETTER_LIMIT);
    int32_t cost[LETTER_LIMIT + 1][LETTER_LIMIT + 1] = {{0}};
    for (int32_t i = 0; i <= rows; i++) {
        for (int32_t j = 0; j <= columns; j++) {
            int32_t best = i + j;
            if (i > 0 && j > 0) {
                best = gn_min(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = gn_min(best, cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                best = gn_min(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return (size_t)cost[rows][columns];
}

void gn_nearest_offer(GnNearest *nearest, const char *candidate)
{
    size_t distance = edit_distance(nearest->word, candidate);
    if (nearest->best && distance >= nearest->distance) return;
    nearest->best = candidate;
    nearest->distance = distance;
}

bool gn_nearest_is_close(const GnNearest *nearest)
{
    if (!nearest->best) return false;
    size_t length = strlen(nearest->word), other = strlen(nearest->best);
    /* Past one slip, at least two letters in three must be right: "round" is not "rnd". */
    return nearest->distance <= 1 + length / 4 &&
           (nearest->distance <= 1 || 3 * nearest->distance <= (length > other ? length : other));
}
