# A release build is at -O3, but the libraries below spend almost none of the program's time and
# compile much faster with less. A project that embeds Whorl keeps its own level for all of them,
# and so does MSVC, whose levels mean something else.
function(whorl_release_level level)
    foreach(part IN LISTS ARGN)
        if(TARGET whorl_${part} AND NOT MSVC)
            # A library's own CMakeLists.txt can override this, since the last -O option wins.
            target_compile_options(whorl_${part} BEFORE PRIVATE $<$<CONFIG:Release>:${level}>)
        endif()
    endforeach()
endfunction()

# These handle settings, commands, text and widgets.
whorl_release_level(-O1 analysis app c os scene session ui)
# These also copy fields and pictures in simple loops.
whorl_release_level(-O2 gl gpu)
