whorl_library(core
    SOURCES advice.cpp coefficients.cpp color.cpp edit.cpp engine.cpp figure.cpp grid.cpp image.cpp
            object_tables.cpp parameter.cpp parameter_tables.cpp paths.cpp preset.cpp session.cpp
            shedding.cpp silhouette.cpp spelling.cpp stability.cpp stroke.cpp tracing.cpp undo.cpp
            validate.cpp validate_axes.cpp world_table.cpp
    PUBLIC glm::glm
    PRIVATE fmt::fmt Threads::Threads)
target_include_directories(whorl_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
