# The runtime on its own. It needs no LLVM, no CUDA and no compiler.
cmake_minimum_required(VERSION 3.18)
project(checked VERSION 1.0.0 LANGUAGES NONE)

add_library(checked INTERFACE)
add_library(checked::checked ALIAS checked)
target_include_directories(checked INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
  $<INSTALL_INTERFACE:include>)

option(CHECKED_INSTALL "Install the checked headers and their package" ON)
if(CHECKED_INSTALL)
  include(CMakePackageConfigHelpers)
  set(version_file ${CMAKE_CURRENT_BINARY_DIR}/checkedConfigVersion.cmake)
  write_basic_package_version_file(${version_file}
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

  install(DIRECTORY checked DESTINATION include)
  install(TARGETS checked EXPORT checked)
  install(EXPORT checked FILE checkedConfig.cmake NAMESPACE checked::
    DESTINATION share/cmake/checked)
  install(FILES ${version_file} DESTINATION share/cmake/checked)
endif()
