add_subdirectory(runtime)

# Settings for every target that is built on LLVM. Its code carries no
# exceptions, and unused sections would slow the start of `assert-tidy check`.
add_library(on_llvm INTERFACE)
target_link_libraries(on_llvm INTERFACE llvm_headers)
target_include_directories(on_llvm INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(on_llvm INTERFACE -fno-exceptions -ffunction-sections
  -fdata-sections -fvisibility-inlines-hidden -fno-semantic-interposition
  $<$<CONFIG:Release>:-O2>)
# GCC warns of a null `this` in inline code of Clang's, system header or not.
target_compile_options(on_llvm INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-nonnull>)
target_link_options(on_llvm INTERFACE LINKER:--gc-sections)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

file(GLOB rule_sources CONFIGURE_DEPENDS rule/*.cpp)
add_library(rule STATIC ${rule_sources})
target_link_libraries(rule PUBLIC on_llvm)

add_library(survey STATIC tidy/Blame.cpp tidy/Bodies.cpp tidy/Callers.cpp
  tidy/Constancy.cpp tidy/DeviceThrow.cpp tidy/Strippable.cpp tidy/Survey.cpp
  tidy/UncheckedLaunch.cpp tidy/Variables.cpp)
target_link_libraries(survey PUBLIC rule)

add_library(tidy_module OBJECT tidy/Diagnostics.cpp tidy/Module.cpp tidy/UnitFiles.cpp)
target_link_libraries(tidy_module PUBLIC survey)

# It links no LLVM library: clang-tidy has them all loaded.
add_library(AssertTidyModule MODULE)
target_link_libraries(AssertTidyModule PRIVATE tidy_module)
target_link_options(AssertTidyModule PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(AssertTidyModule PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
