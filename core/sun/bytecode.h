/* The bytecode file, and the instructions in it. All numbers are little-endian, and there is no
 * padding:
 *
 *     header | instructions | their lines | functions | imports | publics | data | strings
 *
 * A register is an 8-byte slot of the running function's frame. A call's frame starts at the
 * caller's first argument, which then receives the result. Function 0 is the top-level code. Its
 * frame starts with the top-level variables, so to it they are plain registers; `data` is how they
 * start out, less trailing zeros. A string is an offset into `strings`, which starts with "". */
#ifndef GN_CORE_SUN_BYTECODE_H
#define GN_CORE_SUN_BYTECODE_H

#include "gnista/sun/module.h"

#define GN_SUN_MAGIC 0x1A6E7553u /* "Sun" and Ctrl-Z */
#define GN_SUN_VERSION 1

#define GN_SUN_MAX_INSTRUCTIONS (1 << 20)
#define GN_SUN_MAX_FUNCTIONS 4096 /* And as many imports. */
#define GN_SUN_MAX_SLOTS 65535    /* In one frame, arrays included. */
#define GN_SUN_MAX_ARRAY_LENGTH 65536

/* The call stack's cost for each call. */
#define GN_SUN_CALL_SIZE 8

/* X(name, operands). Ints and floats are both signed 64-bit values in a register, so they share the
 * instructions that only copy or compare. The operands are:
 *
 *     a b c e  the field a, b, c or k, as a register
 *     g        b, as a slot of the top level
 *     z        k slots, from a on
 *     k d      k, as a number; for d, one above 0
 *     s        a, as a signed number
 *     i x      b and c together, as an int or as a float with 16 fraction bits
 *     n w      c and k together, or b, c and k together, as a value
 *     j        k, as the bytes from this instruction to another
 *     1 4 8    an array of c + 1 items that size, k bytes into the frame (after T, the top level's)
 *     f        function c, whose frame is b slots, and whose entry lies at j
 *     h        import c, with b arguments from a on, and their types in k, two bits each */
#define GN_SUN_OPCODES(X)                                    \
    X(MOVE, "ab")    /* a = b */                             \
    X(SET, "aw")     /* a = w */                             \
    X(GET_TOP, "ag") /* a = g */                             \
    X(SET_TOP, "ag") /* g = a */                             \
    X(CLEAR, "az")   /* z = 0 */                             \
    X(ADD, "abc")    /* a = b + c, on ints */                \
    X(SUB, "abc")                                            \
    X(MUL, "abc")                                            \
    X(DIV, "abc")                                            \
    X(MOD, "abc")                                            \
    X(AND, "abc")                                            \
    X(OR, "abc")                                             \
    X(XOR, "abc")                                            \
    X(SHL, "abc")                                            \
    X(SHR, "abc")                                            \
    X(ADD_K, "abk") /* a = b + k */                          \
    X(MUL_K, "abk")                                          \
    X(DIV_K, "abd")                                          \
    X(MOD_K, "abd")                                          \
    X(AND_K, "abk")                                          \
    X(OR_K, "abk")                                           \
    X(XOR_K, "abk")                                          \
    X(SHL_K, "abk")                                          \
    X(SHR_K, "abk")                                          \
    X(MUL_K_ADD, "abck") /* a = b * k + c */                 \
    X(ABS, "ab")                                             \
    X(MIN, "abc")                                            \
    X(MAX, "abc")                                            \
    X(FADD, "abc") /* a = b + c, on floats */                \
    X(FSUB, "abc")                                           \
    X(FMUL, "abc")                                           \
    X(FDIV, "abc")                                           \
    X(FMOD, "abc")                                           \
    X(FADD_K, "abn") /* a = b + n */                         \
    X(FMUL_K, "abn")                                         \
    X(FMUL_ADD, "abce") /* a = b * c + e */                  \
    X(FABS, "ab")                                            \
    X(FLOOR, "ab")                                           \
    X(SQRT, "ab")                                            \
    X(SIN, "ab")                                             \
    X(COS, "ab")                                             \
    X(ATAN2, "abc")                                          \
    X(TO_FLOAT, "ab")                                        \
    X(TO_INT, "ab")                                          \
    X(LOAD1, "ab1") /* a = array[b] */                       \
    X(LOAD4, "ab4")                                          \
    X(LOAD8, "ab8")                                          \
    X(LOAD1_TOP, "abT1")                                     \
    X(LOAD4_TOP, "abT4")                                     \
    X(LOAD8_TOP, "abT8")                                     \
    X(STORE1, "ab1") /* array[b] = a */                      \
    X(STORE4, "ab4")                                         \
    X(STORE8, "ab8")                                         \
    X(STORE1_TOP, "abT1")                                    \
    X(STORE4_TOP, "abT4")                                    \
    X(STORE8_TOP, "abT8")                                    \
    X(JUMP, "j")                                             \
    X(IF_EQ, "abj") /* jump if a == b */                     \
    X(IF_NE, "abj")                                          \
    X(IF_LT, "abj")                                          \
    X(IF_GE, "abj")                                          \
    X(IF_EQ_K, "aij") /* jump if a == i */                   \
    X(IF_NE_K, "aij")                                        \
    X(IF_LT_K, "aij")                                        \
    X(IF_GE_K, "aij")                                        \
    X(IF_FLT_K, "axj") /* jump if a < x */                   \
    X(IF_FGE_K, "axj")                                       \
    X(IF_FGT_K, "axj")                                       \
    X(IF_FLE_K, "axj")                                       \
    X(NEXT, "abj") /* jump if ++a < b */                     \
    X(NEXT_K, "aij")                                         \
    X(CALL, "af")                                            \
    X(HOST, "ah")                                            \
    X(RETURN, "a")                                           \
    X(SLEEP, "j") /* and wake there */                       \
    X(END, "")                                               \
    X(FDIV_K, "abd") /* a = b / d, on a float */             \
    X(FILL1, "sb1")  /* array[b] = s, in the array's type */ \
    X(FILL4, "sb4")                                          \
    X(FILL8, "sb8")                                          \
    X(FILL1_TOP, "sbT1")                                     \
    X(FILL4_TOP, "sbT4")                                     \
    X(FILL8_TOP, "sbT8")

#define GN_SUN_OP_ENUM(name, operands) GN_SUN_OP_##name,
typedef enum GnSunOp { GN_SUN_OPCODES(GN_SUN_OP_ENUM) GN_SUN_OP_COUNT } GnSunOp;
#undef GN_SUN_OP_ENUM

/* Each opcode's operands, as above. */
extern const char gn_sun_operands[GN_SUN_OP_COUNT][5];

/* Records are read in place, wherever the file lies. */
#define GN_SUN_RECORD __attribute__((packed, may_alias))

typedef struct GN_SUN_RECORD GnSunHeader {
    uint32_t magic, version;
    uint32_t checksum; /* CRC-32 of all that follows it. */
    uint32_t path;     /* A string. */
    uint32_t top_slots;
    uint32_t stack_size; /* Bytes of both stacks, in the deepest chain of calls, recursion aside. */
    uint32_t recurses;
    uint32_t instruction_count, function_count, import_count, public_count;
    uint32_t data_size, strings_size;
} GnSunHeader;

typedef struct GN_SUN_RECORD GnSunInstruction {
    uint16_t op, a, b, c;
    int32_t k;
} GnSunInstruction;

#define GN_SUN_INSTRUCTION_SIZE ((int32_t)sizeof(GnSunInstruction))

/* A function's code runs up to the next one's entry. */
typedef struct GN_SUN_RECORD GnSunFunctionRecord {
    uint32_t name, entry, slots;
} GnSunFunctionRecord;

/* A host function that the script calls. `type` is its result's. */
typedef struct GN_SUN_RECORD GnSunImport {
    uint32_t name, key, type;
} GnSunImport;

typedef struct GN_SUN_RECORD GnSunPublic {
    uint32_t name, key, type, slot;
} GnSunPublic;

/* An import, as the host answered it. */
typedef struct GnSunLink {
    GnSunFunction function;
    const char *signature;
    GnSunType type;
} GnSunLink;

/* A file's sections. */
struct GnSunModule {
    const GnSunInstruction *code;
    GnSunLink *links;
    const GnSunHeader *header;
    const uint8_t *lines; /* 32 bits for each instruction. */
    const GnSunFunctionRecord *functions;
    const GnSunImport *imports;
    const GnSunPublic *publics;
    const uint8_t *data;
    const char *strings;
};

/* The operand w. */
static inline int64_t gn_sun_operand_w(const GnSunInstruction *instruction)
{
    return (int64_t)gn_load64((const uint8_t *)instruction + offsetof(GnSunInstruction, b));
}

/* The operand n. */
static inline int64_t gn_sun_operand_n(const GnSunInstruction *instruction)
{
    return gn_sun_operand_w(instruction) >> 16;
}

/* The operand i. */
static inline int64_t gn_sun_operand_i(const GnSunInstruction *instruction)
{
    return (int32_t)gn_load32((const uint8_t *)instruction + offsetof(GnSunInstruction, b));
}

/* The operand x. */
static inline GnFixed gn_sun_operand_x(const GnSunInstruction *instruction)
{
    return gn_sun_operand_i(instruction) * (1 << 16);
}

/* The type of a HOST instruction's argument. */
static inline GnSunType gn_sun_argument_type(const GnSunInstruction *instruction, uint32_t index)
{
    return (GnSunType)(((uint32_t)instruction->k >> (2 * index)) & 3);
}

/* A type's letter in a signature. */
static inline char gn_sun_type_letter(GnSunType type)
{
    return "ifbsv"[type];
}

/* What the checksum of a file of at least a header's size should be. */
uint32_t gn_sun_checksum(GnBytes file);

/* Finds the sections of a file, and checks all but its calls to the host. The VM relies on this:
 * code that passes cannot reach outside its module or its instance's block. */
bool gn_sun_verify(const char *path, GnBytes file, GnSunModule *module, GnError *err);

/* The source line of an instruction. */
int32_t gn_sun_line_of(const GnSunModule *module, const GnSunInstruction *instruction);

#endif
