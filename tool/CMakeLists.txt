set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
find_package(Threads REQUIRED)
llvm_library(clang_library libclang-cpp.so.${LLVM_SO_VERSION})
llvm_library(llvm_shared LLVM)
set(shared_clang ${clang_library} ${llvm_shared})

# The runtime's headers as string literals.
file(GLOB runtime_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/checks/runtime/checked/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${runtime_headers})
foreach(header IN LISTS runtime_headers)
  get_filename_component(name ${header} NAME)
  file(READ ${header} text)
  string(APPEND embedded "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/RuntimeHeaders.inc CONTENT "@embedded@" @ONLY)

file(GLOB common_sources CONFIGURE_DEPENDS workspace/*.cpp report/*.cpp)
configure_file(database/nvcc.h.in ${PROJECT_BINARY_DIR}/lib/assert-tidy-nvcc.h COPYONLY)
add_library(common STATIC ${common_sources} cli/Options.cpp database/Nvcc.cpp database/Process.cpp
  database/Toolkit.cpp database/FindDatabase.cpp)
target_include_directories(common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(common PUBLIC CLANG_RESOURCE_DIR="${CLANG_RESOURCE_DIR}")
target_link_libraries(common PUBLIC engine Threads::Threads)

# Everything is linked in, down to the C library: loading LLVM's shared
# libraries would take twenty times as long as checking a file.
llvm_library(static_lexer libclangTidy.a libclangLex.a libclangBasic.a
  libLLVMTargetParser.a libLLVMSupport.a libLLVMDemangle.a)
add_library(static_llvm INTERFACE)
target_link_libraries(static_llvm INTERFACE ${static_lexer})
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(FILTER cli_sources EXCLUDE REGEX "/Options\\.cpp$")
add_executable(assert-tidy ${cli_sources})
target_compile_definitions(assert-tidy PRIVATE CLANG_LIBRARY="${clang_library}"
  CLANG_PACKAGE="clang-tidy-${ASSERT_TIDY_LLVM}")
target_link_libraries(assert-tidy PRIVATE common static_llvm)
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # Only LLVM's expansion of "~" needs these two, and we never ask for it.
  target_link_options(assert-tidy PRIVATE -static
    LINKER:--defsym=getpwnam_r=abort LINKER:--defsym=getpwuid_r=abort)
endif()

llvm_library(tidy_library libclangTidy.a)
file(GLOB fix_sources CONFIGURE_DEPENDS fix/*.cpp profile/*.cpp verify/*.cpp database/*.cpp)
set(command_sources fix/Main.cpp fix/Fix.cpp database/CompileDb.cpp)
list(FILTER fix_sources EXCLUDE REGEX "/(Main|Fix|CompileDb|Nvcc|Process|Toolkit|FindDatabase)\\.cpp$")
add_library(driver STATIC ${fix_sources})
target_link_libraries(driver PUBLIC common facts ${tidy_library} ${shared_clang})
add_executable(assert-tidy-driver ${command_sources})
target_link_libraries(assert-tidy-driver PRIVATE driver)
set_target_properties(assert-tidy-driver PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec INSTALL_RPATH ${LLVM_LIBRARY_DIR})
add_dependencies(assert-tidy assert-tidy-driver)

if(ASSERT_TIDY_CLANGD)
  add_subdirectory(clangd)
endif()
