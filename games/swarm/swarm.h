/* swarm: you are a firefly in a meadow at night. Light its five lanterns by hovering at them,
 * before the midges wear you down. Space sends out a flash that clears the air around you.
 *
 * rules.c is the simulation, which counts frames and knows nothing of the window; draw.c shows it
 * through the View renderer; sound.c plays it; main.c is the loop. */
#ifndef SWARM_H
#define SWARM_H

#include "gnista.h"

/* Entities are measured in sixteenths of a pixel, so that they can drift and turn smoothly. */
enum { UNIT = 16, WORLD_WIDTH = 1280, WORLD_HEIGHT = 960, TILE_SIDE = 32 };
enum { LANTERNS = 5, LANTERN_REACH = 56, LANTERN_FRAMES = 110 };
enum { FULL_HEALTH = 300, FULL_CHARGE = 100, FLASH_RADIUS = 150, FLASH_FRAMES = 15 };
enum { POOL_CAPACITY = 160, EMBER_FRAMES = 24 };

typedef enum Kind { FIREFLY, LANTERN, MIDGE, EMBER } Kind;

/* The scratch fields: a lantern's flame, up to LANTERN_FRAMES; a midge's speed; an ember's age. */
enum { FLAME, SPEED, AGE };

typedef enum Outcome { PLAYING, WON, LOST } Outcome;

typedef struct Game {
    GnPool *pool;
    GnPairs *pairs;
    GnRandom random;
    GnEntity *firefly;
    Outcome outcome;
    int32_t frame; /* Of this round. */
    int32_t health, charge, lit;
    int32_t flash; /* The frames that a flash has left. */
    bool bitten;   /* In this frame. */
} Game;

typedef struct Art {
    GnSprite *firefly, *midge, *lantern;
    GnTilemap meadow;
} Art;

typedef enum Effect { HUM, FLASH, BITE, KINDLE, DAWN, DARK, EFFECTS } Effect;

typedef struct Sounds {
    GnMixer *mixer;
    const GnSound *effects[EFFECTS];
    GnVoice hum;
    int32_t bite_wait; /* Frames until a bite is heard again. */
    int32_t lit;       /* As in the frame before. */
    Outcome outcome;
} Sounds;

/* Begins a round. */
void start_round(Game *game);

/* Plays one frame. */
void update(Game *game, const GnInput *input);

/* How far the flash has spread, in pixels, while there is one. */
int32_t flash_radius(const Game *game);

/* Makes the sprites and the meadow. False if they do not fit. */
bool make_art(GnArena *arena, Art *art);

/* Draws a frame. `ticks` drives the animation. */
void draw(GnView *view, const Art *art, const Game *game, int64_t ticks);

/* Makes the mixer and the effects. Whatever does not fit is silent. */
void make_sounds(GnArena *arena, Sounds *sounds);

/* Starts the sounds of the frame just played, and feeds the sound card. */
void play_sounds(Sounds *sounds, const Game *game, int64_t ticks);

#endif
