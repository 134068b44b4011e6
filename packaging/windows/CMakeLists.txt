# Gives whorl.exe its manifest, version and icon, and adds the target `zip`, which packs it.
set(resources "${CMAKE_CURRENT_BINARY_DIR}/whorl.rc")
set(embedded "${CMAKE_CURRENT_SOURCE_DIR}/whorl.manifest")

find_program(WHORL_RSVG_CONVERT rsvg-convert)
find_program(WHORL_ICOTOOL icotool)
if(WHORL_RSVG_CONVERT AND WHORL_ICOTOOL)
    set(WHORL_ICON "${CMAKE_CURRENT_BINARY_DIR}/whorl.ico")
    set(drawing "${PROJECT_SOURCE_DIR}/packaging/whorl.svg")
    set(sizes 16 20 24 32 40 48 64)
    foreach(size ${sizes} 256)
        list(APPEND draw COMMAND "${WHORL_RSVG_CONVERT}" -w ${size} -o ${size}.png "${drawing}")
    endforeach()
    list(TRANSFORM sizes APPEND .png)
    add_custom_command(OUTPUT "${WHORL_ICON}" ${draw}
        COMMAND "${WHORL_ICOTOOL}" --create -o "${WHORL_ICON}" ${sizes} --raw=256.png
        DEPENDS "${drawing}"
        COMMENT "Drawing the icon"
        VERBATIM)
    list(APPEND embedded "${WHORL_ICON}")
else()
    message(WARNING "Without rsvg-convert and icotool, whorl.exe gets no icon.")
endif()

configure_file(whorl.rc.in "${resources}" @ONLY)
set_source_files_properties("${resources}" PROPERTIES OBJECT_DEPENDS "${embedded}")
add_library(whorl_resources OBJECT "${resources}")
target_sources(whorl PRIVATE $<TARGET_OBJECTS:whorl_resources>)
if(MSVC)
    target_link_options(whorl PRIVATE /MANIFEST:NO) # The resources hold it already.
endif()

if(NOT (WHORL_SOURCES AND MINGW))
    return() # The licences of the libraries are known only for the build of scripts/windows.
endif()

set(name whorl-${PROJECT_VERSION}-windows-x64)
set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
whorl_write_licences("${CMAKE_CURRENT_BINARY_DIR}/THIRD-PARTY.txt"
    glad /usr/share/doc/python3-glad/copyright
    "MinGW-w64 and its winpthreads" /usr/share/doc/mingw-w64-common/copyright
    "GCC's libstdc++, libgcc and libgomp" /usr/share/doc/gcc-mingw-w64-base/copyright
    GPL-3 /usr/share/common-licenses/GPL-3)
configure_file(README.txt README.txt @ONLY NEWLINE_STYLE WIN32)
configure_file("${PROJECT_SOURCE_DIR}/LICENSE" LICENSE.txt @ONLY NEWLINE_STYLE WIN32)
set(cmake COMMAND "${CMAKE_COMMAND}" -E)
if(WHORL_BINDINGS)
    set(add_c_api ${cmake} copy_directory "${PROJECT_SOURCE_DIR}/bindings/c/include" "${folder}/c-api"
        COMMAND "${CMAKE_STRIP}" -o "${folder}/c-api/whorl.dll" $<TARGET_FILE:whorl_c>)
endif()
add_custom_target(zip
    ${cmake} rm -rf "${folder}"
    ${cmake} copy_directory "${PROJECT_SOURCE_DIR}/assets/scenes" "${folder}/scenes"
    ${cmake} copy_directory "${PROJECT_SOURCE_DIR}/docs" "${folder}/docs"
    ${cmake} copy README.txt LICENSE.txt THIRD-PARTY.txt "${folder}"
    COMMAND "${CMAKE_STRIP}" -o "${folder}/whorl.exe" $<TARGET_FILE:whorl>
    ${add_c_api}
    ${cmake} tar cf "${PROJECT_BINARY_DIR}/${name}.zip" --format=zip ${name}
    DEPENDS whorl
    COMMENT "Packing ${name}.zip"
    VERBATIM)
