/* Everything runs on a stack of 64 KiB with unmapped memory below it. A context is used, as some
   platforms refuse a thread so small a stack. */
#define _GNU_SOURCE
#include <sys/mman.h>
#include <ucontext.h>

#include "workload.h"

#define STACK_SIZE (64 * 1024)
#define GUARD_SIZE (1024 * 1024)
#define PAINT 0xA5

static struct workspace workspace;
static unsigned char *stack;

static void work(void)
{
    run_workload(&workspace);
}

static void runs_on_the_small_stack(void)
{
    static ucontext_t caller, small;

    workspace.digest = 0;
    CHECK_INT(getcontext(&small), 0);
    small.uc_stack.ss_sp = stack;
    small.uc_stack.ss_size = STACK_SIZE;
    small.uc_link = &caller;
    makecontext(&small, work, 0);
    CHECK_INT(swapcontext(&caller, &small), 0);
    CHECK(workspace.digest != 0);
}

int main(void)
{
    unsigned char *memory = mmap(NULL, GUARD_SIZE + STACK_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    size_t untouched = 0;

    if (memory == MAP_FAILED || mprotect(memory + GUARD_SIZE, STACK_SIZE, PROT_READ | PROT_WRITE) != 0) {
        perror("cannot map the stack");
        return 1;
    }
    stack = memset(memory + GUARD_SIZE, PAINT, STACK_SIZE);
    on_each_backend(runs_on_the_small_stack);

    while (untouched < STACK_SIZE && stack[untouched] == PAINT)
        untouched++;
    printf("note: the deepest call used %zu KiB of stack\n", (STACK_SIZE - untouched + 1023) / 1024);
    return check_status();
}
