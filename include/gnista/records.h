/* A game's assets as flat records in one block. Records hold no pointers, only distances to what
 * they own, so a block is checked once and then used where it lies. Never copy a record: its spans
 * would point elsewhere. Names are keys, as gn_name_key gives them.
 *
 * These structs are the pak's format. Changing one needs a new GN_PAK_VERSION. */
#ifndef GNISTA_RECORDS_H
#define GNISTA_RECORDS_H

#include "bytes.h"
#include "errors.h"
#include "pathfind.h"
#include "rect.h"
#include "sound.h"
#include "sun/host.h"

GN_BEGIN_C

/* The key of a name: the CRC-32 of its bytes, which Sun writes as @"name". */
uint32_t gn_name_key(const char *name);

#define GN_RECORD_ALIGNMENT 8
#define GN_RECORD_SIDE_LIMIT (1 << 24) /* Any size or offset in pixels. */
#define GN_GAME_SIDE_LIMIT 4096
#define GN_GAME_STEP_LIMIT 100 /* Ticks. */
#define GN_PALETTE_LIMIT 256
#define GN_BUTTON_LIMIT 32
#define GN_MAP_FLAG_LIMIT 32
#define GN_SCENE_DEPTH_LIMIT 16
#define GN_SCENE_ACTOR_LIMIT 16384
#define GN_RECURSION_MEMORY_LIMIT (1 << 22) /* Bytes. */
#define GN_DRAW_MEMORY_LIMIT (1 << 24)

/* `count` items that start `offset` bytes after the span's own address. */
typedef struct GnRecordSpan {
    int32_t offset;
    uint32_t count;
} GnRecordSpan;

/* A span of one type. `type` is never read: it only tells gn_items what to return. */
#define GN_SPAN(Type)        \
    union {                  \
        GnRecordSpan span;   \
        const Type *type;    \
        uint64_t alignment_; \
    }

/* A span's first item, and how many it has. */
#define gn_items(list) ((__typeof__(&*(list).type))((const char *)&(list) + (list).span.offset))
#define gn_count(list) ((list).span.count)

/* The item with this key in a span of records that start with one, or NULL. */
#define gn_find(list, key) \
    ((__typeof__((list).type))gn_span_find(&(list).span, sizeof *(list).type, key))

/* UTF-8, whose count includes its NUL. */
typedef GN_SPAN(char) GnTextRecord;

/* An index into one of the game's tables, or GN_NO_RECORD where that is allowed. */
typedef int32_t GnRecordIndex;
#define GN_NO_RECORD (-1)

/* Pixels are 0xTTRRGGBB, where TT is 255 minus alpha, in rows from the top. */
typedef struct GnPictureRecord {
    int32_t width, height;
    GN_SPAN(uint32_t) pixels;
} GnPictureRecord;

typedef struct GnStepRecord {
    uint32_t number; /* Of a sheet's frame, or of a map's tile. */
    uint32_t end_ms; /* From the start of the cycle. */
} GnStepRecord;

/* A cycle of steps. Unless `length_ms` is 0, it stops after that long, on `final`. */
typedef struct GnAnimationRecord {
    uint32_t key;
    uint32_t final;
    int64_t length_ms;
    GN_SPAN(GnStepRecord) steps;
} GnAnimationRecord;

typedef struct GnSliceRecord {
    uint32_t key;
    GnRect bounds; /* In the sheet's picture. */
    GnRect centre; /* Of a nine-patch, from the corner of `bounds`. */
    int32_t pivot_x, pivot_y;
} GnSliceRecord;

/* Its frames stand one below another in one picture. */
typedef struct GnSheetRecord {
    GnPictureRecord picture;
    GN_SPAN(GnAnimationRecord) animations;
    GN_SPAN(GnSliceRecord) slices;
} GnSheetRecord;

typedef struct GnGlyphRecord {
    uint32_t code_point;
    int16_t width, height;
    int16_t left, top; /* Its corner: right of the pen, and down from the top of the line. */
    int16_t advance, unused;
    GN_SPAN(uint8_t) bits; /* Rows of (width + 7) / 8 bytes; the high bit is the leftmost. */
} GnGlyphRecord;

typedef struct GnFontRecord {
    int32_t line_height;
    GN_SPAN(GnGlyphRecord) glyphs; /* In order of code point. */
} GnFontRecord;

/* A cell is a tile's number, or 0, below these bits. The diagonal flip comes first. */
#define GN_CELL_FLIP_X 0x80000000u
#define GN_CELL_FLIP_Y 0x40000000u
#define GN_CELL_FLIP_DIAGONAL 0x20000000u
#define GN_CELL_TILE 0x0FFFFFFFu

typedef struct GnTileRecord {
    GnPictureRecord picture;     /* Its bottom left corner goes to that of its cell, */
    int32_t offset_x, offset_y;  /* and is then moved by this. */
    uint32_t flags;              /* Bit i is named by the map's flags[i]. */
    GnAnimationRecord animation; /* No steps for a still tile. */
} GnTileRecord;

typedef struct GnLayerRecord {
    uint32_t key;
    int32_t offset_x, offset_y;
    uint32_t shade;          /* 0xTTRRGGBB, which multiplies each pixel; 0xFFFFFF for none. */
    GN_SPAN(uint32_t) cells; /* In rows from the top. */
} GnLayerRecord;

/* A named object of a map: the corners of a polyline or polygon, or else its top left corner. */
typedef struct GnPlaceRecord {
    uint32_t key;
    GN_SPAN(GnCell) points; /* In pixels; at least one. */
} GnPlaceRecord;

typedef struct GnMapRecord {
    int32_t width, height; /* In cells. */
    int32_t tile_width, tile_height;
    int32_t overhang; /* No tile reaches farther than this many pixels past its cell. */
    uint8_t from_right, from_bottom; /* The corner where drawing starts. */
    uint16_t first_tile_layer;       /* Those below it are the background colour and images. */
    GN_SPAN(GnTileRecord) tiles;     /* Tile 0 is empty. */
    GN_SPAN(GnLayerRecord) layers;
    GN_SPAN(uint32_t) flags;
    GN_SPAN(GnPlaceRecord) places;
} GnMapRecord;

typedef struct GnScriptRecord {
    GN_SPAN(uint8_t) bytecode; /* The script loader checks it. */
} GnScriptRecord;

/* What a script draws with. A sprite is a cell of the sheet; they count across, then down. */
typedef struct GnLookRecord {
    GnRecordIndex sheet, font; /* Optional. */
    int32_t sprite_width, sprite_height;
} GnLookRecord;

/* The starting value of a public variable. */
typedef struct GnValueRecord {
    uint32_t key;
    uint32_t type; /* A GnSunType: int, float or bool. */
    GnSunValue value;
} GnValueRecord;

typedef struct GnActorRecord {
    uint32_t key;
    GnRecordIndex script; /* Optional. */
    GnLookRecord look;
    int32_t width, height; /* Of its box. */
    int32_t layer;
    int32_t sprite; /* What an actor with no script shows; negative for nothing. */
    GN_SPAN(GnValueRecord) values;
} GnActorRecord;

/* An actor that a map's object places. */
typedef struct GnSpawnRecord {
    uint32_t key;   /* The object's name. */
    uint32_t actor; /* The key of its definition. */
    GnRect box;     /* An empty one leaves the definition's size. */
    GN_SPAN(GnValueRecord) values;
} GnSpawnRecord;

typedef struct GnSceneRecord {
    uint32_t key;
    GnRecordIndex script, map; /* Optional. */
    GnLookRecord look;
    int32_t actor_capacity;
    int32_t recursion_memory; /* The bytes that a script which recurses gets on top. */
    int32_t draw_memory;      /* The bytes of its draw queue. */
    GN_SPAN(GnActorRecord) actors;
    GN_SPAN(GnSpawnRecord) spawns;
} GnSceneRecord;

typedef struct GnStringRecord {
    uint32_t key;
    GnTextRecord text;
} GnStringRecord;

typedef struct GnLanguageRecord {
    uint32_t key;
    GN_SPAN(GnStringRecord) strings; /* In order of key. */
} GnLanguageRecord;

typedef struct GnButtonRecord {
    uint32_t key;
    GN_SPAN(uint8_t) codes; /* The keys that press it. */
} GnButtonRecord;

typedef struct GnSoundRecord {
    uint32_t key;
    GN_SPAN(uint8_t) bytes; /* gn_sound_open checks them. */
} GnSoundRecord;

/* An entry of an assets.json: a sheet, a font or a map. */
typedef struct GnAssetRecord {
    uint32_t key;
    GnRecordIndex map; /* Optional. */
    GnLookRecord look;
    GN_SPAN(GnSpawnRecord) objects; /* The map's; `actor` is the key of an object's class. */
} GnAssetRecord;

/* The start of a block. The game opens on its first scene, in its first language. Only the pak of
 * an assets.json has no scenes. */
typedef struct GnGameRecord {
    int32_t width, height;
    int32_t step_ticks;
    int16_t scene_depth;
    int16_t has_extras; /* 1 if GN_EXTRAS_SIZE bytes of extras follow this record. */
    int32_t path_cells; /* In the largest map, or 0 if no script looks for paths. */
    uint32_t seed;
    GN_SPAN(uint32_t) palette; /* 0x00RRGGBB. */
    GN_SPAN(GnButtonRecord) buttons;
    GN_SPAN(GnLanguageRecord) languages;
    GN_SPAN(GnSheetRecord) sheets;
    GN_SPAN(GnFontRecord) fonts;
    GN_SPAN(GnMapRecord) maps;
    GN_SPAN(GnScriptRecord) scripts;
    GN_SPAN(GnSceneRecord) scenes;
} GnGameRecord;

#define GN_EXTRAS_SIZE 256
#define GN_LATEST_EDITION 2
#define GN_SAVED_LIMIT 1024
#define GN_TITLE_LIMIT 100 /* Bytes. */
#define GN_GAME_FPS_LIMIT 100

/* What version 2 of the pak adds. Zero is each field's default, and the rest of the GN_EXTRAS_SIZE
 * bytes are zero too, so a field can be added at the end. */
typedef struct GnExtrasRecord {
    int32_t edition; /* 0 for the first. */
    int32_t fps;     /* In place of `step_ticks`, where a frame is no whole number of ticks. */
    GN_SPAN(GnSoundRecord) sounds;
    GN_SPAN(uint32_t) saved; /* The keys of the numbers that outlast the program. */
    GnTextRecord title;      /* Empty if there is none. */
    GN_SPAN(GnAssetRecord) named_sheets, named_fonts, named_maps;
} GnExtrasRecord;

/* A checked game's extras; all zeros if it has none. */
const GnExtrasRecord *gn_game_extras(const GnGameRecord *game);

/* What a checked game calls its window, or "". */
const char *gn_game_title(const GnGameRecord *game);

/* Checks a block that is aligned to GN_RECORD_ALIGNMENT, in time that is linear in its size, and
 * returns its first record. After that, every span, index and size in it is safe to use. NULL, with
 * the kind of record at fault, if it is not so. */
const GnGameRecord *gn_records_check(GnBytes block, GnError *err);

/* What gn_find calls. */
const void *gn_span_find(const GnRecordSpan *span, size_t item_size, uint32_t key);

/* The frame or tile that an animation with steps shows `ms` after its start. */
uint32_t gn_animation_number(const GnAnimationRecord *animation, int64_t ms);

/* A language's text for a key, or NULL. */
const char *gn_language_text(const GnLanguageRecord *language, uint32_t key);

/* A font's glyph for a code point, or NULL. */
const GnGlyphRecord *gn_font_glyph(const GnFontRecord *font, uint32_t code_point);

/* The game's sound with that key, or NULL if it has none or that one is damaged. */
const GnSound *gn_game_sound(const GnGameRecord *game, uint32_t key);

GN_END_C

#endif
