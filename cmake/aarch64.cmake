# A toolchain for 64-bit Arm Linux, with Debian's cross compiler. WHORL_ARM_LIBRARIES is a folder
# of unpacked arm64 packages, which scripts/test-aarch64 makes. Programs run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triplet aarch64-linux-gnu)
set(CMAKE_CXX_COMPILER ${triplet}-g++)

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES WHORL_ARM_LIBRARIES)
set(CMAKE_FIND_ROOT_PATH "${WHORL_ARM_LIBRARIES}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${WHORL_ARM_LIBRARIES}")
set(ENV{PKG_CONFIG_LIBDIR} "${WHORL_ARM_LIBRARIES}/usr/lib/${triplet}/pkgconfig")

set(libraries "${WHORL_ARM_LIBRARIES}/usr/lib/${triplet}:${WHORL_ARM_LIBRARIES}/lib/${triplet}")
set(CMAKE_CXX_FLAGS_INIT "-isystem \"${WHORL_ARM_LIBRARIES}/usr/include/${triplet}\"")
set(CMAKE_EXE_LINKER_FLAGS_INIT "\"-Wl,-rpath-link,${libraries}\"")
set(CMAKE_CROSSCOMPILING_EMULATOR
    qemu-aarch64 -cpu neoverse-n1 -L /usr/${triplet} -E "LD_LIBRARY_PATH=${libraries}")
