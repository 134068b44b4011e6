whorl_library(gpu
    SOURCES advect.cpp carry.cpp device.cpp diffuse.cpp engine.cpp field.cpp forces.cpp jobs.cpp
            kit.cpp measure.cpp multigrid.cpp pass.cpp project.cpp reader.cpp region_means.cpp
            relax.cpp remap.cpp show.cpp solid_tables.cpp solver.cpp sources.cpp step.cpp
    PUBLIC whorl_core whorl_gl
    PRIVATE whorl_cpu fmt::fmt)

file(GLOB_RECURSE passes CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/passes/*")
whorl_embed(whorl_gpu embedded_passes ${passes})
