# The C++ library of GCC 12.2 for Windows gives a std::filesystem::path out as UTF-8, but takes one
# in as Latin-1, which garbles every name that is not ASCII. If the library has that fault, the build
# uses a copy of its header that takes UTF-8.
find_file(WHORL_PATH_HEADER bits/fs_path.h
          PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(WHORL_PATH_HEADER)
    file(READ "${WHORL_PATH_HEADER}" faulty)
    string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
                   "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>" corrected "${faulty}")
    if(NOT corrected STREQUAL faulty)
        file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/corrected/bits/fs_path.h"
             CONTENT "@corrected@" @ONLY)
        include_directories(BEFORE SYSTEM "${PROJECT_BINARY_DIR}/corrected")
    endif()
endif()
