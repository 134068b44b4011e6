# find_package(whorl) gives the target whorl::whorl. It is static, so its dependencies are found too.
include(CMakeFindDependencyMacro)
find_dependency(box2d)
find_dependency(fmt)
find_dependency(glm)
find_dependency(hwy)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/whorl-targets.cmake")
