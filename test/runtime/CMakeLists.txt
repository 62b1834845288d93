# The runtime on the host, and in every compiler and dialect that it supports.
include(GoogleTest)
include(../gpu/skip.cmake)
get_target_property(runtime checked SOURCE_DIR)

# A later version of the runtime, as the next release would make it.
file(GLOB headers CONFIGURE_DEPENDS ${runtime}/checked/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REPLACE v2 v3 text "${text}")
  string(REPLACE V2 V3 text "${text}")
  string(REPLACE [["library"]] [["newer"]] text "${text}")
  string(REPLACE [[" = ]] [[" is ]] text "${text}")
  get_filename_component(name ${header} NAME)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/draft.h "${text}")
  configure_file(${CMAKE_CURRENT_BINARY_DIR}/draft.h newer/${name} COPYONLY)
endforeach()

function(library_with name first second)
  add_library(runtime_${name} OBJECT versions/library.cpp)
  target_include_directories(runtime_${name} PRIVATE ${runtime} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(runtime_${name} PRIVATE NAME=${name}
    FIRST="${first}/checked.h" SECOND="${second}/checked.h")
endfunction()
library_with(older checked newer)
library_with(newer newer checked)

add_executable(runtime_test macros_test.cpp c_checks.c no_exceptions.cpp versions/versions_test.cpp)
set_source_files_properties(no_exceptions.cpp PROPERTIES COMPILE_OPTIONS -fno-exceptions)
# Optimising the GoogleTest code would only slow the build.
set_source_files_properties(macros_test.cpp versions/versions_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_compile_definitions(runtime_test PRIVATE NDEBUG)
target_link_libraries(runtime_test PRIVATE checked::checked runtime_older runtime_newer
  GTest::gmock_main GTest::gmock GTest::gtest)
gtest_discover_tests(runtime_test TEST_PREFIX runtime. DISCOVERY_MODE PRE_TEST)

foreach(how find_package add_subdirectory FetchContent)
  add_test(NAME runtime.consumer.${how} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer consumer/${how}
    --build-generator ${CMAKE_GENERATOR} --build-options -DHOW=${how} -DRUNTIME=${runtime}
    --test-command consumer)
endforeach()

# Passes if the command in ARGN compiles `source` and prints nothing.
function(compiles name source compiler)
  if(NOT compiler)
    skip_test(runtime.compiles.${name} "${compiler}")
    return()
  endif()
  add_test(NAME runtime.compiles.${name} COMMAND ${compiler} ${ARGN} -I${runtime}
    -I${CMAKE_CURRENT_BINARY_DIR} -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${name}.o)
  set_tests_properties(runtime.compiles.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "warning")
endfunction()

find_program(CHECKED_GCC gcc)
find_program(CHECKED_CLANG NAMES clang-22 clang)
set(warnings -Wall -Wextra -Wshadow -Wconversion -Wsign-conversion -Wundef
  -Wdouble-promotion -Wimplicit-fallthrough -Wcast-qual -Wformat=2)
set(c_warnings ${warnings} -Wstrict-prototypes -Wmissing-prototypes -Wdeclaration-after-statement)
set(cxx_warnings ${warnings} -Wold-style-cast)

foreach(family GCC CLANG)
  set(compiler ${CHECKED_${family}})
  foreach(standard gnu89 c99 c11 c2x)
    compiles(${family}.${standard} dialects/positions.c ${compiler}
      -std=${standard} -O2 -pedantic -fopenmp ${c_warnings})
  endforeach()
  foreach(standard c++11 c++14 c++17 c++20 c++2b)
    compiles(${family}.${standard} dialects/positions.cpp ${compiler}
      -std=${standard} -O2 -pedantic -fopenmp ${cxx_warnings})
  endforeach()
  compiles(${family}.no_exceptions dialects/positions.cpp ${compiler}
    -std=c++11 -pedantic -fno-exceptions -fno-rtti ${cxx_warnings})
    foreach(mode SMALL OBSERVE FAILURE_HANDLER=stop)
    string(REGEX REPLACE "=.*" "" name ${mode})
    compiles(${family}.c.${name} dialects/oldest.c ${compiler} -DCHECKED_${mode} -O2 -pedantic ${c_warnings})
    compiles(${family}.c++.${name} dialects/oldest.c ${compiler} -xc++ -DCHECKED_${mode} -O2 -pedantic ${cxx_warnings})
  endforeach()
  compiles(${family}.c89 dialects/oldest.c ${compiler} -std=c89 -O2 -pedantic ${c_warnings})
  compiles(${family}.c++98 dialects/oldest.c ${compiler} -xc++ -std=c++98 -O2 -pedantic ${cxx_warnings})
  compiles(${family}.freestanding dialects/oldest.c ${compiler} -ffreestanding -nostdinc -pedantic ${c_warnings})
endforeach()
# For an AMD GPU, which needs no SDK if the runtime's header is all there is.
foreach(side device host)
  compiles(hip_${side} dialects/hip.cpp ${CHECKED_CLANG} -xhip --offload-${side}-only
    --offload-arch=gfx90a -nogpuinc -nogpulib -S -emit-llvm -Wno-unused-command-line-argument ${cxx_warnings})
endforeach()
# The path for a compiler that is neither GCC nor Clang.
compiles(plain_c dialects/positions.c ${CHECKED_CLANG} -std=c99 -fgnuc-version=0 -U__clang__
  -Wall -Wno-return-type -Wno-unused-function)

if(NOT CMAKE_CUDA_COMPILER)
  skip_test(runtime.compiles.cuda "no CUDA Toolkit")
  return()
endif()
find_package(CUDAToolkit REQUIRED)
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE cuda_includes)
set(nvcc ${CMAKE_CUDA_COMPILER} --extended-lambda --expt-relaxed-constexpr -Xcompiler=-Wall,-Wextra,-Wshadow)
set(clang_cuda ${CHECKED_CLANG} --cuda-path=${CUDAToolkit_BIN_DIR}/.. --cuda-gpu-arch=sm_90
  -Wno-unknown-cuda-version -Wall -Wextra)

compiles(nvcc.c++11 dialects/positions.cu ${nvcc} -std=c++11)
compiles(nvcc.headers dialects/positions.cu ${nvcc} -std=c++20 -DCHECKED_DEVICE_RECOVERABLE)
compiles(nvcc.small dialects/positions.cu ${nvcc} -DCHECKED_SMALL)
compiles(nvcc.debug_rdc dialects/positions.cu ${nvcc} -G -rdc=true)
compiles(nvcc.versions versions/mixed.cu ${nvcc})
compiles(CLANG.cuda dialects/positions.cu ${clang_cuda} -std=c++11)
compiles(CLANG.cuda_headers dialects/positions.cu ${clang_cuda} -O2 -DCHECKED_DEVICE_RECOVERABLE)
compiles(GCC.host_only dialects/host_only.cpp ${CHECKED_GCC} -std=c++11 -O2 -pedantic ${cuda_includes} ${cxx_warnings})
compiles(CLANG.host_only dialects/host_only.cpp ${CHECKED_CLANG} -std=c++2b -pedantic -fno-exceptions
  ${cuda_includes} ${cxx_warnings})
