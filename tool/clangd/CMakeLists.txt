llvm_library(clangd_archives libclangdMain.a libclangDaemon.a libclangdSupport.a
  libclangIncludeCleaner.a libclangQuery.a libclangTidyUtils.a libclangTidy.a)
# Tweaks and tidy modules register themselves; nothing refers to them.
llvm_library(tweaks libclangDaemonTweaks.a)
file(GLOB tidy_modules ${LLVM_LIBRARY_DIR}/libclangTidy*Module.a)
# Before LLVM 20, clangd's completion has a parser of its own.
file(GLOB pseudo_parser ${LLVM_LIBRARY_DIR}/libclangPseudo*.a)

add_executable(assert-tidy-clangd Main.cpp)
list(JOIN clangd_archives "," group)
list(JOIN tidy_modules "," modules)
target_link_libraries(assert-tidy-clangd PRIVATE tidy_module common
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,${tweaks}>" "$<LINK_GROUP:RESCAN,${group},${modules}>"
  ${pseudo_parser} ${shared_clang})
set_target_properties(assert-tidy-clangd PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR})

function(wrap macro symbol)
  target_compile_definitions(assert-tidy-clangd PRIVATE ${macro}="${symbol}")
  target_link_options(assert-tidy-clangd PRIVATE LINKER:--wrap=${symbol})
endfunction()
wrap(OPTIONS_SYMBOL _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_refIFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)
wrap(FAST_SYMBOL _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
wrap(INFER_SYMBOL _ZN5clang7tooling27inferMissingCompileCommandsESt10unique_ptrINS0_19CompilationDatabaseESt14default_deleteIS2_EE)
