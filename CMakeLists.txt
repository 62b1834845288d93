cmake_minimum_required(VERSION 3.25)
project(assert-tidy VERSION 0.2.0 LANGUAGES C CXX
  DESCRIPTION "Bans and rewrites the asserts that release builds drop")

set(ASSERT_TIDY_LLVM 22 CACHE STRING "The major version of LLVM to build for")
option(ASSERT_TIDY_CLANGD "Build assert-tidy-clangd" ON)
option(ASSERT_TIDY_TESTS "Build the tests and benchmarks" OFF)
option(ASSERT_TIDY_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With relative paths, every checkout shares one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-Wall;-Wextra>")
if(ASSERT_TIDY_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Werror>)
endif()

include(tool/cmake/FindLlvm.cmake)
if(SKBUILD)
  set(CHECKED_INSTALL OFF CACHE BOOL "")
endif()
add_subdirectory(checks)
add_subdirectory(tool)
include(tool/cmake/Install.cmake)

if(ASSERT_TIDY_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
