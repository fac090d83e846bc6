/* All 19 modes against the formulas of W3C's "Compositing and Blending", in plain doubles. The
 * exact rounding is held to Aseprite's own pictures by aseprite_test.c. */
#include "tools/import/blend.h"

#include <math.h>

#include "tests/support/test.h"

typedef struct Rgb {
    double c[3];
} Rgb;

static double separable(GnLayerBlend mode, double b, double s)
{
    double d = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    double results[GN_LAYER_BLEND_COUNT] = {
        [GN_LAYER_NORMAL] = s,
        [GN_LAYER_MULTIPLY] = b * s,
        [GN_LAYER_SCREEN] = 1 - (1 - b) * (1 - s),
        [GN_LAYER_OVERLAY] = b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
        [GN_LAYER_DARKEN] = fmin(b, s),
        [GN_LAYER_LIGHTEN] = fmax(b, s),
        [GN_LAYER_DODGE] = b / fmax(1 - s, 1e-9),
        [GN_LAYER_BURN] = 1 - (1 - b) / fmax(s, 1e-9),
        [GN_LAYER_HARD_LIGHT] = s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
        [GN_LAYER_SOFT_LIGHT] = b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : d - b),
        [GN_LAYER_DIFFERENCE] = fabs(b - s),
        [GN_LAYER_EXCLUSION] = b + s - 2 * b * s,
        [GN_LAYER_ADDITION] = b + s,
        [GN_LAYER_SUBTRACT] = b - s,
        [GN_LAYER_DIVIDE] = b / fmax(s, 1e-9),
    };
    return fmin(1, fmax(0, results[mode]));
}

static double low(Rgb v)
{
    return fmin(v.c[0], fmin(v.c[1], v.c[2]));
}

static double high(Rgb v)
{
    return fmax(v.c[0], fmax(v.c[1], v.c[2]));
}

static double lum(Rgb v)
{
    return 0.3 * v.c[0] + 0.59 * v.c[1] + 0.11 * v.c[2];
}

/* The hue of one colour, the saturation of a second and the luminosity of a third. */
static Rgb compose(Rgb hue, Rgb saturation, Rgb luminosity)
{
    double scale = (high(saturation) - low(saturation)) / (high(hue) - low(hue));
    double l = lum(luminosity);
    scale = fmin(scale, fmin(l / (lum(hue) - low(hue)), (1 - l) / (high(hue) - lum(hue))));
    Rgb out;
    for (int i = 0; i < 3; i++) out.c[i] = l + (hue.c[i] - lum(hue)) * scale;
    return out;
}

static Rgb model(GnLayerBlend mode, Rgb b, Rgb s)
{
    if (mode == GN_LAYER_HUE) return compose(s, b, b);
    if (mode == GN_LAYER_SATURATION) return compose(b, s, b);
    if (mode == GN_LAYER_COLOUR) return compose(s, s, b);
    if (mode == GN_LAYER_LUMINOSITY) return compose(b, b, s);
    for (int i = 0; i < 3; i++) b.c[i] = separable(mode, b.c[i], s.c[i]);
    return b;
}

/* Aseprite departs from the formulas where two channels are equal, so these have none. */
static uint32_t random_pixel(uint64_t *seed, Rgb *rgb)
{
    uint32_t c[3];
    do {
        for (int i = 0; i < 3; i++) c[i] = gn_clamp(test_random(seed, -10, 265), 0, 255);
    } while (c[0] == c[1] || c[1] == c[2] || c[0] == c[2]);
    for (int i = 0; i < 3; i++) rgb->c[i] = c[i] / 255.0;
    return gn_pixel_rgba(c[0], c[1], c[2], 255);
}

TEST(every_mode_is_within_rounding_of_its_formula)
{
    uint64_t seed = 1;
    for (GnLayerBlend mode = 0; mode < GN_LAYER_BLEND_COUNT; mode++) {
        for (int n = 0; n < 5000; n++) {
            Rgb b, s;
            uint32_t below = random_pixel(&seed, &b), above = random_pixel(&seed, &s);
            uint32_t got = gn_layer_blend(mode, below, above, 255);
            Rgb want = model(mode, b, s);
            for (int i = 0; i < 3; i++)
                if (fabs((got >> (16 - 8 * i) & 255) - 255 * want.c[i]) > 1.01)
                    fail_msg("mode %d makes %06X of %06X on %06X", mode, got, above, below);
            assert_int_equal(gn_layer_blend(mode, below, above, 0), below);
            assert_int_equal(gn_layer_blend(mode, GN_PIXEL_CLEAR, above, 100), above | 155u << 24);
        }
    }
}

/* Worked by hand from the editor's rules, for modes of which there is no picture. */
TEST(each_mode_rounds_as_aseprite_does)
{
    static const uint32_t greys[][4] = {
        {GN_LAYER_DODGE, 100, 100, 165},      {GN_LAYER_BURN, 155, 155, 90},
        {GN_LAYER_DIVIDE, 100, 155, 165},     {GN_LAYER_SOFT_LIGHT, 100, 200, 134},
        {GN_LAYER_HARD_LIGHT, 100, 128, 101}, {GN_LAYER_EXCLUSION, 100, 200, 144}};
    const uint32_t grey = 0x010101;
    for (size_t i = 0; i < GN_COUNT(greys); i++) {
        const uint32_t *row = greys[i];
        assert_int_equal(gn_layer_blend(row[0], row[1] * grey, row[2] * grey, 255), row[3] * grey);
    }
    assert_int_equal(gn_layer_blend(GN_LAYER_LUMINOSITY, 100 * grey, 205 << 16, 255), 61 * grey);
    uint32_t faint = gn_pixel_rgba(100, 100, 100, 128);
    assert_int_equal(gn_layer_blend(GN_LAYER_DIFFERENCE, faint, 200 * grey, 255), 125 * grey);
}

/* Where red and blue tie for lowest, Aseprite follows the formula and keeps them equal. */
TEST(a_pure_green_keeps_its_hue)
{
    assert_int_equal(gn_layer_blend(GN_LAYER_SATURATION, 0x32C832, 0x804020, 255), 0x51B151);
}

TEST(only_a_hue_or_saturation_of_two_equal_channels_is_disputed)
{
    /* Of green and blue, 1.3.7 scales only one. */
    assert_true(gn_layer_blend_is_disputed(GN_LAYER_HUE, 0x2080C0, 0xC84040));
    assert_true(gn_layer_blend_is_disputed(GN_LAYER_SATURATION, 0xC84040, 0x2080C0));
    assert_false(gn_layer_blend_is_disputed(GN_LAYER_HUE, 0x2080C0, 0x4050C8));
    assert_false(gn_layer_blend_is_disputed(GN_LAYER_HUE, GN_PIXEL_CLEAR, 0xC84040));
    assert_false(gn_layer_blend_is_disputed(GN_LAYER_COLOUR, 0x2080C0, 0xC84040));
}
