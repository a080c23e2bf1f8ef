cmake_minimum_required(VERSION 3.25)
project(irpad LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

set(irpad_language_flags -fno-exceptions -fno-rtti)
if(EMSCRIPTEN)
  list(APPEND irpad_language_flags -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
endif()

include(cmake/dependencies.cmake)
include(cmake/precompile.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(irpad_core OBJECT ${core_sources})
target_include_directories(irpad_core PUBLIC core)
target_link_libraries(irpad_core PUBLIC irpad_dependencies)
# A designated initializer leaves out the fields that keep their defaults, and a hook ignores what it does not need.
target_compile_options(irpad_core PUBLIC
  ${irpad_language_flags} -Wall -Wextra -Wimplicit-fallthrough -Wno-missing-field-initializers -Wno-unused-parameter)
irpad_precompile(irpad_core)

if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(tests)
endif()
