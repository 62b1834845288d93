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

# All that needs no AST, and so no compiler at run time.
file(GLOB engine_sources CONFIGURE_DEPENDS support/*.cpp scan/*.cpp project/*.cpp
  shipping/*.cpp tokens/*.cpp program/*.cpp remedy/*.cpp)
add_library(engine STATIC ${engine_sources})
target_link_libraries(engine PUBLIC on_llvm)
target_compile_definitions(engine PUBLIC ASSERT_TIDY_VERSION="${PROJECT_VERSION}")

file(GLOB facts_sources CONFIGURE_DEPENDS facts/*.cpp)
add_library(facts STATIC ${facts_sources})
target_link_libraries(facts PUBLIC engine)

file(GLOB tidy_sources CONFIGURE_DEPENDS tidy/*.cpp)
add_library(tidy_module OBJECT ${tidy_sources})
target_link_libraries(tidy_module PUBLIC facts)

# It links no LLVM library: clang-tidy has them all loaded.
add_library(AssertTidyModule MODULE)
target_link_libraries(AssertTidyModule PRIVATE tidy_module)
target_link_options(AssertTidyModule PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(AssertTidyModule PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
