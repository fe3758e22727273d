/* A forked child makes the first calls from inside an empty root, with no environment and no way to
   open a file, and gets the results that its parent gets outside. */
#define _GNU_SOURCE
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "workload.h"

#define SKIPPED 77

static struct workspace parent_workspace;

static int run_confined(const char *root, struct workspace *workspace)
{
    const struct rlimit no_files = {0, 0};

    /* An ordinary user may chroot inside a user namespace of their own. */
    if (chroot(root) != 0 && (unshare(CLONE_NEWUSER) != 0 || chroot(root) != 0)) {
        perror("chroot needs root or user namespaces");
        return SKIPPED;
    }
    CHECK_INT(chdir("/"), 0);
    CHECK_INT(access("/etc", F_OK), -1);
    CHECK_INT(clearenv(), 0);
    CHECK_INT(setrlimit(RLIMIT_NOFILE, &no_files), 0);
    run_workload(workspace);
    return check_status();
}

int main(void)
{
    char root[] = "/tmp/u8x-root-XXXXXX";
    struct workspace *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child;
    int status = -1;

    if (shared == MAP_FAILED || !mkdtemp(root) || (child = fork()) < 0) {
        perror("cannot start the child");
        return 1;
    }
    if (child == 0)
        _exit(run_confined(root, shared));

    CHECK_INT(waitpid(child, &status, 0), child);
    CHECK_INT(rmdir(root), 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED)
        return SKIPPED;
    CHECK_INT(status, 0);
    CHECK(shared->digest == run_workload(&parent_workspace));
    return check_status();
}
