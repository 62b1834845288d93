// The names that only debug code declares, defines or keeps up to date. A check
// on one would fail to compile, to link or to pass in a release build. This is
// read from tokens, since no one AST holds both builds.
#pragma once

#include "remedy/Context.h"
#include "support/WordFilter.h"
#include "tokens/MacroTable.h"

namespace assert_tidy {

class DebugNames {
public:
  explicit DebugNames(const MacroTable &Code);

  /// Says which name in `Tokens` is such a name and why, or returns "".
  /// Updates that other asserts of the file make go to `Partners`, if given.
  std::string find(const Source &File, Range Tokens,
                   const Resolution &Resolved = {},
                   std::vector<unsigned> *Partners = nullptr) const;
  /// The same, at each place where the macro that holds `Tokens` is used.
  std::string findAtUses(const Definition &Macro, Range Tokens) const;
  /// A function or type that release code in the file never names, if the file
  /// has an #include that only debug builds take.
  std::string findFromDebugInclude(const Source &File, Range Tokens) const;

private:
  enum Region : uint8_t { Release, Asserted, DebugOnly };
  enum How { Declared, Updated, ReadsUpdated };
  struct Fact {
    const Source *File;
    unsigned Token;
    /// The brace that confines the name, or 0 if it is not a local.
    unsigned Scope;
    How Kind;
  };
  struct Name {
    SmallVector<Fact, 1> Facts;
    /// Release code has its own definition, or update, of a name so spelt.
    bool DefinedInRelease = false, UpdatedInRelease = false;
  };

  std::vector<Region> regionsOf(const Source &File) const;
  void markFunctionsOnlyDebugCodeCalls();
  void collect(const Source &File);
  void weighReleaseCode(const Source &File, const WordFilter &Known);
  void collectReaders(const Source &File, const WordFilter &Known);

  /// Calls `Visit` with each word of `File` in region `R`.
  template <typename Visitor>
  void eachWord(const Source &File, Region R, Visitor Visit) const;
  /// The same for the words that pass the filter.
  template <typename Visitor>
  void eachWord(const Source &File, Region R, const WordFilter &Only,
                Visitor Visit) const;
  bool isLocal(const Source &File, unsigned Function, StringRef Word) const;
  /// Where names take effect, which for a macro is not where they are written.
  struct Use {
    const Source &File;
    Range Place;
    const Resolution &Resolved;
    std::vector<unsigned> *Partners = nullptr;
  };
  bool applies(const Fact &F, const Name &N, bool MayBeLocal, bool IsLocal,
               const Use &At) const;
  const Fact *factFor(StringRef Word, bool MayBeLocal, const Use &At) const;
  std::string findAt(const Source &Written, Range Tokens, const Use &At) const;

  const MacroTable &Code;
  llvm::DenseMap<const Source *, std::vector<Region>> Regions;
  llvm::StringMap<Name> Names;
  /// Where release code uses each of the project's macros.
  mutable std::optional<
      llvm::StringMap<std::vector<std::pair<const Source *, unsigned>>>>
      MacroUses;
  /// The words of release code, for the files that have such an #include.
  mutable llvm::DenseMap<const Source *, std::optional<llvm::StringSet<>>>
      ReleaseWords;
  mutable llvm::DenseMap<std::pair<const Source *, unsigned>, llvm::StringSet<>>
      Locals;
};

} // namespace assert_tidy
