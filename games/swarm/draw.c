/* swarm's picture: the world through a camera that follows the firefly, then the meters on top. */
#include "swarm.h"

enum { GOLD = 0xFFC94D, GLOW = 0xE4FF7A, ROSE = 0xFF6B8B, SLATE = 0x22333F, PALE = 0xCFEFFF };
enum { HINT_FRAMES = 200 };

static int32_t centre_x(const GnEntity *e)
{
    return (e->x + e->w / 2) / UNIT;
}

static int32_t centre_y(const GnEntity *e)
{
    return (e->y + e->h / 2) / UNIT;
}

/* Rings of light, each adding to the one around it. They breathe with the clock. */
static void draw_glow(GnView *view, const GnEntity *e, int32_t radius, GnColor color, int64_t ticks)
{
    int32_t phase = (int32_t)(ticks / 12 % 8);
    radius += gn_min(phase, 8 - phase);
    for (int32_t ring = 3; ring > 0; ring--)
        gn_view_blend_circle(view, centre_x(e), centre_y(e), radius * ring / 3, color,
                             54 - 12 * ring);
}

static void draw_figure(GnView *view, const GnSprite *sprite, int32_t frame, const GnEntity *e,
                        GnSpriteStyle style)
{
    gn_view_sprite_styled(view, sprite, frame, centre_x(e) - sprite->width * style.scale / 2,
                          centre_y(e) - sprite->height * style.scale / 2, style);
}

static void draw_lantern(GnView *view, const Art *art, const GnEntity *e, int64_t ticks)
{
    int32_t flame = e->scratch[FLAME], x = centre_x(e), y = centre_y(e);
    bool lit = flame == LANTERN_FRAMES;
    if (lit) {
        draw_glow(view, e, 110, GOLD, ticks);
    } else {
        gn_view_blend_circle(view, x, y, LANTERN_REACH, PALE, 16);
        gn_view_blend_circle(view, x, y, LANTERN_REACH * flame / LANTERN_FRAMES, GOLD, 60);
        gn_view_meter(view, (GnRect){x - 20, y + 28, 40, 4}, flame, LANTERN_FRAMES, GOLD, 0x0A0F14);
    }
    draw_figure(view, art->lantern, lit, e, (GnSpriteStyle){.scale = 3});
}

static void draw_firefly(GnView *view, const Art *art, const Game *game, int64_t ticks)
{
    const GnEntity *e = game->firefly;
    if (game->flash > 0) {
        int32_t radius = flash_radius(game);
        gn_view_blend_circle(view, centre_x(e), centre_y(e), radius, GLOW, 10 * game->flash);
    }
    if (game->outcome != LOST)
        draw_glow(view, e, 24 + game->charge / 3, game->bitten ? ROSE : GLOW, ticks);
    GnSpriteStyle style = {.flip_x = e->vx < 0,
                           .flip_y = game->outcome == LOST,
                           .scale = 2,
                           .tint = game->bitten ? ROSE : 0};
    draw_figure(view, art->firefly, gn_sprite_frame_at(art->firefly, ticks, 6), e, style);
}

/* A dot at the window's edge points to a dark lantern beyond it. */
static void draw_pointer(GnView *view, const GnEntity *lantern)
{
    int32_t x = gn_clamp(centre_x(lantern), view->camera_x + 10, view->camera_x + view->width - 11);
    int32_t y =
        gn_clamp(centre_y(lantern), view->camera_y + 42, view->camera_y + view->height - 11);
    if (x == centre_x(lantern) && y == centre_y(lantern)) return;
    gn_view_blend_circle(view, x, y, 8, GOLD, 70);
    gn_view_circle(view, x, y, 4, GOLD);
}

static void draw_world(GnView *view, const Art *art, const Game *game, int64_t ticks)
{
    GnRect world = {0, 0, WORLD_WIDTH, WORLD_HEIGHT};
    gn_view_follow(view, centre_x(game->firefly), centre_y(game->firefly), world);
    if (view->width > world.w || view->height > world.h) gn_view_clear(view, 0x060D10);
    gn_view_tilemap(view, &art->meadow, 0, 0);
    GN_EACH (e, game->pool) {
        int32_t age = e->scratch[AGE];
        switch ((Kind)e->kind) {
        case LANTERN: draw_lantern(view, art, e, ticks); break;
        case FIREFLY: draw_firefly(view, art, game, ticks); break;
        case MIDGE:
            draw_figure(view, art->midge,
                        gn_sprite_frame_at(art->midge, ticks + e->scratch[SPEED], 4), e,
                        (GnSpriteStyle){.scale = 2});
            break;
        case EMBER:
            gn_view_blend_circle(view, centre_x(e), centre_y(e), 5 - age / 6, GOLD, 255 - 8 * age);
        }
    }
    GN_EACH (e, game->pool) {
        if (e->kind == LANTERN && e->scratch[FLAME] < LANTERN_FRAMES) draw_pointer(view, e);
    }
}

static void draw_centred(GnView *view, int32_t y, int32_t scale, GnColor color, const char *text)
{
    gn_view_text(view, (view->width - gn_text_width(text, scale)) / 2, y, scale, color, text);
}

static void draw_panel(GnView *view, const Game *game)
{
    view->camera_x = view->camera_y = 0;
    gn_view_blend(view, (GnRect){0, 0, view->width, 32}, 0x000000, 160);
    gn_view_text(view, 8, 6, 1, PALE, "life");
    gn_view_text(view, 8, 18, 1, PALE, "flash");
    gn_view_meter(view, (GnRect){56, 6, 120, 7}, game->health, FULL_HEALTH, ROSE, SLATE);
    gn_view_meter(view, (GnRect){56, 18, 120, 7}, game->charge, FULL_CHARGE, GLOW, SLATE);
    for (int32_t i = 0; i < LANTERNS; i++)
        gn_view_circle(view, view->width - 96 + 20 * i, 15, 6, i < game->lit ? GOLD : SLATE);

    if (game->outcome != PLAYING) {
        int32_t y = view->height / 4;
        bool won = game->outcome == WON;
        gn_view_blend(view, (GnRect){0, y - 36, view->width, 76}, 0x000000, 190);
        draw_centred(view, y - 22, 3, won ? GOLD : ROSE, won ? "THE MEADOW IS LIT" : "SWARMED");
        draw_centred(view, y + 12, 2, PALE, "enter to replay");
    } else if (game->frame < HINT_FRAMES) {
        draw_centred(view, view->height - 56, 2, GOLD, "Light the five lanterns");
        draw_centred(view, view->height - 34, 1, PALE, "arrows fly, space flashes");
    }
}

void draw(GnView *view, const Art *art, const Game *game, int64_t ticks)
{
    draw_world(view, art, game, ticks);
    draw_panel(view, game);
}
