# A small library with plain asserts, for `tool/run` to convert.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 75)
project(ring CXX)
set(CMAKE_CXX_STANDARD 17)
add_library(ring src/ring.cpp)
target_include_directories(ring PUBLIC include)

include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  target_sources(ring PRIVATE src/gather.cu)
endif()
