# A source inside a folder that is named after a kind of system is compiled only for that kind.
# `whorl_other_systems` matches the paths of the sources that this build leaves out.
set(other_systems desktop posix linux macos windows web)
if(EMSCRIPTEN)
    list(REMOVE_ITEM other_systems posix web)
elseif(WIN32)
    list(REMOVE_ITEM other_systems desktop windows)
elseif(APPLE)
    list(REMOVE_ITEM other_systems desktop posix macos)
else()
    list(REMOVE_ITEM other_systems desktop posix linux)
endif()
list(JOIN other_systems "|" other_systems)
set(whorl_other_systems "(^|/)(${other_systems})/")

if(MINGW)
    include("${CMAKE_CURRENT_LIST_DIR}/MinGWPaths.cmake")
endif()
