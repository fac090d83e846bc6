/* Writing one function's code. Registers are taken like a stack: variables first, then the
 * temporaries of the statement at hand. */
#ifndef GN_TOOLS_SUN_EMIT_INTERNAL_H
#define GN_TOOLS_SUN_EMIT_INTERNAL_H

#include "tools/sun/compiler_internal.h"

typedef uint32_t Register;
typedef uint32_t Label;

#define NO_REGISTER UINT32_MAX
#define SLOT_SIZE ((uint32_t)sizeof(GnSunValue))

typedef enum Base { IN_FRAME, AT_TOP, BY_REFERENCE } Base;

/* Where a value lies: `offset` bytes into the frame, into the top level, or past a reference. */
typedef struct Location {
    Base base;
    Register reference;
    uint32_t offset;
    bool tagged; /* It may be an array's item, so only the reference's tag knows its size. */
    /* If `length` is not 0, it is item `index` of the plain array that lies there. */
    uint32_t length;
    Register index;
} Location;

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

/* Adds a MOVE, unless the two are the same. */
void gn_sun_emit_move(Emitter *e, const Node *node, Register to, Register from);

/* Takes `count` registers, and returns the first. */
Register gn_sun_take(Emitter *e, const Node *node, uint32_t count);

/* A label, to be put before the function is closed. */
Label gn_sun_label(Emitter *e);

/* Puts a label at the next instruction. */
void gn_sun_put_label(Emitter *e, Label label);

/* Aims the jumps, records the function that started at `entry`, and frees the emitter. */
void gn_sun_close_function(Emitter *e, const Node *node, size_t entry);

/* emit_place.c */

/* The location of a register. */
Location gn_sun_in_frame(Register first);

/* The register that is a variable or a field, or NO_REGISTER. It emits nothing. */
Register gn_sun_register_of(const Emitter *e, const Node *node);

/* Works out where a place or a struct lies. That stays true while `later`, if any, is evaluated. It
 * may use `spare`, if that is a temporary. */
Location gn_sun_locate(Emitter *e, Node *node, const Node *later, Register spare);

/* Reads and writes a plain value of the type of `node`. */
void gn_sun_emit_load(Emitter *e, const Node *node, Location from, Register to);
void gn_sun_emit_store(Emitter *e, const Node *node, Location to, Register from);

/* Adds the LOAD1, STORE1 or FILL1 that suits an item. */
void gn_sun_emit_item(Emitter *e, const Node *node, GnSunOp op, Location item, Register value);

/* Makes a reference to what lies somewhere, which is an array unless `length` is 0. */
void gn_sun_emit_reference(Emitter *e, const Node *node, Location place, uint32_t length,
                           Register to);

/* Copies slots. Within the frame, `to` may overlap `from` from below. */
void gn_sun_emit_copy(Emitter *e, const Node *node, Location to, Location from, uint32_t slots);

/* Stores the values of a list in registers that are zero. */
void gn_sun_emit_list(Emitter *e, const Node *list, Register to);

/* Leaves a struct in the registers from `to` on, which its expression does not read. */
void gn_sun_emit_struct(Emitter *e, Node *node, Register to);

/* emit_call.c */

/* Leaves the result of a call in the registers from `to` on. */
void gn_sun_emit_call(Emitter *e, Node *call, Register to);

/* Writes a formatted string into the registers that its call has set aside, and refers to them. */
void gn_sun_emit_format(Emitter *e, const Node *node, Register to);

/* emit_top.c */

/* Gives the top-level variables their slots and initial values, and lists what is public. */
void gn_sun_lay_out_top_level(Emitter *e);

/* Whether a variable's initial value is stored in the file, rather than computed. */
bool gn_sun_is_preset(const Node *declarator);

/* emit_expression.c */

/* Returns a register whose value lasts while `later`, if any, is evaluated. It may use `spare`, if
 * that is a temporary. */
Register gn_sun_emit_operand(Emitter *e, Node *node, const Node *later, Register spare);

/* Emits `condition ? yes : no`. */
void gn_sun_emit_choice(Emitter *e, Node *condition, Node *yes, Node *no, Register to);

/* Leaves the value in `to`. A variable there is written only once the value is complete. */
void gn_sun_emit_into(Emitter *e, Node *node, Register to);

/* Returns a register with the value: a variable's own, or a new temporary. */
Register gn_sun_emit_value(Emitter *e, Node *node);

/* Evaluates an expression and drops its value. */
void gn_sun_emit_effect(Emitter *e, Node *node);

/* Jumps to `label` if the bool's value is `when`. */
void gn_sun_emit_branch(Emitter *e, Node *node, bool when, Label label);

#endif
