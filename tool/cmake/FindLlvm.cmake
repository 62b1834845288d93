# Finds LLVM and Clang of the version ASSERT_TIDY_LLVM, and defines:
#   llvm_headers           their headers, and no library
#   llvm_library(OUT ...)  the full paths of libraries in LLVM's folder
#
# llvm-config is asked, not ClangConfig.cmake: that file insists on every
# program and library of the whole distribution being installed.
set(supported 19 22)
list(JOIN supported " and " supported_text)
if(NOT ASSERT_TIDY_LLVM IN_LIST supported)
  message(FATAL_ERROR "assert-tidy supports LLVM ${supported_text}, not "
    "'${ASSERT_TIDY_LLVM}'. Set ASSERT_TIDY_LLVM to one of them.")
endif()

set(v ${ASSERT_TIDY_LLVM})
set(install_advice "On Debian or Ubuntu: apt-get install llvm-${v}-dev "
  "libclang-${v}-dev libclang-cpp${v}-dev clang-tidy-${v}")
find_program(LLVM_CONFIG_${v} NAMES llvm-config-${v} llvm-config)
if(NOT LLVM_CONFIG_${v})
  message(FATAL_ERROR "LLVM ${v} is missing: there is no llvm-config-${v}. "
    ${install_advice})
endif()

execute_process(COMMAND ${LLVM_CONFIG_${v}} --version --includedir --libdir --bindir
  OUTPUT_VARIABLE answers COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" answers "${answers}")
list(POP_FRONT answers LLVM_VERSION LLVM_INCLUDE_DIR LLVM_LIBRARY_DIR LLVM_BINARY_DIR)
if(NOT LLVM_VERSION MATCHES "^${v}\\.")
  set(found "${LLVM_CONFIG_${v}}")
  unset(LLVM_CONFIG_${v} CACHE)
  message(FATAL_ERROR "LLVM ${v} is missing: ${found} is version "
    "${LLVM_VERSION}, and assert-tidy supports LLVM ${supported_text}. "
    ${install_advice})
endif()
if(NOT EXISTS ${LLVM_INCLUDE_DIR}/clang-tidy/ClangTidyCheck.h)
  message(FATAL_ERROR "The headers of clang-tidy ${v} are missing. " ${install_advice})
endif()
string(REGEX MATCH "^[0-9]+\\.[0-9]+" LLVM_SO_VERSION ${LLVM_VERSION})
set(CLANG_RESOURCE_DIR ${LLVM_LIBRARY_DIR}/clang/${v})

add_library(llvm_headers INTERFACE)
target_include_directories(llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})

function(llvm_library out)
  foreach(name IN LISTS ARGN)
    find_library(path NAMES ${name} PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH NO_CACHE)
    if(NOT path)
      message(FATAL_ERROR "${name} is missing from ${LLVM_LIBRARY_DIR}. " ${install_advice})
    endif()
    list(APPEND paths ${path})
    unset(path)
  endforeach()
  set(${out} ${paths} PARENT_SCOPE)
endfunction()
