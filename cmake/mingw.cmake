# A toolchain for 64-bit Windows, with Debian's MinGW-w64. Its `posix` variant has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(triplet x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${triplet}-gcc-posix)
set(CMAKE_CXX_COMPILER ${triplet}-g++-posix)
set(CMAKE_RC_COMPILER ${triplet}-windres)

set(CMAKE_FIND_ROOT_PATH /usr/${triplet})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# On Windows, GCC aligns the stack to only 16 bytes, and yet spills AVX registers with instructions
# that need 32 or 64. So the assembler turns those into their unaligned forms, which are as fast.
# A batch of sources has more sections than an ordinary object file can hold.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move,-mbig-obj")
# The program then needs only the libraries that are part of Windows. Each thread gets the stack
# that it has on Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,8388608")
# CMake would find the DLL of OpenMP. Given only the name, the linker takes the static library.
foreach(language C CXX)
    set(OpenMP_${language}_FLAGS -fopenmp)
    set(OpenMP_${language}_LIB_NAMES gomp)
endforeach()
set(OpenMP_gomp_LIBRARY gomp CACHE STRING "OpenMP's run-time library")
