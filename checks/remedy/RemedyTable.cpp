#include "remedy/RemedyTable.h"
#include "scan/IncludeLines.h"

namespace assert_tidy {
namespace {

bool isExpression(ArrayRef<Definition> All) {
  return !All.empty() && llvm::all_of(All, [](const Definition &D) {
    return D.File->is(D.Body.Begin, tok::l_paren) &&
           D.File->skip(D.Body.Begin) == D.Body.End &&
           !D.File->is(D.Body.Begin + 1, tok::l_brace);
  });
}

/// A project's own macro may be a statement, and may not be constexpr or C.
bool canUseHouse(const Case &C, Row Line) {
  const Source &File = C.In.Tokens;
  const HouseMacro &House = C.In.config().house(Line);
  return !House.Name.empty() && !C.Site.OnlyRename && C.Site.Close &&
         !C.Where.IsConstexpr &&
         ((C.Site.IsStatement && !File.inDirective(C.Site.Name)) ||
          isExpression(C.Macros.definitions(House.Name))) &&
         llvm::none_of(C.Macros.definitions(House.Name),
                       [&](const Definition &D) {
                         return (D.File == &File &&
                                 File[D.Name].Offset > C.Site.At.Offset) ||
                                (C.MayBeC && usesCxx(*D.File));
                       });
}

/// The project's own macro for the row, or else the runtime's.
template <Row Line> Fix check(const Case &C) {
  Row House =
      Line == Row::Unreachable && !canUseHouse(C, Line) ? Row::Internal : Line;
  if (!canUseHouse(C, House))
    return C.Write.runtimeCheck(C.Site, C.Where, Line);
  Fix F = C.Write.houseCheck(C.Site, C.Where, House);
  StringRef Name = C.In.config().house(House).Name;
  if (Line != Row::Assert && Line != Row::Device &&
      (C.Macros.definitions(Name).empty() ||
       C.Macros.reaches(Name, [](StringRef Word) {
         return Word.contains_insensitive("throw");
       })))
    F.Throws = ("whatever " + Name + " throws").str();
  return F;
}

bool isWholeStatement(const Case &C) {
  return C.Site.IsPlain && C.Site.IsStatement && C.Where.InBlock &&
         !C.Site.OnlyRename;
}

bool hasCommentBesideMessage(const Source &File, const Call &C) {
  return !C.Message.empty() &&
         llvm::any_of(Range{C.Name, C.Close + 1}.indices(), [&](unsigned I) {
           return !(C.Condition.contains(I) && C.Condition.contains(I + 1)) &&
                  File.Text.slice(File.endOf(I), File[I + 1].Offset)
                      .contains('/');
         });
}

bool canSpellThrow(const Case &C) {
  return !canUseHouse(C, Row::Argument) && C.MayThrowOutright &&
         C.Where.CanSpellThrow && isWholeStatement(C) && !C.Where.IsConstexpr &&
         !hasCommentBesideMessage(C.In.Tokens, C.Site);
}

bool throwsOnHost(const Case &C) {
  return C.MayThrow && !C.Where.IsDevice && !C.HasTwin;
}
bool isUnreachable(const Case &C) {
  return C.Site.AlwaysFails && !C.Site.OnlyRename;
}
bool never(const Case &) { return false; }

struct Remedy {
  StringRef Name;
  bool (*Applies)(const Case &);
  /// Whether it is an alternative where another row wins.
  bool (*IsOnOffer)(const Case &);
  Fix (*Write)(const Case &);
};

const Remedy Remedies[] = {
    {"static-assert",
     [](const Case &C) {
       return isWholeStatement(C) && C.Where.Constant == Surroundings::True;
     },
     [](const Case &C) {
       return isWholeStatement(C) &&
              C.Where.Constant == Surroundings::Dependent;
     },
     [](const Case &C) { return C.Write.staticAssert(C.Site, C.Where); }},
    {"always-on-twin", [](const Case &C) { return C.HasTwin; }, never,
     [](const Case &C) { return C.Write.twin(C.Site); }},
    {"device-check", [](const Case &C) { return C.Where.IsDevice; }, never,
     check<Row::Device>},
    {"throw",
     [](const Case &C) {
       return throwsOnHost(C) && C.Where.BlamesCaller && canSpellThrow(C);
     },
     [](const Case &C) { return throwsOnHost(C) && canSpellThrow(C); },
     [](const Case &C) { return C.Write.explicitThrow(C.Site, C.Where); }},
    {"argument-check",
     [](const Case &C) { return throwsOnHost(C) && C.Where.BlamesCaller; },
     [](const Case &C) {
       return throwsOnHost(C) && !C.Site.AlwaysFails && !canSpellThrow(C);
     },
     check<Row::Argument>},
    {"unreachable",
     [](const Case &C) { return throwsOnHost(C) && isUnreachable(C); },
     [](const Case &C) { return throwsOnHost(C) && isUnreachable(C); },
     check<Row::Unreachable>},
    {"internal-check", throwsOnHost,
     [](const Case &C) { return throwsOnHost(C) && !isUnreachable(C); },
     check<Row::Internal>},
    {"never-throwing-check", [](const Case &) { return true; }, throwsOnHost,
     check<Row::Assert>},
};

} // namespace

std::vector<Fix> remediesFor(const Case &C, bool OfferThrows) {
  std::vector<Fix> Fixes;
  auto Add = [&](const Remedy &R) {
    Fixes.push_back(R.Write(C));
    Fixes.back().Remedy = R.Name;
  };
  const Remedy *Winner =
      llvm::find_if(Remedies, [&](const Remedy &R) { return R.Applies(C); });
  Add(*Winner);
  Case Offer = C;
  Offer.MayThrow |= OfferThrows;
  // What the compiler proves needs no other cure.
  for (const Remedy &R : Remedies)
    if (Winner != Remedies && &R != Winner && R.IsOnOffer(Offer))
      Add(R);
  return Fixes;
}

size_t rankOfRemedy(StringRef Name) {
  return llvm::find_if(Remedies,
                       [&](const Remedy &R) { return R.Name == Name; }) -
         Remedies;
}

bool mayBeC(const Source &File) {
  FileKind Kind = kindOf(File.Path);
  return Kind == FileKind::C || (Kind == FileKind::Header && !usesCxx(File));
}

bool usesCxx(const Source &File) {
  return llvm::any_of(includesOf(File),
                      [&](const Include &I) {
                        return I.isStandardCxx() &&
                               !File.isConditional(I.Line.Begin);
                      }) ||
         llvm::any_of(File.code().indices(), [&](unsigned I) {
           return (File.is(I, tok::coloncolon) ||
                   isOneOf(File.spelling(I),
                           {"namespace", "template", "class"})) &&
                  !isGuardedBy(File, I, "__cplusplus");
         });
}

} // namespace assert_tidy
