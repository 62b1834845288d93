# With Clang and -DCMAKE_CXX_FLAGS=-fsanitize=fuzzer-no-link,address,undefined
# these are libFuzzer programs. Otherwise they are only kept compiling.
foreach(name Scan Nvcc Baseline)
  if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(Fuzz${name} Fuzz${name}.cpp)
    target_link_options(Fuzz${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(Fuzz${name} OBJECT Fuzz${name}.cpp)
  endif()
  target_link_libraries(Fuzz${name} PRIVATE common static_llvm)
endforeach()
