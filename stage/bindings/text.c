/* Bindings for text. `print` shows a value, and `say` a string of the present language. */
#include "core/utf8.h"
#include "stage/bindings/bindings.h"

static int32_t length_of(const char *text)
{
    int32_t length = 0;
    while (gn_utf8_next(&text) != 0) length++;
    return length;
}

/* The string with the key in the first argument; "" if there is none, and the script has failed. */
static const char *translation(GnSunCall *call)
{
    const GnLanguageRecord *language = gn_caller_stage(call)->language;
    const char *text = language ? gn_language_text(language, gn_sun_key(call, 0)) : NULL;
    if (!text) gn_call_lacks(call, "the game", "string", 0);
    return text ? text : "";
}

static GnRect bounds_of(const GnSunCall *call, const char *text, uint32_t wrap_index)
{
    const GnBrush *brush = &gn_caller(call)->brush;
    return gn_text_bounds(text, (GnTextStyle){.font = gn_actor_font(gn_caller(call)),
                                              .wrap_width = gn_sun_int_or(call, wrap_index, 0),
                                              .align = (GnAlign)brush->text_align,
                                              .scale = brush->text_scale});
}

static GnRect value_bounds(const GnSunCall *call)
{
    char room[GN_FIXED_TEXT_CAPACITY];
    return bounds_of(call, gn_sun_text(call, 0, room), 1);
}

static GnSunValue draw_text(GnSunCall *call, const char *text)
{
    int32_t x = gn_call_pixel(call, 1, 0), y = gn_call_pixel(call, 2, 0);
    int32_t hidden = call->count > 5 ? length_of(text) - gn_max(gn_sun_int(call, 5), 0) : 0;
    const GnBrush *brush = &gn_caller(call)->brush;
    GnDraw draw = {GN_DRAW_PRINT,
                   0,
                   {x, y, gn_sun_int_or(call, 4, 0), hidden, brush->text_align, brush->text_scale,
                    brush->small_font},
                   text};
    if (gn_call_color(call, 3, &draw.style)) gn_call_draw(call, &draw);
    GnRect bounds = bounds_of(call, text, 4);
    return (int64_t)x + bounds.x + bounds.w;
}

GnSunValue gn_bind_print(GnSunCall *call)
{
    return draw_text(call, gn_call_lasting_text(call, 0));
}

GnSunValue gn_bind_print_width(GnSunCall *call)
{
    return value_bounds(call).w;
}

GnSunValue gn_bind_print_height(GnSunCall *call)
{
    return value_bounds(call).h;
}

GnSunValue gn_bind_say(GnSunCall *call)
{
    return draw_text(call, translation(call));
}

GnSunValue gn_bind_say_width(GnSunCall *call)
{
    return bounds_of(call, translation(call), 1).w;
}

GnSunValue gn_bind_say_height(GnSunCall *call)
{
    return bounds_of(call, translation(call), 1).h;
}

GnSunValue gn_bind_say_length(GnSunCall *call)
{
    return length_of(translation(call));
}

GnSunValue gn_bind_language(GnSunCall *call)
{
    GnStage *stage = gn_caller_stage(call);
    if (call->count > 0) {
        const GnLanguageRecord *language = gn_find(stage->game->languages, gn_sun_key(call, 0));
        if (!language) return gn_call_lacks(call, "the game", "language", 0);
        stage->language = language;
    }
    return stage->language ? stage->language->key : 0;
}
