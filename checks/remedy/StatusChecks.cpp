#include "remedy/StatusChecks.h"
#include "remedy/RemedyTable.h"
#include "scan/Chevrons.h"
#include "tokens/CheckMacros.h"
#include "llvm/ADT/StringExtras.h"

namespace assert_tidy {

/// Whether the token is NAME in `NAME(cudaFoo(...))`.
static bool wrapsCallOf(const Source &File, unsigned I, StringRef Api) {
  StringRef Callee = File.spelling(I + 2);
  return File.is(I + 1, tok::l_paren) && Callee.consume_front(Api) &&
         !Callee.empty() && llvm::isUpper(Callee.front()) &&
         File.is(I + 3, tok::l_paren) &&
         File.skip(I + 3) == File[I + 1].Match && File.isWord(I) &&
         startsStatement(File, I);
}

/// The one that the project uses most, with those that this file uses first.
std::optional<Fix> StatusChecks::projectsMacro(unsigned At, StringRef Api,
                                               bool MayThrow) const {
  std::map<StringRef, std::pair<bool, size_t>> Uses;
  for (const Source *Each : Macros.files())
    for (unsigned I : Each->Text.contains(Api) && !isRuntimeCopy(Each->Text)
                          ? Each->code().indices()
                          : Range().indices())
      if (wrapsCallOf(*Each, I, Api)) {
        auto &[IsHere, Count] = Uses[Each->spelling(I)];
        IsHere |= Each == &File;
        ++Count;
      }
  CheckMacros Read(Macros, In.config().Macros);
  std::optional<Fix> Best;
  for (const auto &Entry : Uses) {
    StringRef Name = Entry.first;
    bool IsHere = Entry.second.first;
    ArrayRef<Definition> All = Macros.definitions(Name);
    const Definition *Visible = llvm::find_if(All, [&](const Definition &D) {
      return D.File == &File
                 ? File[D.Name].Offset < File[At].Offset
                 : isIncluded(kindOf(D.File->Path)) &&
                       judge(In.home().relative(D.File->Path), In.config())
                           .InScope;
    });
    // One that leaves the function suits only a function that uses it already.
    bool Leaves = Macros.reaches(
             Name,
             [](StringRef Word) {
               return isOneOf(Word, {"return", "goto", "break", "continue"});
             }),
         Throws = All.empty() || Read.throws(Name);
    if (Name.starts_with("CHECKED_") || In.config().Macros.contains(Name) ||
        Macros.vanishes(Name, In.config().Macros) ||
        (All.empty() ? !IsHere || !isAllCaps(Name) : Visible == All.end()) ||
        (Leaves && !File.mentions(File.inside(File.functionOf(At)), Name)) ||
        (Throws && !MayThrow) || (Best && Uses[Best->Title] >= Entry.second))
      continue;
    Best = Fix{"", Name.str(), {}};
    Best->Throws = Throws ? "whatever " + Name.str() + " throws" : "";
    if (!IsHere && Visible->File != &File)
      Best->Above.Includes = {
          spellInclude(File, Visible->File->Path, Ships.home())};
  }
  return Best;
}

bool StatusChecks::buildsForHip() const {
  return llvm::any_of(Macros.files(),
                      [](const Source *Other) {
                        return Other->Text.contains("hip/hip_runtime.h");
                      }) ||
         llvm::any_of(
             ArrayRef<StringRef>{"CMakeLists.txt", "Makefile", "meson.build",
                                 "setup.py"},
             [&](StringRef Name) {
               std::string Text =
                   In.home().read(joinPath(In.home().root(), Name));
               return llvm::any_of(
                   ArrayRef<StringRef>{"hipify", "hipcc", "(HIP", " HIP)"},
                   [&](StringRef Word) {
                     return StringRef(Text).contains_insensitive(Word);
                   });
             });
}

std::optional<Fix> StatusChecks::macroFor(unsigned At, StringRef Api,
                                          const Verdict &V) {
  bool MayThrow = V.NoThrow.empty();
  if (std::optional<Fix> Own = projectsMacro(At, Api, MayThrow);
      Own || Api != "cuda" || mayBeC(File))
    return Own;
  Fix F{"", MayThrow ? "CHECKED_CUDA" : "CHECKED_CUDA_ASSERT", {}};
  if (BuildsOn && BuildsOn->Name == "PyTorch" && MayThrow) {
    std::tie(F.Title, F.Throws) = std::pair("C10_CUDA_CHECK", "c10::Error");
    F.Above.Includes = {"<c10/cuda/CUDAException.h>"};
    return F;
  }
  if (buildsForHip())
    return std::nullopt;
  F.Throws = MayThrow ? "checked::cuda_error" : "";
  Write.useRuntime(F, RuntimeLevel::CudaHost);
  return F;
}

/// The kernel's arguments stay as they are.
std::optional<Edit> StatusChecks::checkedLaunch(Range Launch) const {
  unsigned First = File[Launch.Begin].Offset;
  for (unsigned I = Launch.Begin; I < Launch.End; I = File.skip(I))
    if (std::optional<Chevrons> Pair = chevronsAt(File, I)) {
      unsigned End = File.endOf(Pair->Close.End - 1);
      StringRef Kernel = File.bytes({Launch.Begin, I}),
                Gap = File.Text.slice(File.endOf(I - 1), File[I].Offset),
                Configuration = File.Text
                                    .slice(File.endOf(Pair->Open.End - 1),
                                           File[Pair->Close.Begin].Offset)
                                    .rtrim(" \t")
                                    .ltrim(" \t");
      if (File.Text.slice(First, End).contains('#') || In.holdsSite(First, End))
        break;
      bool HasComma = File.split({Launch.Begin, I}, tok::comma).size() > 1;
      return Edit{First, End - First,
                  (Twine("CHECKED_LAUNCH(") + (HasComma ? "(" : "") + Kernel +
                   (HasComma ? ")," : ",") +
                   (Gap.contains('\n') || Gap.contains('/')    ? Gap
                    : Configuration.find_first_of("\r\n") == 0 ? ""
                                                               : " ") +
                   Configuration + ")")
                      .str()};
    }
  return std::nullopt;
}

/// As the lone body of an `if`, the two statements need braces.
Edit StatusChecks::after(Range Launch, bool InBlock,
                         const Twine &Statement) const {
  unsigned First = File[Launch.Begin].Offset, Semi = File[Launch.End].Offset;
  if (!InBlock)
    return {First, Semi + 1 - First,
            ("{ " + File.bytes({Launch.Begin, Launch.End + 1}) + " " +
             Statement + "; }")
                .str()};
  StringRef Rest = File.Text.slice(Semi, lineEnd(File.Text, Semi)),
            Tail = Rest.drop_front().trim();
  std::optional<StringRef> Indent = leadingBlanks(File.Text, First);
  if (Indent &&
      (Tail.empty() || (Tail.starts_with("//") && !Tail.ends_with("\\"))))
    return {Semi, static_cast<unsigned>(Rest.size()),
            (Rest + newlineOf(File.Text) + *Indent + Statement + ";").str()};
  return {Semi, 1, ("; " + Statement + ";").str()};
}

void StatusChecks::cure(const Flaw &Found, const Verdict &V, Finding &F) {
  const CudaCall &Call = Found.Unchecked;
  Range Tokens = {File.tokenAt(Found.Offset), File.tokenAt(Call.Last) + 1};
  bool IsLaunch = Call.Kind == CudaCall::Launch,
       IsDriver = Call.Kind == CudaCall::Driver, InBlock = Found.Where.InBlock;
  std::optional<Fix> Check =
      macroFor(Tokens.Begin, IsDriver ? "cu" : "cuda", V);
  bool Returns = Call.MayReturn && Found.Where.IsCxx &&
                 File.is(Tokens.End, tok::semi) &&
                 startsStatement(File, Tokens.Begin) &&
                 !(Check && Check->Uses == RuntimeLevel::None &&
                   File.mentions(File.inside(File.functionOf(Tokens.Begin)),
                                 Check->Title));
  if (!Check && !Returns)
    return F.withdraw(
        reason::NoRuntime,
        IsDriver || mayBeC(File)
            ? "the project has no macro that checks such a status, and "
              "CHECKED_CUDA takes only the runtime API's, in C++"
            : "the project also builds for HIP, where CHECKED_CUDA does not "
              "exist");
  std::string Status =
                  IsLaunch ? "cudaGetLastError()" : File.bytes(Tokens).str(),
              Statement = Returns
                              ? std::string("if (") +
                                    (IsDriver ? "CUresult" : "cudaError_t") +
                                    " failure = " + Status + ") return failure"
                              : Check->Title + "(" + Status + ")";
  std::optional<Edit> Change = !Returns && IsLaunch && !Call.IsInMacro &&
                                       Check->Title == "CHECKED_CUDA" &&
                                       !Ships.supplyFor(In).IsFirstRelease
                                   ? checkedLaunch(Tokens)
                                   : std::nullopt;
  if (Change)
    Check->Title = "CHECKED_LAUNCH";
  else if (IsLaunch && !InBlock && In.holdsSite(Found.Offset, Call.Last))
    return F.withdraw(reason::Shape,
                      "its arguments hold an assert, which is fixed first");
  else if (IsLaunch)
    Change = after(Tokens, InBlock, Statement);
  else if (InBlock || !File.is(Tokens.End, tok::semi) ||
           (!Returns && Check->Uses != RuntimeLevel::None))
    Change = {Found.Offset, unsigned(Status.size()), Statement};
  else
    Change = {Found.Offset, File.endOf(Tokens.End) - Found.Offset,
              "{ " + Statement + "; }"};
  F.Preferred = Returns ? Fix{"error-return", "return the status", {}} : *Check;
  F.Preferred->Edits = {*Change};
  F.Preferred->ReturnsError = Returns;
  if (!Returns)
    std::tie(F.Preferred->Remedy, F.Preferred->Title) =
        std::pair("cuda-check", "check the result with " + Check->Title);
  if (Returns && !V.MayLeave && !F.Against)
    F.Against = {reason::Handled,
                 "a return there would leave a lock or a resource held"};
}

std::optional<Fix> StatusChecks::forAssert(const Call &C, const Verdict &V) {
  SmallVector<Range> Sides =
      File.split(File.withoutParens(C.Condition), tok::equalequal);
  if (Sides.size() == 2 && File.bytes(Sides[0]) == "cudaSuccess")
    std::swap(Sides[0], Sides[1]);
  // A name, or a call of one.
  if (Sides.size() != 2 || File.bytes(Sides[1]) != "cudaSuccess" ||
      !File.isWord(Sides[0].Begin) ||
      (Sides[0].size() > 1 && File.skip(Sides[0].Begin + 1) != Sides[0].End) ||
      !C.Message.empty() || !C.IsStatement || C.OnlyRename ||
      !V.Where.InBlock || V.Where.IsDevice || V.Where.IsConstexpr)
    return std::nullopt;
  std::optional<Fix> Check = macroFor(C.Name, "cuda", V);
  if (!Check)
    return Check;
  Check->Edits = {{C.At.Offset, File.endOf(C.Close) - C.At.Offset,
                   (Check->Title + "(" + File.bytes(Sides[0]) + ")").str()}};
  std::tie(Check->Remedy, Check->Title) = std::pair(
      "cuda-check", "use " + Check->Title + ", which reports the code");
  return Check;
}

} // namespace assert_tidy
