cmake_minimum_required(VERSION 3.21)
project(window LANGUAGES CXX)

find_package(whorl REQUIRED)
find_package(glfw3 3.3 REQUIRED)
find_package(OpenGL REQUIRED)
add_executable(window main.cpp)
target_link_libraries(window PRIVATE whorl::whorl glfw OpenGL::GL)
