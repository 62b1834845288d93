# What the top-level project would have set up, for a folder configured alone.
include(${CMAKE_CURRENT_LIST_DIR}/cuda.cmake)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/../../checks/runtime runtime)
