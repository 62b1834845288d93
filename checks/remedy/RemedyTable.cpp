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

HouseMacro houseOf(const Case &C, Row Line) {
  return C.BuildsOn ? C.BuildsOn->house(Line) : C.In.config().house(Line);
}

/// A project's own macro may be a statement, and may not be constexpr or C.
bool canUseHouse(const Case &C, Row Line) {
  const Source &File = C.In.Tokens;
  HouseMacro House = houseOf(C, Line);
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

bool mayThrow(const Case &C, const HouseMacro &House) {
  return !House.NeverThrows &&
         (C.Macros.definitions(House.Name).empty() ||
          C.Macros.reaches(House.Name, [](StringRef Word) {
            return Word.contains_insensitive("throw");
          }));
}

/// The project's own macro for the row, or else the runtime's.
template <Row Line> Fix check(const Case &C) {
  Row House =
      Line == Row::Unreachable && !canUseHouse(C, Line) ? Row::Internal : Line;
  if (!canUseHouse(C, House))
    return C.Write.runtimeCheck(C.Site, C.Where, Line);
  HouseMacro Macro = houseOf(C, House);
  Fix F = C.Write.houseCheck(C.Site, C.Where, House, Macro);
  if (Line != Row::Assert && Line != Row::Device && C.MayThrow &&
      mayThrow(C, Macro))
    F.Throws = "whatever " + Macro.Name + " throws";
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
         llvm::none_of(
             C.Where.Operands,
             [](const Operand &O) { return O.Type == Operand::Dependent; }) &&
         C.Where.CanSpellThrow && isWholeStatement(C) && !C.Where.IsConstexpr &&
         !hasCommentBesideMessage(C.In.Tokens, C.Site);
}

bool throwsOnHost(const Case &C) {
  return C.MayThrow && !C.Where.IsDevice && !C.HasTwin;
}
bool isUnreachable(const Case &C) {
  return C.Site.AlwaysFails && !C.Site.OnlyRename;
}
bool canGuard(const Case &C) {
  return isWholeStatement(C) && !C.HasTwin &&
         !C.In.Tokens.inDirective(C.Site.Name) &&
         !hasCommentBesideMessage(C.In.Tokens, C.Site);
}
bool canReturn(const Case &C) {
  return C.Found.Refuses && canGuard(C) && C.Where.CanSpellThrow &&
         !C.Where.IsDevice && C.In.config().house(Row::Argument).Name.empty();
}
/// One that returns an error, say, serves where nothing may be thrown.
bool hasQuietArgumentMacro(const Case &C) {
  HouseMacro House = houseOf(C, Row::Argument);
  return C.Where.BlamesCaller && !C.HasTwin && canUseHouse(C, Row::Argument) &&
         (C.MayBeC || !mayThrow(C, House)) &&
         (C.Found.MayLeave || !C.Macros.reaches(House.Name, [](StringRef Word) {
           return Word == "return";
         }));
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
    {"error-return",
     [](const Case &C) { return canReturn(C) && C.Found.NoReturn.empty(); },
     canReturn,
     [](const Case &C) {
       return C.Write.errorReturn(C.Site, C.Where, *C.Found.Refuses);
     }},
    {"framework-abort",
     [](const Case &C) {
       return C.BuildsOn && !C.BuildsOn->Abort.empty() && canGuard(C) &&
              !(throwsOnHost(C) && C.Where.BlamesCaller && canSpellThrow(C));
     },
     never,
     [](const Case &C) {
       return C.Write.abortWith(C.Site, C.Where, C.BuildsOn->Abort);
     }},
    {"device-check", [](const Case &C) { return C.Where.IsDevice; }, never,
     check<Row::Device>},
    {"throw",
     [](const Case &C) {
       return throwsOnHost(C) && canSpellThrow(C) &&
              (C.Where.BlamesCaller || !canUseHouse(C, Row::Internal));
     },
     [](const Case &C) { return throwsOnHost(C) && canSpellThrow(C); },
     [](const Case &C) { return C.Write.explicitThrow(C.Site, C.Where); }},
    {"argument-check",
     [](const Case &C) {
       return (throwsOnHost(C) && C.Where.BlamesCaller) ||
              hasQuietArgumentMacro(C);
     },
     [](const Case &C) {
       return throwsOnHost(C) && !C.Site.AlwaysFails && !canSpellThrow(C);
     },
     check<Row::Argument>},
    {"unreachable",
     [](const Case &C) { return throwsOnHost(C) && isUnreachable(C); },
     [](const Case &C) { return throwsOnHost(C) && isUnreachable(C); },
     check<Row::Unreachable>},
    {"internal-check",
     // The runtime's would ask for a bug report.
     [](const Case &C) {
       return throwsOnHost(C) &&
              (!C.Where.IsAboutSystem || canUseHouse(C, Row::Internal));
     },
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
