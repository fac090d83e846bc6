/* The one program. A single block of RAM stands behind all of its addresses, holes included, so a
 * buffer is as contiguous for gnista outside as it is for the program. */
#include "moonshot/abi/executable.h"
#include "moonshot/kernel/kernel.h"

GnMachine machine;
static GnExecutable program;
static uint8_t *memory;

uint64_t program_physical(const void *address)
{
    return (uint64_t)memory + ((uint64_t)address - GN_IMAGE_START);
}

static void map(GnRegion region)
{
    for (uint64_t at = region.start; at < region.end; at += GN_PAGE_BYTES)
        memory_map_page(at, memory + (at - GN_IMAGE_START), region.writable, region.executable);
}

static void map_heap(void *user, size_t old_size, size_t size)
{
    (void)user;
    uint64_t old_end = program.heap.start + old_size;
    GnError err;
    if (!gn_executable_grow_heap(&program, size, &err)) kernel_end(GN_KERNEL_CRASHED, err.message);
    map((GnRegion){old_end, program.heap.end, program.heap.writable, program.heap.executable});
}

static void protect(void *user, uint64_t address, size_t size, bool sealed)
{
    (void)user;
    map((GnRegion){address, address + size, .writable = !sealed, .executable = sealed});
}

static bool may_access(void *user, uint64_t address, uint64_t size, bool writing)
{
    (void)user;
    return gn_executable_may_access(&program, address, size, writing);
}

void program_load(GnBytes file, const GnSettings *settings, Mode *mode)
{
    GnError err;
    if (!gn_executable_read(file, settings->release, &program, &err))
        kernel_end(GN_KERNEL_REFUSED, err.message);
    memory = memory_take(program.heap.start - GN_IMAGE_START + gn_settings_heap_bytes(settings));
    gn_executable_load(&program, memory);
    GnRegion segment;
    for (size_t i = 0; i < program.header_count; i++) {
        if (gn_executable_segment(&program, i, &segment)) map(segment);
    }
    map(program.stack);

    GnBacking host = mode->host;
    host.window = memory_take((size_t)settings->screen.width * settings->screen.height * 4);
    host.workspace = memory_take(GN_MACHINE_WORKSPACE);
    host.heap = (uint8_t *)program.heap.start;
    host.map_heap = map_heap;
    host.protect = protect;
    host.may_access = may_access;
    gn_machine_init(&machine, settings, &host);
    gn_machine_observe(&machine, &mode->observer);
}

static void leave_if_ended(void)
{
    if (gn_machine_has_failed(&machine)) kernel_end(GN_KERNEL_CRASHED, machine.why.message);
    if (machine.end != GN_END_NONE) kernel_end(GN_KERNEL_FINISHED, "");
}

static void fill_with_junk(uint64_t *registers, size_t count)
{
    for (size_t i = 0; i < count; i++) registers[i] = GN_JUNK;
}

void program_start(void)
{
    gn_machine_start(&machine);
    leave_if_ended();
    Trap trap = {.rax = GN_JUNK,
                 .rip = program.entry,
                 .cs = USER_CODE,
                 .flags = GN_ENTRY_FLAGS,
                 .rsp = program.stack.end,
                 .ss = USER_DATA};
    fill_with_junk(trap.destroyed, GN_COUNT(trap.destroyed));
    fill_with_junk(trap.preserved, GN_COUNT(trap.preserved));
    resume(&trap);
}

void program_answer(Trap *trap)
{
    GnError err;
    if (!gn_executable_check_flags(&program, trap->flags, &err))
        kernel_end(GN_KERNEL_CRASHED, err.message);
    GnCallArgs call = {.number = (int64_t)trap->rax};
    for (size_t i = 0; i < GN_COUNT(call.args); i++) call.args[i] = (int64_t)trap->destroyed[i];
    trap->rax = (uint64_t)gn_machine_call(&machine, &call);
    fill_with_junk(trap->destroyed, GN_COUNT(trap->destroyed));
    leave_if_ended();
}

void program_fault(const Trap *trap)
{
    GnFault fault = {trap->vector, trap->error_code, 0, trap->rip, trap->rsp, false};
    __asm__ volatile("mov %%cr2, %0" : "=r"(fault.address));
    GnError why;
    gn_executable_explain(&program, &fault, &why);
    kernel_end(GN_KERNEL_CRASHED, why.message);
}
