whorl_library(cpu
    SOURCES advect.cpp aligned_floats.cpp confine.cpp cpu_solver.cpp diffuse.cpp field.cpp
            footprint.cpp half_sweep.cpp measure.cpp project.cpp relax.cpp sources.cpp state.cpp
            step.cpp team.cpp
    PUBLIC whorl_core hwy::hwy
    PRIVATE fmt::fmt OpenMP::OpenMP_CXX)
# The kernels need the vector length at compile time, so Arm uses NEON and not SVE.
target_compile_definitions(whorl_cpu PUBLIC
    "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Only the fused multiply-adds that a kernel asks for: results then do not depend on inlining.
target_compile_options(whorl_cpu PRIVATE -ffp-contract=off)
