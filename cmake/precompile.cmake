# Precompiles library headers, which are otherwise about half the time of each file.
#
# target_precompile_headers would write the build folder's path into the result, and ccache could then share nothing
# between two checkouts. So the result is kept in $IRPAD_PRECOMPILED, inside the toolchain that the headers come from.

set(irpad_standard_headers
  algorithm array bit charconv cmath cstring deque functional memory optional span string tuple variant vector
  ankerl/unordered_dense.h)

# irpad_precompile(SOURCES file... [HEADERS further header...] [FLAGS further flag...])
# The flags apply to the sources too, as the two have to agree.
function(irpad_precompile)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;HEADERS;FLAGS")
  set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY COMPILE_OPTIONS ${arg_FLAGS})
  if(NOT DEFINED ENV{IRPAD_PRECOMPILED})
    return()
  endif()
  set(text "")
  foreach(header IN LISTS irpad_standard_headers arg_HEADERS)
    string(APPEND text "#include <${header}>\n")
  endforeach()
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
  list(APPEND flags ${arg_FLAGS} -std=c++20 ${irpad_language_flags} -isystem ${UNORDERED_DENSE_INCLUDE})

  string(MD5 key "${flags}${text}")
  set(header "$ENV{IRPAD_PRECOMPILED}/${key}.h")
  file(LOCK "${header}.lock" GUARD FUNCTION)
  if(NOT EXISTS "${header}.pch")
    file(WRITE "${header}" "${text}")
    execute_process(
      COMMAND ${CMAKE_CXX_COMPILER} ${flags} -fpch-instantiate-templates -x c++-header "${header}" -o "${header}.pch"
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set_property(SOURCE ${arg_SOURCES} APPEND PROPERTY COMPILE_OPTIONS -include-pch "${header}.pch")
endfunction()
