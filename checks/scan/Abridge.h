// Tokens for a part of a file, where lexing all of a project would be slow.
#pragma once

#include "scan/Source.h"
#include "llvm/ADT/BitVector.h"

namespace assert_tidy {

/// The directives alone. One token stands for each run of code between them.
std::string outlineOf(StringRef Text);

/// As Source::lex, but it may leave out any declaration or function that holds
/// no directive and none of the sorted offsets, unless it is in one of the
/// `WholeArms`. The classes and namespaces around the rest keep their heads.
Expected<Source> lexAround(std::string Path, StringRef Text,
                           ArrayRef<unsigned> Offsets,
                           const llvm::BitVector &WholeArms);

} // namespace assert_tidy
