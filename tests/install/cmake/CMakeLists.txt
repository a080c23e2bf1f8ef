cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)

find_package(irpad 0.1 REQUIRED)
add_executable(user main.cpp surface.cpp)
target_link_libraries(user PRIVATE irpad::irpad)
