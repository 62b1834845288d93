option(ASSERT_TIDY_RUNTIME_TESTS "Also test the runtime, on the host and the GPU" ON)

find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

if(ASSERT_TIDY_RUNTIME_TESTS)
  include(gpu/cuda.cmake)
  add_subdirectory(runtime)
  add_subdirectory(gpu)
  add_subdirectory(bench/runtime)
endif()

add_library(test_base INTERFACE)
target_include_directories(test_base INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_base INTERFACE common GTest::gmock_main GTest::gmock GTest::gtest)

function(add_suite name llvm)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_base ${llvm})
  # Optimising the GoogleTest code would only slow the build.
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O0)
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1800)
endfunction()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_suite(unit_tests static_llvm ${unit_sources})

file(GLOB question_sources CONFIGURE_DEPENDS questions/*.cpp)
add_suite(question_tests driver ${question_sources} support/Sandbox.cpp)

file(GLOB integration_sources CONFIGURE_DEPENDS integration/*.cpp support/*.cpp)
add_suite(integration_tests static_llvm ${integration_sources})
set_property(SOURCE support/Sandbox.cpp PROPERTY COMPILE_DEFINITIONS
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}" LLVM_BINARY_DIR="${LLVM_BINARY_DIR}")
add_dependencies(integration_tests assert-tidy AssertTidyModule)

add_subdirectory(fuzz)
