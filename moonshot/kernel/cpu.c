/* The processor's tables, the interrupt controller, and where each trap goes. */
#include "gnista/format.h"
#include "moonshot/kernel/kernel.h"

#define MSR_SYSCALL_SEGMENTS 0xC0000081
#define MSR_SYSCALL_ENTRY 0xC0000082
#define MSR_SYSCALL_MASK 0xC0000084
/* Trap, interrupt, direction, nested task and alignment check. */
#define FLAGS_OFF_IN_KERNEL 0x44700
#define INTERRUPT_GATE 0x8E00
#define AVAILABLE_TASK UINT64_C(0x89)
#define PIC_COMMAND 0x20
#define PIC_DATA 0x21

typedef struct Gate {
    uint16_t offset_low, segment, type, offset_middle;
    uint64_t offset_high;
} Gate;

typedef struct __attribute__((packed)) TaskState {
    uint32_t reserved;
    uint64_t kernel_stack, unused[11];
    uint16_t reserved_too, port_map_offset;
} TaskState;

/* From entry.S. */
extern uint64_t segments[];
extern char stack_top[], vector_entries[], syscall_entry[];

static Gate gates[VECTOR_COUNT];
static TaskState task;
static void (*handlers[LINE_COUNT])(void);

static void write_msr(uint32_t number, uint64_t value)
{
    __asm__ volatile("wrmsr" : : "c"(number), "a"((uint32_t)value), "d"((uint32_t)(value >> 32)));
}

static void load_tables(void)
{
    /* A port map past the end of the task state denies ring 3 every port. */
    task = (TaskState){.kernel_stack = (uint64_t)stack_top, .port_map_offset = sizeof task};
    segments[TASK_STATE / 8] = (sizeof task - 1) | (uint64_t)&task << 16 | AVAILABLE_TASK << 40;
    __asm__ volatile("ltr %w0" : : "r"(TASK_STATE) : "memory");

    for (size_t i = 0; i < VECTOR_COUNT; i++) {
        uint64_t entry = (uint64_t)vector_entries + i * VECTOR_ENTRY_BYTES;
        gates[i] = (Gate){(uint16_t)entry, KERNEL_CODE, INTERRUPT_GATE, (uint16_t)(entry >> 16), 0};
    }
    struct __attribute__((packed)) {
        uint16_t limit;
        const Gate *base;
    } pointer = {sizeof gates - 1, gates};
    __asm__ volatile("lidt %0" : : "m"(pointer) : "memory");
}

void cpu_start(void)
{
    load_tables();
    write_msr(MSR_SYSCALL_SEGMENTS, (uint64_t)KERNEL_CODE << 32);
    write_msr(MSR_SYSCALL_ENTRY, (uint64_t)syscall_entry);
    write_msr(MSR_SYSCALL_MASK, FLAGS_OFF_IN_KERNEL);

    port_write8(PIC_COMMAND, 0x11); /* Start over; three words follow. */
    port_write8(PIC_DATA, VECTOR_FIRST_LINE);
    port_write8(PIC_DATA, 0x04); /* The second controller is on line 2, which stays off. */
    port_write8(PIC_DATA, 0x03); /* Each interrupt acknowledges itself. */
    port_write8(PIC_DATA, 0xFF);
}

void cpu_listen(Line line, void (*handler)(void))
{
    handlers[line] = handler;
    port_write8(PIC_DATA, (uint8_t)(port_read8(PIC_DATA) & ~(1u << line)));
}

void take_trap(Trap *trap)
{
    if (trap->vector == VECTOR_SYSCALL) {
        program_answer(trap);
    } else if (trap->vector >= VECTOR_FIRST_LINE) {
        void (*handler)(void) = handlers[trap->vector - VECTOR_FIRST_LINE];
        if (handler) handler();
    } else if (trap->cs == USER_CODE) {
        program_fault(trap);
    } else {
        char why[96];
        gn_format(why, sizeof why, "the stand-in kernel itself took exception %zu at 0x%zx",
                  (size_t)trap->vector, (size_t)trap->rip);
        kernel_end(GN_KERNEL_CRASHED, why);
    }
}
