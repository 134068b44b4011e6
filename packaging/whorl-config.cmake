# find_package(whorl) gives the target whorl::whorl. It is static, so its dependencies are found too.
include(CMakeFindDependencyMacro)
find_dependency(box2d)
find_dependency(fmt)
find_dependency(glm)
find_dependency(hwy)
find_dependency(muparser)
find_package(OpenMP QUIET COMPONENTS CXX) # Whorl may have been built without it.
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/whorl-targets.cmake")
