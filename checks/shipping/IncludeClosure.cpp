#include "shipping/IncludeClosure.h"
#include "project/RuntimeCopy.h"
#include "support/ByteSearch.h"
#include "support/Text.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

namespace path = llvm::sys::path;

std::vector<StringRef> includedBy(StringRef Text) {
  std::vector<StringRef> Spellings;
  for (size_t At = 0; (At = Text.find('#', At)) != StringRef::npos; ++At) {
    StringRef Rest = Text.substr(At + 1).ltrim(" \t");
    if (!Rest.consume_front("include") || !leadingBlanks(Text, At))
      continue;
    Rest = Rest.ltrim(" \t");
    if (size_t End = Rest.find_first_of("\">\n", 1);
        End != StringRef::npos && Rest[End] != '\n')
      Spellings.push_back(Rest.take_front(End + 1));
  }
  return Spellings;
}

std::string resolveInclude(StringRef Spelling, StringRef From,
                           const Project &Home) {
  StringRef Name = Spelling.drop_front().drop_back();
  if (kindOf(Name) == FileKind::Other)
    return "";
  for (StringRef Base = path::parent_path(From);
       !Base.empty() && isWithin(Base, Home.root());
       Base = path::parent_path(Base))
    for (StringRef Below : {".", "include", "src"})
      if (std::string Path = absolutePath(joinPath(Base, Below), Name);
          Home.disk().exists(Path))
        return Path;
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

IncludeClosure closureOf(StringRef Path, StringRef Text, const Project &Home) {
  IncludeClosure All;
  std::vector<std::string> Files = {Path.str()};
  for (size_t I = 0, Direct = 1;
       I < Files.size() && (I < Direct || All.Needs != IncludeClosure::Heavy);
       Direct = I++ ? Direct : Files.size()) {
    std::string File = Files[I], Bytes = I ? Home.read(File) : "";
    Text = I ? StringRef(Bytes) : Text;
    if (isRuntimeCopy(Text))
      continue;
    All.HasCApi |= holds(Text, "extern \"C\"");
    All.Throws |= holds(Text, "throw ") || holds(Text, "catch (") ||
                  holds(Text, "catch(");
    for (StringRef Spelling : includedBy(Text))
      if (std::string Found = resolveInclude(Spelling, File, Home);
          Found.empty())
        All.Needs =
            std::max(All.Needs, weightOfForeign(All.Foreign.emplace_back(
                                    Spelling.drop_front().drop_back())));
      else if (!llvm::is_contained(Files, Found))
        Files.push_back(std::move(Found));
  }
  return All;
}

} // namespace assert_tidy
