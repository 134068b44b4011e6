cmake_minimum_required(VERSION 3.21)
project(picture LANGUAGES CXX)

find_package(whorl REQUIRED)
add_executable(picture main.cpp)
target_link_libraries(picture PRIVATE whorl::whorl)
