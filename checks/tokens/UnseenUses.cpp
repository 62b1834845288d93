#include "tokens/Names.h"
#include "tokens/Unseen.h"

namespace assert_tidy {
namespace {

struct ArmNote {
  /// It is unseen, and a project's own macro decides whether it is compiled.
  bool IsOption = false;
  bool HasAlternative = false;
};

/// What the compiler or the system defines starts with an underscore.
bool testsOption(const Source &File, Range Directive) {
  return llvm::any_of(
      Range{Directive.Begin + 1, Directive.End}.indices(), [&](unsigned I) {
        return File.isWord(I) && File.spelling(I) != "defined" &&
               !File.spelling(I).starts_with("_");
      });
}

std::vector<ArmNote> notesOf(const FileText &Text) {
  const Source &File = Text.File->Tokens;
  ArrayRef<Arm> Arms = File.arms();
  std::vector<ArmNote> Notes(Arms.size());
  std::vector<unsigned> First(Arms.size());
  std::vector<bool> Seen(Arms.size()), ChainSeen(Arms.size()),
      ChainIsOption(Arms.size());
  Seen[0] = !contains(Text.Unseen, AllLines.Last);
  for (unsigned A = 1; A < Arms.size(); ++A) {
    First[A] = Arms[A].Previous ? First[Arms[A].Previous] : A;
    Seen[A] =
        !contains(Text.Unseen, File.lineOf(Arms[A].Directive.End - 1) + 1);
    ChainSeen[First[A]] = ChainSeen[First[A]] || Seen[A];
    ChainIsOption[First[A]] =
        ChainIsOption[First[A]] || testsOption(File, Arms[A].Directive);
  }
  for (unsigned A = 1; A < Arms.size(); ++A)
    Notes[A] =
        Seen[Arms[A].Outer]
            ? ArmNote{!Seen[A] && ChainIsOption[First[A]], ChainSeen[First[A]]}
            : Notes[Arms[A].Outer];
  return Notes;
}

/// The macros of which one definition runs its arguments and another does not.
llvm::StringSet<> optionalWrappers(const MacroTable &Macros) {
  llvm::StringSet<> Names;
  for (const auto &[Name, All] : Macros.macros())
    if (size_t Running = llvm::count_if(
            All, [&](const Definition &D) { return Macros.runsArguments(D); });
        Running && Running < All.size())
      Names.insert(Name);
  return Names;
}

} // namespace

std::vector<UnseenUse> findUnseenUses(ArrayRef<FileText> Files,
                                      const MacroTable &Macros) {
  std::vector<UnseenUse> Uses;
  LocalNames Locals;
  llvm::StringSet<> Wrappers = optionalWrappers(Macros);
  llvm::DenseMap<const Source *, const LineSet *> UnseenIn;
  for (const FileText &Text : Files)
    UnseenIn[&Text.File->Tokens] = &Text.Unseen;
  // A wrapper counts if no parse saw what it does with its arguments.
  for (const auto &[Name, All] : Macros.macros())
    if (Wrappers.contains(Name) && llvm::any_of(All, [&](const Definition &D) {
          const LineSet *Unseen = UnseenIn.lookup(D.File);
          return Macros.runsArguments(D) &&
                 (!Unseen || !contains(*Unseen, D.File->lineOf(D.Name)));
        }))
      Wrappers.erase(Name);
  for (const FileText &Text : Files) {
    const Source &File = Text.File->Tokens;
    if (Text.File->IsConsumer || (Text.Unseen.empty() && Wrappers.empty()))
      continue;
    std::vector<ArmNote> Arms = notesOf(Text);
    const llvm::BitVector &DebugArms = Macros.debugArms(File);
    Range Wrapped;
    for (unsigned I = 1; I < File.size(); ++I) {
      if (File.is(I + 1, tok::l_paren) && !Wrapped.contains(I) &&
          !File.inDirective(I) && File.isWord(I) &&
          Wrappers.contains(File.spelling(I)) &&
          !Text.File->callAt(File[I].Offset))
        Wrapped = File.inside(I + 1);
      const ArmNote &Note = Arms[File[I].Arm];
      bool InDebugArm =
          DebugArms[File[I].Arm] && contains(Text.Unseen, File.lineOf(I));
      if (!(Note.IsOption || InDebugArm || Wrapped.contains(I)) ||
          !isName(File, I) ||
          (File.is(I - 1, tok::coloncolon) && File.spelling(I - 2) == "std"))
        continue;
      if (File.inDirective(I))
        if (std::optional<Definition> D =
                definitionIn(File, File.directiveOf(I));
            !D || D->isParameter(I))
          continue;
      bool IsAssigned =
          mayBeAssigned(File, I) ||
          (mayBeDeclared(File, I) &&
           (File.functionOf(I) || !File.is(File[I].Parent, tok::l_paren)));
      unsigned Callee = touchingCall(File, I);
      if (!IsAssigned && !Callee)
        continue;
      // What an option's code does to a local object, it does to no other.
      if (!InDebugArm && !Wrapped.contains(I) && Callee == I &&
          File.is(I - 1, tok::period) && !isQualified(File, I - 2) &&
          Locals.declarationOf(File, I - 2))
        continue;
      size_t Index = Callee && Callee < I
                         ? File.split({Callee + 2, I}, tok::comma).size() - 1
                         : 0;
      unsigned Function =
          Locals.declarationOf(File, I) ? File.functionOf(I) : 0;
      Uses.push_back(
          {File.spelling(I), File.Path, File.lineOf(I),
           Function ? LineRange{File.lineOf(File.headOf(Function).Begin),
                                File.lineOf(File[Function].Match)}
                    : LineRange(),
           Locals.idOf(File, I), IsAssigned,
           InDebugArm ||
               (Wrapped.contains(I) &&
                Macros.dropsArguments(File.spelling(Wrapped.Begin - 2))),
           Note.HasAlternative,
           Callee && Callee != I ? File.spelling(Callee) : "",
           static_cast<uint8_t>(
               Callee > I ? size_t(ThisRoot)
                          : std::min<size_t>(Index, MaxParameterRoot))});
    }
  }
  return Uses;
}

} // namespace assert_tidy
