/* The interpreter. It is one function, so that its state stays in machine registers, and each
 * instruction ends in a jump of its own to the next, which processors predict well. Loads are what
 * limits it, so the fields op, a, b and c are fetched as one `word`, and taken apart by shifts.
 *
 * Instructions are counted without a cost for each: `deadline` is the address that straight-line
 * code would reach on the last one allowed, and every jump moves it along by as much. */
#include "core/mem.h"
#include "core/sun/instance_internal.h"
#include "core/sun/integer.h"

#define ENDLESS ((uint64_t)1 << 58)

/* `in` is the running instruction and `r` the frame's registers. The capital letters are operands,
 * as bytecode.h describes them: A, B and C are registers, and the rest are constants. */
#define FIELD_C (word >> 48)
#define A r[(uint32_t)word >> 16]
#define B r[(uint16_t)(word >> 32)]
#define C r[FIELD_C]
#define K in->k
#define S ((int16_t)(word >> 16))
#define N gn_sun_operand_n(in)
#define I ((int64_t)word >> 32)
#define X (I * (1 << 16))
/* The bases that offsets count from: the code, the instance, and its top-level variables. */
#define CODE ((const uint8_t *)instance->module->code)
#define BLOCK ((uint8_t *)instance)
#define SLOTS ((uint8_t *)instance->slots)
/* The offset that lies K bytes past a reference; and item B of the array at byte K of a frame. */
#define PAST(reference) ((uint64_t)(uint32_t)(reference) + (uint32_t)K)
#define ITEM(frame, size) ((uint8_t *)(frame) + (uint32_t)K + (size_t)B * (size))

/* clang-format off */
#define FAIL_IF(condition) if (__builtin_expect(condition, 0)) goto failed
/* The empty statement differs each time, which keeps a compiler from merging the jumps. */
#define DISPATCH \
    word = gn_load64(in); __asm__ volatile("" : : "i"(__COUNTER__)); goto *handlers[(uint16_t)word]
#define DONE in++; DISPATCH
#define CHECK_LIMIT if (__builtin_expect((intptr_t)in >= deadline, 0)) goto overran
/* Goes on at K bytes from here. */
#define LEAP \
    deadline += (int64_t)K - GN_SUN_INSTRUCTION_SIZE; \
    in = (const GnSunInstruction *)((const uint8_t *)in + K); \
    DISPATCH
#define JUMP_IF(condition) if (condition) { CHECK_LIMIT; LEAP; } DONE
#define CHECK_INDEX FAIL_IF((uint64_t)B > FIELD_C)
#define CHECK_REACH(offset, size) \
    FAIL_IF((offset) + (size) > (uint64_t)((uint8_t *)calls - SLOTS))
/* clang-format on */

/* States why an instruction cannot run. It relies on the order of the opcodes: of those before the
 * arrays' only divisions fail, and those after REF_ITEM go through references. */
static __attribute__((cold, noinline)) GnSunFailureKind explain(const GnSunInstance *instance,
                                                                const GnSunInstruction *in,
                                                                const GnSunValue *r, GnError *text)
{
    if (in->op < GN_SUN_OP_LOAD1) {
        gn_error_set(text, "division by zero");
        return GN_SUN_FAILURE_DIVISION;
    }
    if (in->op == GN_SUN_OP_CALL) {
        gn_error_set(text, GN_SUN_STACK_OVERFLOW, instance->size);
        return GN_SUN_FAILURE_STACK;
    }
    GnSunValue index = r[in->b];
    uint32_t last = in->c;
#if GN_SUN_VERSION >= 2
    if (in->op == GN_SUN_OP_APPEND) {
        gn_error_set(text, "a formatted string has outgrown its %zu bytes", (size_t)K * sizeof *r);
        return GN_SUN_FAILURE_TEXT;
    }
    if (in->op > GN_SUN_OP_REF_ITEM) {
        gn_error_set(text, "bad bytecode: a reference leads outside the script's variables");
        return GN_SUN_FAILURE_BYTECODE;
    }
    if (in->op == GN_SUN_OP_REF_ITEM) index = r[in->c], last = gn_sun_tag(r[in->b]);
#endif
    gn_error_set(text, "index %d is out of bounds for an array of %u", (int32_t)index, last + 1);
    return GN_SUN_FAILURE_INDEX;
}

GnSunState gn_sun_run(GnSunInstance *instance, uint64_t limit, GnSunFailure *failure)
{
#define HANDLER(name, operands) &&name, /* NOLINT(bugprone-macro-parentheses): a label */
    static const void *const handlers[] = {GN_SUN_OPCODES(HANDLER)};
#undef HANDLER
    if (instance->state != GN_SUN_SLEEPING) return instance->state;
    instance->state = GN_SUN_RUNNING;

    const GnSunInstruction *in = (const GnSunInstruction *)(CODE + instance->next);
    GnSunValue *r = (GnSunValue *)(BLOCK + instance->frame);
    GnSunReturn *calls = (GnSunReturn *)(BLOCK + instance->calls);
    /* A limit of 0, which is none, wraps round here. */
    int64_t deadline =
        (intptr_t)in + (int64_t)(limit - 1 < ENDLESS ? limit : ENDLESS) * GN_SUN_INSTRUCTION_SIZE;
    GnSunValue count;
    uint64_t word;
    DISPATCH;

    /* clang-format off */
MOVE:       A = B; DONE;
SET:        A = gn_sun_operand_w(in); DONE;
GET_TOP:    A = instance->slots[in->b]; DONE;
SET_TOP:    instance->slots[in->b] = A; DONE;
CLEAR:      memset(&A, 0, (size_t)K * sizeof *r); DONE;

ADD:        A = gn_sun_add(B, C); DONE;
SUB:        A = gn_sun_sub(B, C); DONE;
MUL:        A = gn_sun_mul(B, C); DONE;
DIV:        FAIL_IF((int32_t)C == 0); A = gn_sun_div(B, C); DONE;
MOD:        FAIL_IF((int32_t)C == 0); A = gn_sun_mod(B, C); DONE;
AND:        A = B & C; DONE;
OR:         A = B | C; DONE;
XOR:        A = B ^ C; DONE;
SHL:        A = gn_sun_shl(B, C); DONE;
SHR:        A = gn_sun_shr(B, C); DONE;
ADD_K:      A = gn_sun_add(B, K); DONE;
MUL_K:      A = gn_sun_mul(B, K); DONE;
DIV_K:      A = (int32_t)B / K; DONE;
MOD_K:      A = (int32_t)B % K; DONE;
AND_K:      A = B & K; DONE;
OR_K:       A = B | K; DONE;
XOR_K:      A = B ^ K; DONE;
SHL_K:      A = gn_sun_shl(B, K); DONE;
SHR_K:      A = gn_sun_shr(B, K); DONE;
MUL_K_ADD:  A = gn_sun_add(gn_sun_mul(B, K), C); DONE;
ABS:        A = (int32_t)gn_fixed_abs(B); DONE;
MIN:        A = B < C ? B : C; DONE;
MAX:        A = B > C ? B : C; DONE;

FADD:       A = gn_fixed_add(B, C); DONE;
FSUB:       A = gn_fixed_sub(B, C); DONE;
FMUL:       A = gn_fixed_mul(B, C); DONE;
FDIV:       FAIL_IF(C == 0); A = gn_fixed_div(B, C); DONE;
FMOD:       FAIL_IF(C == 0); A = gn_fixed_mod(B, C); DONE;
FADD_K:     A = gn_fixed_add(B, N); DONE;
FMUL_K:     A = gn_fixed_mul(B, N); DONE;
FDIV_K:     A = gn_fixed_div_int(B, K); DONE;
FMUL_ADD:   A = gn_fixed_add(gn_fixed_mul(B, C), r[K]); DONE;
FABS:       A = gn_fixed_abs(B); DONE;
FLOOR:      A = gn_fixed_floor(B); DONE;
SQRT:       A = gn_fixed_sqrt(B); DONE;
SIN:        A = gn_fixed_sin(B); DONE;
COS:        A = gn_fixed_cos(B); DONE;
ATAN2:      A = gn_fixed_atan2(B, C); DONE;
TO_FLOAT:   A = gn_fixed_from_int((int32_t)B); DONE;
TO_INT:     A = gn_fixed_to_int(B); DONE;

LOAD1:      CHECK_INDEX; A = *ITEM(r, 1); DONE;
LOAD4:      CHECK_INDEX; A = (int32_t)gn_load32(ITEM(r, 4)); DONE;
LOAD8:      CHECK_INDEX; A = (int64_t)gn_load64(ITEM(r, 8)); DONE;
LOAD1_TOP:  CHECK_INDEX; A = *ITEM(instance->slots, 1); DONE;
LOAD4_TOP:  CHECK_INDEX; A = (int32_t)gn_load32(ITEM(instance->slots, 4)); DONE;
LOAD8_TOP:  CHECK_INDEX; A = (int64_t)gn_load64(ITEM(instance->slots, 8)); DONE;
STORE1:     CHECK_INDEX; *ITEM(r, 1) = (uint8_t)A; DONE;
STORE4:     CHECK_INDEX; gn_store32(ITEM(r, 4), (uint32_t)A); DONE;
STORE8:     CHECK_INDEX; gn_store64(ITEM(r, 8), (uint64_t)A); DONE;
STORE1_TOP: CHECK_INDEX; *ITEM(instance->slots, 1) = (uint8_t)A; DONE;
STORE4_TOP: CHECK_INDEX; gn_store32(ITEM(instance->slots, 4), (uint32_t)A); DONE;
STORE8_TOP: CHECK_INDEX; gn_store64(ITEM(instance->slots, 8), (uint64_t)A); DONE;
FILL1:      CHECK_INDEX; *ITEM(r, 1) = (uint8_t)S; DONE;
FILL4:      CHECK_INDEX; gn_store32(ITEM(r, 4), (uint32_t)S); DONE;
FILL8:      CHECK_INDEX; gn_store64(ITEM(r, 8), (uint64_t)gn_fixed_from_int(S)); DONE;
FILL1_TOP:  CHECK_INDEX; *ITEM(instance->slots, 1) = (uint8_t)S; DONE;
FILL4_TOP:  CHECK_INDEX; gn_store32(ITEM(instance->slots, 4), (uint32_t)S); DONE;
FILL8_TOP:  CHECK_INDEX; gn_store64(ITEM(instance->slots, 8), (uint64_t)gn_fixed_from_int(S)); DONE;

JUMP:       CHECK_LIMIT; LEAP;
IF_EQ:      JUMP_IF(A == B);
IF_NE:      JUMP_IF(A != B);
IF_LT:      JUMP_IF(A < B);
IF_GE:      JUMP_IF(A >= B);
IF_EQ_K:    JUMP_IF(A == I);
IF_NE_K:    JUMP_IF(A != I);
IF_LT_K:    JUMP_IF(A < I);
IF_GE_K:    JUMP_IF(A >= I);
IF_FLT_K:   JUMP_IF(A < X);
IF_FGE_K:   JUMP_IF(A >= X);
IF_FGT_K:   JUMP_IF(A > X);
IF_FLE_K:   JUMP_IF(A <= X);
NEXT:       count = A = gn_sun_add(A, 1); JUMP_IF(count < B);
NEXT_K:     count = A = gn_sun_add(A, 1); JUMP_IF(count < I);

#if GN_SUN_VERSION >= 2
POW:        A = gn_fixed_pow(B, C); DONE;
REF:        A = gn_sun_reference(PAST((uint8_t *)r - SLOTS), in->c); DONE;
REF_FIELD:  A = gn_sun_reference(PAST(B), in->c); DONE;
REF_ITEM:   FAIL_IF((uint64_t)C > gn_sun_tag(B));
            A = gn_sun_reference((uint32_t)B + (uint32_t)C * (uint32_t)K, (uint32_t)K); DONE;
PEEK1:      CHECK_REACH(PAST(B), 1); A = gn_sun_load_item(SLOTS + PAST(B), 1); DONE;
PEEK4:      CHECK_REACH(PAST(B), 4); A = gn_sun_load_item(SLOTS + PAST(B), 4); DONE;
PEEK8:      CHECK_REACH(PAST(B), 8); A = gn_sun_load_item(SLOTS + PAST(B), 8); DONE;
POKE8:      CHECK_REACH(PAST(B), 8); gn_sun_store_item(SLOTS + PAST(B), 8, A); DONE;
POKE:       count = gn_sun_tag(B) == 1 || gn_sun_tag(B) == 4 ? gn_sun_tag(B) : 8;
            CHECK_REACH((uint64_t)(uint32_t)B, count);
            gn_sun_store_item(SLOTS + (uint32_t)B, (uint32_t)count, A); DONE;
COPY:       CHECK_REACH(PAST(A), 0); CHECK_REACH(PAST(B), 0);
            memmove(SLOTS + (uint32_t)A, SLOTS + (uint32_t)B, (uint32_t)K); DONE;
APPEND:     FAIL_IF(!gn_sun_append(instance, (char *)&A, (size_t)K * sizeof *r, B, in->c)); DONE;
#endif
    /* clang-format on */

CALL : {
    GnSunValue *callee = &A;
    FAIL_IF((uintptr_t)callee + in->b * sizeof *r >= (uintptr_t)calls);
    CHECK_LIMIT;
    *--calls = (GnSunReturn){(uint32_t)((const uint8_t *)(in + 1) - CODE),
                             (uint32_t)((uint8_t *)r - BLOCK)};
    r = callee;
    LEAP;
}
RETURN : {
    const GnSunInstruction *next = (const GnSunInstruction *)(CODE + calls->next);
    r[0] = A;
    r = (GnSunValue *)(BLOCK + calls++->frame);
    deadline += (intptr_t)next - (intptr_t)(in + 1);
    in = next;
    DISPATCH;
}
HOST : {
    const GnSunLink *link = &instance->module->links[in->c];
    GnSunCall call = {instance->user, instance, &A, in->b, in, &failure->text};
    instance->calls = (uint32_t)((uint8_t *)calls - BLOCK);
    instance->top = (uint32_t)((const uint8_t *)(call.arguments + call.count) - BLOCK);
    GnSunValue result = link->function(&call);
    if (__builtin_expect(instance->state != GN_SUN_RUNNING, 0)) goto interrupted;
    A = link->type == GN_SUN_INT    ? (int32_t)result
        : link->type == GN_SUN_BOOL ? result != 0
                                    : result;
    DONE;
}
SLEEP:
    instance->next = (uint32_t)((const uint8_t *)in + K - CODE);
    instance->frame = (uint32_t)((uint8_t *)r - BLOCK);
    instance->calls = (uint32_t)((uint8_t *)calls - BLOCK);
    instance->top = instance->frame + in->a * (uint32_t)sizeof *r;
    return instance->state = GN_SUN_SLEEPING;
END:
    instance->top = 0;
    instance->calls = instance->size;
    return instance->state = GN_SUN_ENDED;

interrupted:
    if (instance->state != GN_SUN_FAILED) return GN_SUN_ENDED;
    failure->kind = GN_SUN_FAILURE_HOST;
    return gn_sun_fail(instance, in, calls, failure);
overran:
    failure->kind = GN_SUN_FAILURE_LIMIT;
    gn_error_set(&failure->text, "more than %llu instructions without a sleep",
                 (unsigned long long)limit);
    return gn_sun_fail(instance, in, calls, failure);
failed:
    failure->kind = explain(instance, in, r, &failure->text);
    return gn_sun_fail(instance, in, calls, failure);
}
