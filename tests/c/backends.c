/* Every backend gives the results of the scalar one. The output names the backend that the library
   chose by itself, then the digest, for the scripts that run this program on other platforms. */
#include "workload.h"

static struct workspace workspace;
static uint64_t digest;

static void results_are_the_same(void)
{
    CHECK(run_workload(&workspace) == digest);
}

int main(void)
{
    digest = run_workload(&workspace);
    printf("%s\n%016llx\n", u8x_backend(), (unsigned long long)digest);
    on_each_backend(results_are_the_same);
    return check_status();
}
