# whorl::c is the C API: one shared library, with the solver and the file formats inside it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(FILTER sources EXCLUDE REGEX "${whorl_other_systems}")
add_library(whorl_c SHARED ${sources})
add_library(whorl::c ALIAS whorl_c)
set_target_properties(whorl_io whorl_os PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_target_properties(whorl_c PROPERTIES
    OUTPUT_NAME whorl EXPORT_NAME c DEFINE_SYMBOL WHORL_C_EXPORTS
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(WIN32)
    set_target_properties(whorl_c PROPERTIES PREFIX "") # MinGW would name it libwhorl.dll.
endif()

target_include_directories(whorl_c
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE .)
target_compile_definitions(whorl_c PRIVATE "WHORL_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(whorl_c PRIVATE
    whorl_cpu whorl_io fmt::fmt tomlplusplus::tomlplusplus Threads::Threads
    $<TARGET_NAME_IF_EXISTS:OpenMP::OpenMP_CXX>)
whorl_compile_options(whorl_c)
set_property(TARGET whorl_c PROPERTY INTERFACE_COMPILE_FEATURES "") # Its users need no C++.

if(MINGW)
    target_link_options(whorl_c PRIVATE -static) # It then needs only Windows' own libraries.
elseif(APPLE)
    target_link_options(whorl_c PRIVATE LINKER:-exported_symbol,_whorl_* LINKER:-dead_strip_dylibs)
elseif(NOT WIN32)
    # --as-needed drops OpenVDB, which only the program calls. The library is never unloaded, as
    # OpenMP's idle threads would then run code that has gone.
    target_link_options(whorl_c PRIVATE
        "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map"
        LINKER:--as-needed LINKER:-z,nodelete)
    set_target_properties(whorl_c PROPERTIES LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
