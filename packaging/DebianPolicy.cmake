# CPack runs this on the staged files, to add and move what Debian's policy asks for.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

function(compress path)
    execute_process(COMMAND gzip -9nf "${path}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Writes a package's changelog and copyright file. The copyright file has Whorl's licence, and then
# the notice of each Debian package in ARGN, whose code or data is built in.
function(add_documents component package)
    file(READ "${CPACK_RESOURCE_FILE_LICENSE}" copyright)
    foreach(part IN LISTS ARGN)
        file(READ "/usr/share/doc/${part}/copyright" notice)
        string(APPEND copyright "\n\n==== Built in, from Debian's ${part} ====\n\n${notice}")
    endforeach()
    string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
    set(folder "${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${package}")
    file(WRITE "${folder}/copyright" "${copyright}")
    file(WRITE "${folder}/changelog" "whorl (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
         "  * Built from the source tree, whose history lists the changes.\n\n"
         " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
    compress("${folder}/changelog")
    execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}/${component}/usr"
                    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(share "${CPACK_TEMPORARY_DIRECTORY}/program/usr/share")
compress("${share}/man/man1/whorl.1")
file(REMOVE "${share}/doc/whorl/LICENSE")
file(CREATE_LINK copyright "${share}/doc/whorl/LICENSE" SYMBOLIC)
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
add_documents(program whorl
    fonts-inter libimgui-dev libcli11-dev libglm-dev nlohmann-json3-dev python3-glad)

if(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME)
    # The development package keeps only the link to the shared library.
    file(GLOB_RECURSE shared "${CPACK_TEMPORARY_DIRECTORY}/library/libwhorl.so.*")
    file(REMOVE ${shared})
    set(overrides usr/share/lintian/overrides)
    file(WRITE "${CPACK_TEMPORARY_DIRECTORY}/runtime/${overrides}/${CPACK_DEBIAN_RUNTIME_PACKAGE_NAME}"
         "# CPack always adds these scripts.\nmaintscript-calls-ldconfig *\n")
    file(WRITE "${CPACK_TEMPORARY_DIRECTORY}/library/${overrides}/libwhorl-dev"
         "# The packages are not multiarch.\npkg-config-unavailable-for-cross-compilation *\n")
    add_documents(runtime ${CPACK_DEBIAN_RUNTIME_PACKAGE_NAME} fonts-inter libglm-dev nlohmann-json3-dev)
endif()
add_documents(library libwhorl-dev libglm-dev)
