whorl_library(core
    PUBLIC glm::glm
    PRIVATE fmt::fmt Threads::Threads)
target_include_directories(whorl_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
