/* The bytecode file, and the instructions in it. All numbers are little-endian, and there is no
 * padding:
 *
 *     header | instructions | their lines | functions | imports | publics | data | strings
 *
 * Version 2 has a GnSunCounts after the header, and three more tables after the publics: included
 * files, public arrays and public functions. A script that needs none of that is written as
 * version 1.
 *
 * A register is an 8-byte slot of the running function's frame. A call's frame starts at the
 * caller's first argument, which then receives the result. Function 0 is the top-level code. Its
 * frame starts with the top-level variables, so to it they are plain registers; `data` is how they
 * start out, less trailing zeros. A string is an offset into `strings`, which starts with "". */
#ifndef GN_CORE_SUN_BYTECODE_H
#define GN_CORE_SUN_BYTECODE_H

#include "gnista/sun/module.h"

#define GN_SUN_MAGIC 0x1A6E7553u /* "Sun" and Ctrl-Z */
/* The latest that this build runs. The small player leaves version 2 out, to fit moonshot 0.2. */
#ifdef GN_SMALL_PLAYER
#define GN_SUN_VERSION 1
#else
#define GN_SUN_VERSION 2
#endif

#define GN_SUN_MAX_INSTRUCTIONS (1 << 20)
#define GN_SUN_MAX_FUNCTIONS 4096 /* And as many imports. */
#define GN_SUN_MAX_SLOTS 65535    /* In one frame, arrays included. */
#define GN_SUN_MAX_ARRAY_LENGTH 65536

/* A line's number lies below this bit, and above it is 0 or the number of an included file, from 1.
 */
#define GN_SUN_FILE_SHIFT 24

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
#define GN_SUN_OPCODES_1(X)                                                                      \
    X(MOVE, "ab")         /* Copies b to a. */                                                   \
    X(SET, "aw")          /* Sets a to the constant w. */                                        \
    X(GET_TOP, "ag")      /* Copies the top-level slot g to a. */                                \
    X(SET_TOP, "ag")      /* Copies a to the top-level slot g. */                                \
    X(CLEAR, "az")        /* Zeroes k slots, from a on. */                                       \
    X(ADD, "abc")         /* Sets a to b + c, on ints. */                                        \
    X(SUB, "abc")         /* Sets a to b - c, on ints. */                                        \
    X(MUL, "abc")         /* Sets a to b * c, on ints. */                                        \
    X(DIV, "abc")         /* Sets a to b / c, on ints; fails if c is 0. */                       \
    X(MOD, "abc")         /* Sets a to b % c, on ints; fails if c is 0. */                       \
    X(AND, "abc")         /* Sets a to b & c. */                                                 \
    X(OR, "abc")          /* Sets a to b | c. */                                                 \
    X(XOR, "abc")         /* Sets a to b ^ c. */                                                 \
    X(SHL, "abc")         /* Sets a to b << c. */                                                \
    X(SHR, "abc")         /* Sets a to b >> c, keeping the sign. */                              \
    X(ADD_K, "abk")       /* Sets a to b + k, on ints. */                                        \
    X(MUL_K, "abk")       /* Sets a to b * k, on ints. */                                        \
    X(DIV_K, "abd")       /* Sets a to b / d, on ints. */                                        \
    X(MOD_K, "abd")       /* Sets a to b % d, on ints. */                                        \
    X(AND_K, "abk")       /* Sets a to b & k. */                                                 \
    X(OR_K, "abk")        /* Sets a to b | k. */                                                 \
    X(XOR_K, "abk")       /* Sets a to b ^ k. */                                                 \
    X(SHL_K, "abk")       /* Sets a to b << k. */                                                \
    X(SHR_K, "abk")       /* Sets a to b >> k, keeping the sign. */                              \
    X(MUL_K_ADD, "abck")  /* Sets a to b * k + c, on ints. */                                    \
    X(ABS, "ab")          /* Sets a to the int b without its sign. */                            \
    X(MIN, "abc")         /* Sets a to the lesser of b and c. */                                 \
    X(MAX, "abc")         /* Sets a to the greater of b and c. */                                \
    X(FADD, "abc")        /* Sets a to b + c, on floats. */                                      \
    X(FSUB, "abc")        /* Sets a to b - c, on floats. */                                      \
    X(FMUL, "abc")        /* Sets a to b * c, on floats. */                                      \
    X(FDIV, "abc")        /* Sets a to b / c, on floats; fails if c is 0. */                     \
    X(FMOD, "abc")        /* Sets a to b % c, on floats; fails if c is 0. */                     \
    X(FADD_K, "abn")      /* Sets a to b + n, on floats. */                                      \
    X(FMUL_K, "abn")      /* Sets a to b * n, on floats. */                                      \
    X(FMUL_ADD, "abce")   /* Sets a to b * c + e, on floats. */                                  \
    X(FABS, "ab")         /* Sets a to the float b without its sign. */                          \
    X(FLOOR, "ab")        /* Sets a to the float b, rounded down. */                             \
    X(SQRT, "ab")         /* Sets a to the square root of b. */                                  \
    X(SIN, "ab")          /* Sets a to the sine of b. */                                         \
    X(COS, "ab")          /* Sets a to the cosine of b. */                                       \
    X(ATAN2, "abc")       /* Sets a to the angle of the point (c, b). */                         \
    X(TO_FLOAT, "ab")     /* Sets a to the int b, as a float. */                                 \
    X(TO_INT, "ab")       /* Sets a to the float b, cut toward zero. */                          \
    X(LOAD1, "ab1")       /* Sets a to item b of a local bool array. */                          \
    X(LOAD4, "ab4")       /* Sets a to item b of a local int array. */                           \
    X(LOAD8, "ab8")       /* Sets a to item b of a local float array. */                         \
    X(LOAD1_TOP, "abT1")  /* Sets a to item b of a top-level bool array. */                      \
    X(LOAD4_TOP, "abT4")  /* Sets a to item b of a top-level int array. */                       \
    X(LOAD8_TOP, "abT8")  /* Sets a to item b of a top-level float array. */                     \
    X(STORE1, "ab1")      /* Stores a as item b of a local bool array. */                        \
    X(STORE4, "ab4")      /* Stores a as item b of a local int array. */                         \
    X(STORE8, "ab8")      /* Stores a as item b of a local float array. */                       \
    X(STORE1_TOP, "abT1") /* Stores a as item b of a top-level bool array. */                    \
    X(STORE4_TOP, "abT4") /* Stores a as item b of a top-level int array. */                     \
    X(STORE8_TOP, "abT8") /* Stores a as item b of a top-level float array. */                   \
    X(JUMP, "j")          /* Goes on at j. */                                                    \
    X(IF_EQ, "abj")       /* Jumps if a == b. */                                                 \
    X(IF_NE, "abj")       /* Jumps if a != b. */                                                 \
    X(IF_LT, "abj")       /* Jumps if a < b. */                                                  \
    X(IF_GE, "abj")       /* Jumps if a >= b. */                                                 \
    X(IF_EQ_K, "aij")     /* Jumps if a == i. */                                                 \
    X(IF_NE_K, "aij")     /* Jumps if a != i. */                                                 \
    X(IF_LT_K, "aij")     /* Jumps if a < i. */                                                  \
    X(IF_GE_K, "aij")     /* Jumps if a >= i. */                                                 \
    X(IF_FLT_K, "axj")    /* Jumps if the float a < x. */                                        \
    X(IF_FGE_K, "axj")    /* Jumps if the float a >= x. */                                       \
    X(IF_FGT_K, "axj")    /* Jumps if the float a > x. */                                        \
    X(IF_FLE_K, "axj")    /* Jumps if the float a <= x. */                                       \
    X(NEXT, "abj")        /* Adds 1 to a, and jumps if a < b. */                                 \
    X(NEXT_K, "aij")      /* Adds 1 to a, and jumps if a < i. */                                 \
    X(CALL, "af")         /* Calls the function f, with its frame at a. */                       \
    X(HOST, "ah")         /* Calls the import h, and leaves its result in a. */                  \
    X(RETURN, "a")        /* Copies a to the frame's first slot, and returns. */                 \
    X(SLEEP, "j")         /* Suspends the script, to wake at j. The slots below a are in use. */ \
    X(END, "")            /* Ends the script. */                                                 \
    X(FDIV_K, "abd")      /* Sets a to the float b over the int d. */                            \
    X(FILL1, "sb1")       /* Stores s as item b of a local bool array. */                        \
    X(FILL4, "sb4")       /* Stores s as item b of a local int array. */                         \
    X(FILL8, "sb8")       /* Stores s as item b of a local float array. */                       \
    X(FILL1_TOP, "sbT1")  /* Stores s as item b of a top-level bool array. */                    \
    X(FILL4_TOP, "sbT4")  /* Stores s as item b of a top-level int array. */                     \
    X(FILL8_TOP, "sbT8")  /* Stores s as item b of a top-level float array. */

/* Version 2 adds references. A reference's low half is a byte offset from the first top-level slot.
 * Its high half is a tag: for an array the last index, for an item its size, and otherwise 0. A
 * string with a tag is a formatted one, whose text lies there. Each use checks that the bytes lie
 * below the call stack, so even a forged reference stays within the script's own variables.
 *
 *     t  c, as a tag or a GnSunStyle
 *     o  k, as a number of bytes */
#define GN_SUN_OPCODES_2(X)                                                                      \
    X(POW, "abc")        /* Sets a to b to the power c, on floats. */                            \
    X(REF, "ato")        /* Sets a to a reference, tagged t, to byte o of the frame. */          \
    X(REF_FIELD, "abto") /* Sets a to a reference, tagged t, to o bytes past the reference b. */ \
    X(REF_ITEM, "abco")  /* Sets a to a reference to item c, of o bytes, of the array b. */      \
    X(PEEK1, "abo")      /* Sets a to the bool that lies o bytes past the reference b. */        \
    X(PEEK4, "abo")      /* Sets a to the int that lies o bytes past the reference b. */         \
    X(PEEK8, "abo")      /* Sets a to the slot that lies o bytes past the reference b. */        \
    X(POKE8, "abo")      /* Stores a in the slot that lies o bytes past the reference b. */      \
    X(POKE, "ab")        /* Stores a at the reference b, in as many bytes as its tag says. */    \
    X(COPY, "abo")       /* Copies o bytes from the reference b to the reference a. */           \
    X(APPEND, "abtz")    /* Adds b, in the style t, to the text in the k slots from a on. */

#if GN_SUN_VERSION >= 2
#define GN_SUN_OPCODES(X) GN_SUN_OPCODES_1(X) GN_SUN_OPCODES_2(X)
#else
#define GN_SUN_OPCODES(X) GN_SUN_OPCODES_1(X)
#endif

#define GN_SUN_OP_ENUM(name, operands) GN_SUN_OP_##name,
typedef enum GnSunOp { GN_SUN_OPCODES(GN_SUN_OP_ENUM) GN_SUN_OP_COUNT } GnSunOp;
#undef GN_SUN_OP_ENUM

#define GN_SUN_OP_COUNT_1 (GN_SUN_OP_FILL8_TOP + 1)

/* How APPEND writes a value. The lowest two bits are its GnSunType. */
typedef enum GnSunStyle {
    GN_SUN_STYLE_TYPE = 3,
    GN_SUN_STYLE_ZEROS = 1 << 2, /* Padded with zeros, after any sign. */
    GN_SUN_STYLE_LEFT = 1 << 3,  /* Padded on the right. */
    GN_SUN_STYLE_HEX = 1 << 4,
    GN_SUN_STYLE_DECIMALS_SHIFT = 5, /* Four bits: 0 for as many as it needs, or else 1 more. */
    GN_SUN_STYLE_WIDTH_SHIFT = 9
} GnSunStyle;

#define GN_SUN_MAX_DECIMALS 9
#define GN_SUN_MAX_WIDTH 99
/* Of any number's text, with its NUL. */
#define GN_SUN_NUMBER_CAPACITY 24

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

typedef struct GN_SUN_RECORD GnSunCounts {
    uint32_t file_count, array_count, entry_count;
} GnSunCounts;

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

/* A public array, or one field of each item of an array of structs. It starts `offset` bytes into
 * the top level. An item takes 1, 4 or 8 bytes, and the next lies `stride` bytes on. */
typedef struct GN_SUN_RECORD GnSunArray {
    uint32_t name, key, type, offset, length, size, stride;
} GnSunArray;

/* A public function. Its signature is a string, in the host's notation. */
typedef struct GN_SUN_RECORD GnSunEntry {
    uint32_t name, key, function, signature;
} GnSunEntry;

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
    GnSunCounts counts;   /* All 0 in version 1. */
    const uint8_t *files; /* A string of 32 bits for each. */
    const GnSunArray *arrays;
    const GnSunEntry *entries;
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

/* A reference, and its parts. */
static inline GnSunValue gn_sun_reference(uint64_t offset, uint32_t tag)
{
    return (GnSunValue)((uint32_t)offset | (uint64_t)tag << 32);
}

static inline uint32_t gn_sun_tag(GnSunValue reference)
{
    return (uint32_t)((uint64_t)reference >> 32);
}

/* The type that a letter of a signature stands for; past GN_SUN_VOID if it is none. */
static inline uint32_t gn_sun_letter_type(char letter)
{
    uint32_t type = GN_SUN_INT;
    while (type <= GN_SUN_VOID && gn_sun_type_letter((GnSunType)type) != letter) type++;
    return type;
}

/* What the checksum of a file of at least a header's size should be. */
uint32_t gn_sun_checksum(GnBytes file);

/* Finds the sections of a file, and checks all but its calls to the host. The VM relies on this:
 * code that passes cannot reach outside its module or its instance's block. */
bool gn_sun_verify(const char *path, GnBytes file, GnSunModule *module, GnError *err);

/* The source file of an instruction. */
const char *gn_sun_file_of(const GnSunModule *module, const GnSunInstruction *instruction);

/* Its line there. */
int32_t gn_sun_line_of(const GnSunModule *module, const GnSunInstruction *instruction);

#endif
