/* Writing one function's code. Registers are taken like a stack: variables first, then the
 * temporaries of the statement at hand. */
#ifndef GN_TOOLS_SUN_EMIT_INTERNAL_H
#define GN_TOOLS_SUN_EMIT_INTERNAL_H

#include "tools/sun/compiler_internal.h"

typedef uint32_t Register;
typedef uint32_t Label;

typedef struct Jump {
    size_t at;
    Label label;
} Jump;

typedef struct Emitter {
    Compiler *c;
    bool top_level;
    Register variables; /* Those from here on are temporaries. */
    Register free;      /* Those from here on are not in use. */
    uint32_t slots;     /* The most that were ever in use. */
    GN_LIST(size_t) labels;
    GN_LIST(Jump) jumps;
    size_t landing; /* The last place that a label was put. */
    Label on_break, on_continue;
} Emitter;

/* emit_code.c */

/* Adds an instruction, on the line of `node`. */
void gn_sun_emit(Emitter *e, const Node *node, GnSunOp op, Register a, uint32_t b, uint32_t third,
                 int32_t k);

/* Whether a value can be the operand n. */
bool gn_sun_fits_n(GnSunValue value);

/* Adds an instruction with the operand n. */
void gn_sun_emit_n(Emitter *e, const Node *node, GnSunOp op, Register a, uint32_t b, GnSunValue n);

/* Adds a SET. */
void gn_sun_emit_set(Emitter *e, const Node *node, Register to, GnSunValue value);

/* Adds a jump; `other` is what a conditional one compares `a` with: the operand b, i or x, as
 * stored. */
void gn_sun_emit_jump(Emitter *e, const Node *node, GnSunOp op, Register a, int32_t other,
                      Label label);

/* Adds the LOAD1, STORE1 or FILL1 that suits `array`. */
void gn_sun_emit_item(Emitter *e, const Node *node, GnSunOp op, const Symbol *array, Register value,
                      Register index);

/* The bytes of one item of an array. */
uint32_t gn_sun_item_size(GnSunType type);

/* Takes `count` registers, and returns the first. */
Register gn_sun_take(Emitter *e, const Node *node, uint32_t count);

/* A label, to be put before the function is closed. */
Label gn_sun_label(Emitter *e);

/* Puts a label at the next instruction. */
void gn_sun_put_label(Emitter *e, Label label);

/* Aims the jumps, records the function that started at `entry`, and frees the emitter. */
void gn_sun_close_function(Emitter *e, const Node *node, size_t entry);

/* emit_expression.c */

/* Leaves the value in `to`. A variable there is written only once the value is complete. */
void gn_sun_emit_into(Emitter *e, Node *node, Register to);

/* Returns a register with the value: a variable's own, or a new temporary. */
Register gn_sun_emit_value(Emitter *e, Node *node);

/* Evaluates an expression and drops its value. */
void gn_sun_emit_effect(Emitter *e, Node *node);

/* Jumps to `label` if the bool's value is `when`. */
void gn_sun_emit_branch(Emitter *e, Node *node, bool when, Label label);

#endif
