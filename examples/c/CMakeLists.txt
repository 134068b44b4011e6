cmake_minimum_required(VERSION 3.21)
project(paddle LANGUAGES C)

find_package(whorl REQUIRED COMPONENTS c)
add_executable(paddle main.c)
target_link_libraries(paddle PRIVATE whorl::c)
