// The project's wrappers of assert that are fixed where they are defined. Their
// uses keep their text, but for the few that must stay debug-only.
#pragma once

#include "remedy/Finding.h"
#include "remedy/Redefinition.h"
#include "workspace/ProjectFiles.h"
#include "workspace/RuntimeFiles.h"

namespace assert_tidy {

struct Conversion;
struct ReviewRequest;

inline constexpr llvm::StringLiteral WrapperRemedy = "wrapper";

struct Wrapper {
  std::string Name;
  struct Home {
    const LoadedFile *File;
    Redefinition Text;
    /// Its edit holds the name of the check.
    Fix Check;
  };
  std::vector<Home> Homes;
  /// Every use in the library, be it a finding or not.
  struct Use {
    const LoadedFile *File;
    unsigned Offset;
  };
  std::vector<Use> Uses;
  /// Each #undef that ends its life, which must end the debug-only form's too.
  std::vector<Use> Endings;
  /// The .clang-tidy files that list it.
  std::vector<std::string> Listings;

  std::string debugName() const;
  Edit endDebugForm(const Use &Ending) const;
  /// What those files need, for the entry to go or to name the debug-only form.
  void unlist(bool HasDebugForm,
              std::map<std::string, SupportFile> &Files) const;
};

/// Gives the findings of each such wrapper its remedy, and adds the files that
/// it changes.
void planWrappers(
    Conversion &C, const ProjectFiles &Files,
    llvm::function_ref<ReviewRequest(const LoadedFile &)> RequestFor);

} // namespace assert_tidy
