# whorl_embed(<target> <function> <file>...) builds the files into <target>, which then defines
#     std::span<const whorl::EmbeddedFile> whorl::<function>()
# The same file, run as a script, writes that source.

if(CMAKE_SCRIPT_MODE_FILE)
    set(entries "")
    foreach(path IN LISTS FILES)
        get_filename_component(name "${path}" NAME)
        file(SIZE "${path}" size)
        string(APPEND entries "        {\"${name}\",\n")
        # MSVC takes at most 16380 characters in one literal, but joins any number of literals.
        foreach(offset RANGE 0 ${size} 4000)
            file(READ "${path}" hex OFFSET ${offset} LIMIT 4000 HEX)
            string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
            string(APPEND entries "\"${bytes}\"\n")
        endforeach()
        string(APPEND entries "\"\"sv},\n")
    endforeach()
    list(LENGTH FILES count)
    file(WRITE "${OUTPUT}"
        "#include \"base/embedded_file.h\"\n#include <array>\n"
        "using namespace std::string_view_literals;\n"
        "namespace whorl {\nstd::span<const EmbeddedFile> ${FUNCTION}() {\n"
        "    static constexpr std::array<EmbeddedFile, ${count}> files{{\n${entries}    }};\n"
        "    return files;\n}\n}\n")
    return()
endif()

function(whorl_embed target function)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DFILES=${ARGN}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${function}"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    if(NOT MSVC)
        set_source_files_properties("${output}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
    endif()
endfunction()
