#include "project/SourceFile.h"
#include "project/RuntimeCopy.h"

namespace assert_tidy {

Expected<SourceFile> SourceFile::read(std::string Path, StringRef Text,
                                      const FolderRules &Rules,
                                      const ScopeVerdict &Scope, Lexer Lex) {
  bool IsRuntime = isRuntimeCopy(Text);
  Expected<std::vector<Site>> Sites = Scope.InScope && !IsRuntime
                                          ? scan(Text, Rules.Config.Macros)
                                          : std::vector<Site>();
  if (!Sites)
    return Sites.takeError();
  bool OnDevice = holdsDeviceCode(Path, Text);
  Expected<Source> Tokens =
      Lex ? Lex(std::move(Path), *Sites) : Source::lex(std::move(Path), Text);
  if (!Tokens)
    return Tokens.takeError();
  SourceFile File = {std::move(*Tokens),
                     &Rules,
                     Scope.InScope && !IsRuntime,
                     Scope.IsConsumer && !IsRuntime,
                     IsRuntime,
                     OnDevice,
                     Sites->size()};
  if (File.Tokens.Text.data() == Text.data())
    File.Calls = parseCalls(File.Tokens, *Sites, Rules.Config.Macros);
  File.Dropped = Rules.dropAccepted(File.path(), Text, *Sites);
  auto Active = Sites->begin();
  for (Call &C : File.Calls) {
    C.IsSuppressed = Active == Sites->end() || Active->Offset != C.At.Offset;
    Active += !C.IsSuppressed;
  }
  return File;
}

const Call *SourceFile::nextCall(unsigned Offset) const {
  auto Next = llvm::partition_point(
      Calls, [&](const Call &C) { return C.At.Offset < Offset; });
  return Next == Calls.end() ? nullptr : &*Next;
}

const Call *SourceFile::callAt(unsigned Offset) const {
  const Call *Next = nextCall(Offset);
  return Next && Next->At.Offset == Offset ? Next : nullptr;
}

bool SourceFile::holdsSite(unsigned Begin, unsigned End) const {
  for (const Call *C = nextCall(Begin); C && C->At.Offset < End;
       C = nextCall(C->At.Offset + 1))
    if (!C->IsSuppressed)
      return true;
  return false;
}

bool SourceFile::hasFindings() const {
  return holdsSite(0, Tokens.Text.size());
}

} // namespace assert_tidy
