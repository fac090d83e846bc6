/* bounce's effects, written for the synthesiser (docs/sound.md). */
#ifndef BOUNCE_SOUNDS_H
#define BOUNCE_SOUNDS_H

typedef enum Effect { TAKE, BURN, WIN, LOSE, EFFECTS } Effect;

static const char *const EFFECT_TEXTS[EFFECTS] = {
    [TAKE] = "step 55 track square duty 25 volume 60 decay 260 c5 g5:5",
    [BURN] = "step 60 track noise volume 90 decay 380 c8>c5:7"
             "        track sine decay 200 a4>a2:4",
    [WIN] = "step 100 track square duty 25 volume 55 decay 500 sustain 30 release 300"
            "         .:3 c5 e5 g5 c6:2 g5 c6:6"
            "         track triangle decay 700 .:3 c3:3 g3:3 c4:6",
    [LOSE] = "step 160 track triangle decay 500 sustain 40 release 200 vibrato 30"
             "         .:2 g4 f#4 f4 e4>c4:4"};

#endif
