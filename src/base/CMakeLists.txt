whorl_library(base
    PUBLIC glm::glm
    PRIVATE fmt::fmt)
target_include_directories(whorl_base PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
