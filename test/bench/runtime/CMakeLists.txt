# The runtime's benchmarks. Building bench_host, bench_host_size, bench_device or
# bench_device_size runs it. This folder also configures alone.
cmake_minimum_required(VERSION 3.20)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(checked_benchmarks CXX)
  include(../../gpu/standalone.cmake)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CUDA_STANDARD 17)
link_libraries(checked::checked)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(host_cost EXCLUDE_FROM_ALL host_cost.cpp)
  target_link_libraries(host_cost PRIVATE benchmark::benchmark_main)
  # Otherwise where a loop happens to land outweighs what is in it.
  target_compile_options(host_cost PRIVATE -O2 -falign-functions=64 -falign-loops=64)
  add_custom_target(bench_host host_cost --benchmark_repetitions=15 --benchmark_min_time=0.1
    --benchmark_enable_random_interleaving --benchmark_report_aggregates_only USES_TERMINAL)
endif()

add_custom_target(bench_host_size ${CMAKE_COMMAND} -DCC=cc
  -P ${CMAKE_CURRENT_SOURCE_DIR}/host_size.cmake USES_TERMINAL)

if(NOT CMAKE_CUDA_COMPILER)
  return()
endif()

add_executable(device_cost EXCLUDE_FROM_ALL device_cost.cu)
foreach(mode unchecked native default trap recoverable small)
  add_library(kernels_${mode} OBJECT EXCLUDE_FROM_ALL kernels.cu loops.cu columns.cu)
  target_compile_definitions(kernels_${mode} PRIVATE MODE="${mode}" MODE_${mode})
  target_compile_options(kernels_${mode} PRIVATE -O3)
  target_link_libraries(device_cost PRIVATE kernels_${mode})
endforeach()
add_custom_target(bench_device device_cost USES_TERMINAL)

add_custom_target(bench_device_size ${CMAKE_COMMAND} -DNVCC=${CMAKE_CUDA_COMPILER}
  -P ${CMAKE_CURRENT_SOURCE_DIR}/device_size.cmake USES_TERMINAL)
