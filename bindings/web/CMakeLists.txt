# The browser's version: `site` holds the module, the page and the licences.
set(site "${PROJECT_BINARY_DIR}/site")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(whorl_web ${sources})
whorl_compile_options(whorl_web)
target_link_libraries(whorl_web PRIVATE whorl_cpu whorl_ui embind fmt::fmt)
target_compile_options(whorl_web PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(whorl_web PROPERTIES OUTPUT_NAME whorl RUNTIME_OUTPUT_DIRECTORY "${site}")
# Above -O1 the link runs binaryen, which takes minutes and makes a step no faster, and whose
# version in conda-forge is too old for its Emscripten.
# Emscripten's stack is only 64 kB by default. Some browsers mishandle WebGL with more than 2 GB.
target_link_options(whorl_web PRIVATE
    -O1 -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
    -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV -sFORCE_FILESYSTEM
    -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.html *.css *.js *.svg)
foreach(page IN LISTS pages)
    add_custom_command(OUTPUT "${site}/${page}" DEPENDS "${page}" VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/${page}" "${site}/${page}")
endforeach()
list(TRANSFORM pages PREPEND "${site}/")
add_custom_target(site ALL DEPENDS whorl_web ${pages})

whorl_write_licences("${site}/licences.txt"
    Emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE"
    musl "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT"
    libc++ "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT")
