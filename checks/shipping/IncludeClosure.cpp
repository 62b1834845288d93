#include "shipping/IncludeClosure.h"
#include "project/RuntimeCopy.h"
#include "scan/IncludeLines.h"
#include "support/ByteSearch.h"
#include "support/Text.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

std::string resolveInclude(StringRef Spelling, StringRef From,
                           const Project &Home) {
  StringRef Name = Spelling.drop_front().drop_back();
  if (kindOf(Name) == FileKind::Other)
    return "";
  bool IsPlain =
      !Name.starts_with("/") && !Name.contains("./") && !Name.contains("//");
  for (StringRef Base = path::parent_path(From);
       !Base.empty() && isWithin(Base, Home.root());
       Base = path::parent_path(Base))
    for (StringRef Below : {"/", "/include/", "/src/"}) {
      llvm::SmallString<256> Path({Base == "/" ? "" : Base, Below, Name});
      if (!IsPlain)
        Path = absolutePath((Base + Below).str(), Name);
      if (Home.disk().exists(Path))
        return std::string(Path);
    }
  return "";
}

static IncludeClosure::Weight weightOfForeign(StringRef Name) {
  if (Name.ends_with(".h") &&
      (!Name.contains('/') ||
       isOneOf(*path::begin(Name),
               {"sys", "arpa", "netinet", "linux", "android"})))
    return IncludeClosure::OnlyC;
  return isOneOf(Name, {"cassert", "cctype", "cerrno", "cfloat", "cinttypes",
                        "climits", "cmath", "cstdarg", "cstddef", "cstdint",
                        "cstdio", "cstdlib", "cstring", "ctime", "cwchar"})
             ? IncludeClosure::Wrapped
             : IncludeClosure::Heavy;
}

void IncludeGraph::read(Node &File, StringRef Text) {
  IncludeClosure &Own = File.getValue().Own.emplace();
  if (isRuntimeCopy(Text))
    return;
  Own.HasCApi = holds(Text, "extern \"C\"");
  Own.Throws =
      holds(Text, "throw ") || holds(Text, "catch (") || holds(Text, "catch(");
  StringRef Folder = path::parent_path(File.getKey());
  for (StringRef Spelling : includedBy(Text)) {
    auto Entry =
        Resolved.try_emplace(llvm::SmallString<256>({Folder, Spelling})).first;
    std::optional<Node *> &Found = Entry->second;
    if (!Found) {
      std::string Path = resolveInclude(Spelling, File.getKey(), Home);
      Found = Path.empty() ? nullptr : &*Files.try_emplace(Path).first;
    }
    if (*Found)
      File.getValue().Includes.push_back(*Found);
    else
      Own.Needs = std::max(
          Own.Needs,
          weightOfForeign(Own.Foreign.emplace_back(
              Entry->getKey().drop_front(Folder.size() + 1).drop_back())));
  }
}

const IncludeClosure &IncludeGraph::closureOf(StringRef Path, StringRef Text) {
  Node &Start = *Files.try_emplace(Path).first;
  if (Start.getValue().All)
    return *Start.getValue().All;
  Start.getValue().Includes.clear();
  read(Start, Text);
  IncludeClosure &All = Start.getValue().All.emplace();
  llvm::SmallSetVector<Node *, 32> Reached;
  Reached.insert(&Start);
  for (size_t I = 0, Direct = 1;
       I < Reached.size() && (I < Direct || All.Needs != IncludeClosure::Heavy);
       Direct = I++ ? Direct : Reached.size()) {
    Header &File = Reached[I]->getValue();
    if (!File.Own)
      read(*Reached[I], Home.read(Reached[I]->getKey()));
    All.Needs = std::max(All.Needs, File.Own->Needs);
    All.HasCApi |= File.Own->HasCApi;
    All.Throws |= File.Own->Throws;
    llvm::append_range(All.Foreign, File.Own->Foreign);
    Reached.insert(File.Includes.begin(), File.Includes.end());
  }
  return All;
}

} // namespace assert_tidy
