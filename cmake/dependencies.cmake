# The header-only libraries of the core: those of the toolchain's environment, or else fetched.
include(FetchContent)

add_library(irpad_dependencies INTERFACE)
target_compile_definitions(irpad_dependencies INTERFACE BOOST_MP_STANDALONE)

# Under Emscripten the headers come from outside its sysroot. The system's own folders are then not searched,
# since their C library would shadow Emscripten's.
function(irpad_find_header variable header)
  if(EMSCRIPTEN)
    set(not_in NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_SYSTEM_PATH NO_SYSTEM_ENVIRONMENT_PATH)
  endif()
  find_path(${variable} ${header} HINTS $ENV{CONDA_PREFIX}/include ${not_in})
  if(${variable})
    target_include_directories(irpad_dependencies SYSTEM INTERFACE ${${variable}})
  endif()
endfunction()

function(irpad_fetch_headers name repository tag)
  # A SOURCE_SUBDIR that does not exist keeps the library's own CMake project out of the build.
  FetchContent_Declare(${name}
    URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(${name})
  target_include_directories(irpad_dependencies SYSTEM INTERFACE ${${name}_SOURCE_DIR}/include)
endfunction()

irpad_find_header(UNORDERED_DENSE_INCLUDE ankerl/unordered_dense.h)
if(NOT UNORDERED_DENSE_INCLUDE)
  irpad_fetch_headers(unordered_dense martinus/unordered_dense v4.8.1)
endif()

irpad_find_header(MULTIPRECISION_INCLUDE boost/multiprecision/cpp_int.hpp)
if(NOT MULTIPRECISION_INCLUDE)
  irpad_fetch_headers(boost_config boostorg/config boost-1.88.0)
  irpad_fetch_headers(boost_multiprecision boostorg/multiprecision boost-1.88.0)
  # The bindings take the names of a struct's fields from it.
  if(EMSCRIPTEN)
    irpad_fetch_headers(boost_pfr boostorg/pfr boost-1.88.0)
  endif()
endif()
