# Everything that runs on a GPU. This folder also configures alone, with only
# nvcc, CMake and GoogleTest.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(checked_gpu_tests CXX)
  include(standalone.cmake)
  enable_testing()
endif()

include(skip.cmake)
if(NOT CMAKE_CUDA_COMPILER)
  skip_test(gpu "no CUDA Toolkit")
  return()
endif()

find_package(CUDAToolkit REQUIRED)
find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
add_compile_definitions(NDEBUG)
# Optimising the GoogleTest code would only slow the build.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-O0;-Wall;-Wextra>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-O3;--expt-relaxed-constexpr;-Xcompiler=-Wall,-Wextra>")
link_libraries(checked::checked CUDA::cudart_static)
get_target_property(runtime_directory checked SOURCE_DIR)

add_library(gpu_support STATIC support.cpp)
target_link_libraries(gpu_support PUBLIC GTest::gmock_main GTest::gmock GTest::gtest)

function(gpu_test name)
  add_executable(gpu_${name}_test ${ARGN})
  target_link_libraries(gpu_${name}_test PRIVATE gpu_support)
  # A plugin can find the list of modules only if the program exports it.
  set_target_properties(gpu_${name}_test PROPERTIES ENABLE_EXPORTS ON)
  gtest_discover_tests(gpu_${name}_test TEST_PREFIX gpu.${name}. NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 180 RESOURCE_LOCK gpu)
endfunction()

foreach(copy original rewritten recoverable)
  add_library(sparse_${copy} STATIC fixture/${copy}/src/sparse.cu fixture/${copy}/src/stages.cu)
  target_compile_definitions(sparse_${copy} PRIVATE sparse=${copy})
  target_compile_options(sparse_${copy} PRIVATE -Xcompiler=-Wno-sign-compare)
endforeach()
target_compile_options(sparse_original PRIVATE -diag-suppress=177,550
  -Xcompiler=-Wno-unused-parameter)
gpu_test(fixture fixture_test.cpp stages_test.cpp)
target_link_libraries(gpu_fixture_test PRIVATE sparse_original sparse_rewritten sparse_recoverable)

if(TARGET CUDA::nvrtc)
  gpu_test(nvrtc nvrtc_test.cpp)
  target_link_libraries(gpu_nvrtc_test PRIVATE CUDA::nvrtc)
  target_compile_definitions(gpu_nvrtc_test PRIVATE RUNTIME_DIRECTORY="${runtime_directory}")
else()
  skip_test(gpu.nvrtc "no NVRTC")
endif()

# The same cases run against kernels.cu as nvcc builds it, with and without
# -rdc, and as Clang does.
set(fatal_definitions LAUNCHER=launch_fatal)
set(second_file_definitions LAUNCHER=launch_second_file)
set(recoverable_definitions LAUNCHER=launch_recoverable CHECKED_DEVICE_RECOVERABLE)
set(small_definitions LAUNCHER=launch_small CHECKED_DEVICE_SMALL)

add_library(gpu_library SHARED kernels.cu)
target_compile_definitions(gpu_library PRIVATE LAUNCHER=launch_in_library FAILS_A_CALL)
add_library(gpu_plugin MODULE kernels.cu)
target_compile_definitions(gpu_plugin PRIVATE LAUNCHER=launch_in_plugin CHECKED_DEVICE_RECOVERABLE)

add_library(gpu_cases OBJECT report_test.cpp host_test.cpp label_test.cpp launch_test.cpp)
target_link_libraries(gpu_cases PUBLIC gpu_support gpu_library ${CMAKE_DL_LIBS})
target_compile_definitions(gpu_cases PRIVATE PLUGIN_PATH="$<TARGET_FILE:gpu_plugin>")
add_dependencies(gpu_cases gpu_plugin)

set(launchers fatal second_file recoverable small)
foreach(launcher IN LISTS launchers)
  foreach(build nvcc rdc)
    add_library(gpu_${build}_${launcher} OBJECT kernels.cu)
    target_compile_definitions(gpu_${build}_${launcher} PRIVATE ${${launcher}_definitions})
    list(APPEND ${build}_objects $<TARGET_OBJECTS:gpu_${build}_${launcher}>)
  endforeach()
  set_target_properties(gpu_rdc_${launcher} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
endforeach()
target_compile_definitions(gpu_rdc_fatal PRIVATE CALLS_OTHER_FILE)
target_compile_definitions(gpu_rdc_second_file PRIVATE IS_OTHER_FILE)

gpu_test(nvcc ${nvcc_objects})
target_link_libraries(gpu_nvcc_test PRIVATE gpu_cases)
gpu_test(rdc rdc_test.cpp ${rdc_objects})
target_link_libraries(gpu_rdc_test PRIVATE gpu_cases)
set_target_properties(gpu_rdc_test PROPERTIES
  CUDA_SEPARABLE_COMPILATION ON CUDA_RESOLVE_DEVICE_SYMBOLS ON)

find_program(CHECKED_CLANG_CXX clang++-22)
if(NOT CHECKED_CLANG_CXX)
  skip_test(gpu.clang "no clang++-22")
  return()
endif()
file(GLOB runtime_headers ${runtime_directory}/checked/*.h)
foreach(launcher IN LISTS launchers)
  list(TRANSFORM ${launcher}_definitions PREPEND -D OUTPUT_VARIABLE definitions)
  add_custom_command(OUTPUT clang_${launcher}.o
    COMMAND ${CHECKED_CLANG_CXX} -std=c++17 -O3 -DNDEBUG -fPIC -Wall -Wextra -Werror
      --cuda-path=${CUDAToolkit_BIN_DIR}/.. -Wno-unknown-cuda-version
      --cuda-gpu-arch=sm_90 --cuda-gpu-arch=sm_75 --cuda-include-ptx=sm_75
      ${definitions} -I${runtime_directory}
      -c ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cu -o clang_${launcher}.o
    DEPENDS kernels.cu kernels.h ${runtime_headers} VERBATIM)
  list(APPEND clang_objects ${CMAKE_CURRENT_BINARY_DIR}/clang_${launcher}.o)
endforeach()
gpu_test(clang ${clang_objects})
target_link_libraries(gpu_clang_test PRIVATE gpu_cases)
