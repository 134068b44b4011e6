whorl_library(cpu
    PUBLIC whorl_method hwy::hwy
    PRIVATE fmt::fmt)
if(TARGET OpenMP::OpenMP_CXX)
    target_link_libraries(whorl_cpu PRIVATE OpenMP::OpenMP_CXX)
elseif(NOT EMSCRIPTEN)
    message(WARNING "This compiler has no OpenMP, so the solver will use only one thread.")
endif()
# The kernels need the vector length at compile time, so Arm uses NEON and not SVE. SSSE3 would
# only lengthen the build.
target_compile_definitions(whorl_cpu PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Every 64-bit Arm has NEON, so there is nothing to pick at run time, and this tells Highway not to.
# It would ask for the AES instructions too, which a Raspberry Pi 4 lacks, and GCC could then not
# inline vectors into implicit constructors.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    target_compile_definitions(whorl_cpu PUBLIC TOOLCHAIN_MISS_SYS_AUXV_H)
endif()
# Only the fused multiply-adds that a kernel asks for: results then do not depend on inlining.
whorl_flags(whorl_cpu GCC -ffp-contract=off MSVC /fp:precise)
