/* Sixteen threads make the process's first calls at the same moment, and all get the results that
   one thread gets alone. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "workload.h"

#define THREADS 16

static struct workspace workspaces[THREADS + 1];
static pthread_barrier_t start;

static void *work(void *workspace)
{
    pthread_barrier_wait(&start);
    run_workload(workspace);
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];

    CHECK_INT(pthread_barrier_init(&start, NULL, THREADS), 0);
    for (int i = 0; i < THREADS; i++) {
        if (pthread_create(&threads[i], NULL, work, &workspaces[i]) != 0) {
            fputs("Cannot start a thread.\n", stderr);
            return 1;
        }
    }
    for (int i = 0; i < THREADS; i++)
        CHECK_INT(pthread_join(threads[i], NULL), 0);

    uint64_t alone = run_workload(&workspaces[THREADS]);
    for (int i = 0; i < THREADS; i++)
        CHECK(workspaces[i].digest == alone);
    return check_status();
}
