#include "tokens/Guards.h"
#include "support/ByteSearch.h"
#include "support/Text.h"

namespace assert_tidy {
namespace {

/// The value of a condition in a release build, where the build type decides.
using Truth = std::optional<bool>;

Truth negate(Truth T) { return T ? Truth(!*T) : T; }

bool isReleaseSwitch(StringRef Name) {
  return Name.ends_with("NDEBUG") || Name.ends_with("NO_DEBUG") ||
         Name.ends_with("NODEBUG");
}

struct Evaluator {
  Truth name(StringRef Name, bool AskIfDefined) const {
    if (auto Found = Off.find(Name); Found != Off.end())
      return AskIfDefined && Found->second;
    if (isReleaseSwitch(Name))
      return true;
    if (isDebugSwitch(Name))
      return false;
    return std::nullopt;
  }

  /// One operand that equals `Decisive` settles the whole.
  Truth join(ArrayRef<Range> Operands, bool Decisive) const {
    Truth Result = !Decisive;
    for (Range R : Operands) {
      Truth T = expression(R);
      if (T == Decisive)
        return T;
      if (!T)
        Result = T;
    }
    return Result;
  }

  Truth expression(Range R) const {
    R = File.withoutParens(R);
    if (auto Parts = File.split(R, tok::pipepipe); Parts.size() > 1)
      return join(Parts, true);
    if (auto Parts = File.split(R, tok::ampamp); Parts.size() > 1)
      return join(Parts, false);
    bool Negated = false;
    for (; File.is(R.Begin, tok::exclaim); ++R.Begin)
      Negated = !Negated;
    Truth T = operand(R);
    return Negated ? negate(T) : T;
  }

  Truth operand(Range R) const {
    if (File.withoutParens(R).Begin != R.Begin)
      return expression(R);
    StringRef First = File.spelling(R.Begin);
    if (First == "defined") {
      Range Name = File.withoutParens({R.Begin + 1, R.End});
      return Name.size() == 1 ? name(File.spelling(Name.Begin), true) : Truth();
    }
    if (R.size() == 1 || (R.size() == 3 && File.is(R.Begin + 1, tok::l_paren)))
      return name(First, false);
    // A debug level is 0 in a release build.
    if (R.size() == 3 && name(First, false) == false &&
        (File.is(R.Begin + 1, tok::greater) ||
         (File.is(R.Begin + 1, tok::greaterequal, tok::equalequal) &&
          File.spelling(R.Begin + 2) != "0")))
      return false;
    return std::nullopt;
  }

  Truth directive(Range Line) const {
    StringRef Name = File.spelling(Line.Begin);
    if (!Name.ends_with("def"))
      return expression({Line.Begin + 1, Line.End});
    Truth Defined = name(File.spelling(Line.Begin + 1), true);
    return Name.ends_with("ndef") ? negate(Defined) : Defined;
  }

  const Source &File;
  const Switches &Off;
};

} // namespace

bool isDebugSwitch(StringRef Name) {
  return (Name.ends_with("DEBUG") && !isReleaseSwitch(Name)) ||
         Name.starts_with("DEBUG_") || Name == "DCHECK_IS_ON";
}

llvm::BitVector debugOnlyArms(const Source &File, const Switches &Off) {
  ArrayRef<Arm> Arms = File.arms();
  // Settled: a release build takes this arm or an earlier one.
  llvm::BitVector DebugOnly(Arms.size()), Settled(Arms.size());
  for (unsigned I = 1; I < Arms.size(); ++I) {
    Truth Taken = Evaluator{File, Off}.directive(Arms[I].Directive);
    bool Late = Settled[Arms[I].Previous];
    DebugOnly[I] = Late || Taken == false || DebugOnly[Arms[I].Outer];
    Settled[I] = Late || Taken == true;
  }
  return DebugOnly;
}

bool mayHoldDebugArm(StringRef Text) {
  for (StringRef Word : {"DEBUG", "DCHECK_IS_ON"})
    for (size_t At = findWord(Text, Word); At != StringRef::npos;
         At = findWord(Text, Word, At + 1)) {
      StringRef Before = Text.slice(lineStart(Text, At), At);
      if ((Before.contains('#') && Before.contains("if")) ||
          Before.contains("defined") ||
          Text.take_front(At - Before.size()).rtrim().ends_with("\\"))
        return true;
    }
  return false;
}

bool isGuardedBy(const Source &File, unsigned I, StringRef Macro) {
  ArrayRef<Arm> Arms = File.arms();
  for (unsigned A = File[I].Arm; A;
       A = Arms[A].Previous ? Arms[A].Previous : Arms[A].Outer)
    if (File.mentions(Arms[A].Directive, Macro))
      return true;
  return false;
}

} // namespace assert_tidy
