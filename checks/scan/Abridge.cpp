#include "scan/Abridge.h"
#include "scan/Skimmer.h"
#include "support/ByteSearch.h"

namespace assert_tidy {
namespace {

/// Whole statements of one block, from the end of the token before them.
struct Stretch {
  /// 0 until a statement is seen to start.
  size_t Begin = 0, End = 0;
};

/// Finds the stretches that hold no directive and no wanted offset, in order.
class IdleStretches {
public:
  IdleStretches(StringRef Text, ArrayRef<unsigned> Wanted) : Skim(Text) {
    auto Matters = [](const char *Window) {
      Bytes B = loadBytes(Window);
      return (B == '{') | (B == '}') | ((B | 1) == ')') | (B == ';') |
             (B == '/') | (B == '"') | (B == '\'') | (B == '#');
    };
    constexpr size_t Block = 64;
    for (size_t From = 0, Done = 0; From < Text.size();
         From = std::max(From + Block, Done))
      for (uint64_t Bits = markBytes<Block>(Text, From, Matters); Bits;
           Bits &= Bits - 1) {
        size_t At = From + llvm::countr_zero(Bits);
        for (; !Wanted.empty() && Wanted.front() < At;
             Wanted = Wanted.drop_front())
          interrupt();
        if (At >= Done)
          Done = read(At);
      }
    interrupt();
  }

  std::vector<Stretch> Found;

private:
  /// Returns the end of what starts at `At`.
  size_t read(size_t At) {
    switch (Skim.Text[At]) {
    case '{':
    case '(':
      Open.push_back({At + 1, At + 1});
      break;
    case ')':
      close();
      break;
    case '}':
      close();
      // A member's initialiser ends so too.
      if (!StringRef(",{;)").contains(Skim.at(Skim.nextToken(At + 1, false))))
        endStatement(At + 1);
      break;
    case ';':
      endStatement(At + 1);
      break;
    default:
      return skipText(At);
    }
    return At + 1;
  }

  size_t skipText(size_t At) {
    Error E = Skim.moveTo(At + 1);
    if (!E && Skim.inDirective()) {
      interrupt();
      E = Skim.leaveDirective();
    }
    return llvm::errorToBool(std::move(E)) ? Skim.Text.size() : Skim.position();
  }

  void endStatement(size_t End) {
    Stretch &Run = Open.back();
    Run = {Run.Begin ? Run.Begin : End, End};
  }

  void close() {
    if (Open.size() == 1)
      return interrupt();
    // The statement around the block is lexed if its start is not known.
    if (Stretch Inner = Open.pop_back_val(); !Open.back().Begin)
      keep(Inner);
  }

  void interrupt() {
    for (Stretch Run : Open)
      keep(Run);
    Open.assign(1, {});
  }

  void keep(Stretch Run) {
    if (Run.Begin < Run.End)
      Found.push_back(Run);
  }

  Skimmer Skim;
  /// One for each bracket opened since the last interruption, and one before.
  SmallVector<Stretch, 16> Open = {{}};
};

} // namespace

std::string outlineOf(StringRef Text) {
  std::string Outline;
  Skimmer Skim(Text);
  size_t Done = Skim.position();
  auto NoteCodeBefore = [&](size_t End) {
    if (size_t First = Skim.nextToken(Done, false); First < End)
      (Outline += clang::isAsciiIdentifierStart(Text[First])
                      ? Skim.word(First, Skim.wordEnd(First))
                      : ";") += '\n';
  };
  for (size_t At = 0; (At = Text.find('#', Skim.position())) < Text.size() &&
                      !llvm::errorToBool(Skim.moveTo(At + 1));) {
    if (!Skim.inDirective())
      continue;
    NoteCodeBefore(At);
    consumeError(Skim.leaveDirective());
    Done = std::min(Skim.position(), Text.size());
    Outline += Text.slice(At, Done);
  }
  NoteCodeBefore(Text.size());
  return Outline;
}

Expected<Source> lexAround(std::string Path, StringRef Text,
                           ArrayRef<unsigned> Offsets,
                           const llvm::BitVector &WholeArms) {
  std::vector<Stretch> Idle = IdleStretches(Text, Offsets).Found;
  auto Next = Idle.begin();
  return Source::lex(std::move(Path), Text, [&](size_t At, unsigned Arm) {
    while (Next != Idle.end() && Next->Begin < At)
      ++Next;
    return Next != Idle.end() && Next->Begin == At && Arm < WholeArms.size() &&
                   !WholeArms[Arm]
               ? Next->End
               : At;
  });
}

} // namespace assert_tidy
