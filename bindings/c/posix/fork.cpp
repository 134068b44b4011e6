// A forked child has only the thread that forked. GCC's OpenMP would wait there for ever for that
// thread's team, so the team is stopped before a fork. Both processes start a new one when needed.
#if defined(_OPENMP) && !defined(__clang__)

#include <omp.h>
#include <pthread.h>

namespace whorl::c_api {
namespace {

[[maybe_unused]] const int fork_handler =
    pthread_atfork([] { omp_pause_resource_all(omp_pause_soft); }, nullptr, nullptr);

} // namespace
} // namespace whorl::c_api

#endif
