# A game's plug-in that links the solver by add_subdirectory, FetchContent or find_package.
# tests/program/embedding_test.py builds it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

if(WHORL_FOLDER)
    add_subdirectory("${WHORL_FOLDER}" whorl)
elseif(WHORL_URL)
    include(FetchContent)
    FetchContent_Declare(whorl GIT_REPOSITORY "${WHORL_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(whorl)
else()
    find_package(whorl 0.1 REQUIRED)
endif()

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE whorl::whorl)
target_link_options(plugin PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--no-undefined>)
