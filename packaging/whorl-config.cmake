# find_package(whorl) gives whorl::whorl, the C++ library, and whorl::c, the C API, if it was built.
# find_package(whorl COMPONENTS c) gives only whorl::c, and needs neither C++ nor other libraries.
include("${CMAKE_CURRENT_LIST_DIR}/whorl-c-targets.cmake" OPTIONAL)
if(whorl_FIND_REQUIRED_c AND NOT TARGET whorl::c)
    set(whorl_FOUND FALSE)
    set(whorl_NOT_FOUND_MESSAGE "This Whorl was built without its C API (WHORL_BINDINGS)")
    return()
elseif("${whorl_FIND_COMPONENTS}" STREQUAL "c")
    return()
endif()

# whorl::whorl is static, so its dependencies are found too.
include(CMakeFindDependencyMacro)
find_dependency(box2d)
find_dependency(fmt)
find_dependency(glm)
find_dependency(hwy)
find_dependency(muparser)
find_package(OpenMP QUIET COMPONENTS CXX) # Whorl may have been built without it.
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/whorl-targets.cmake")
