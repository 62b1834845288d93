#include "verify/CompilerOutput.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace assert_tidy {

/// Takes a place off the front of the line. A path may hold spaces and colons.
static std::optional<Complaint::Location> takePlace(StringRef &Line) {
  for (size_t At = 1; (At = Line.find_first_of(":(", At)) != StringRef::npos;
       ++At) {
    Complaint::Location Place = {Line.take_front(At).str()};
    StringRef Rest = Line.drop_front(At + 1);
    if (Rest.consumeInteger(10, Place.Line) ||
        (Line[At] == '(' && !Rest.consume_front(")")))
      continue;
    if (StringRef After = Rest;
        After.consume_front(":") && !After.consumeInteger(10, Place.Column))
      Rest = After;
    if (Rest.consume_front(":") || Rest.consume_front(",") || Rest.empty()) {
      Line = Rest.ltrim();
      return Place;
    }
  }
  return std::nullopt;
}

std::vector<Complaint> readComplaints(StringRef Output) {
  std::vector<Complaint> All;
  // GCC names the includes and the instantiations first, and the rest
  // afterwards.
  std::vector<Complaint::Location> Leading;
  for (StringRef Line : llvm::split(Output, '\n')) {
    StringRef Rest = Line.trim();
    bool IsInclude = Rest.consume_front("In file included from ") ||
                     Rest.consume_front("from ");
    if (Line.starts_with(" ") && !IsInclude) {
      // nvcc's own way of naming an instantiation, and GCC's of an inlined
      // call.
      if (auto [Before, After] = Rest.rsplit(" at line ");
          !All.empty() && After.contains(" of "))
        if (unsigned Number = 0;
            llvm::to_integer(After.split(' ').first, Number))
          All.back().Places.push_back(
              {After.split(" of ").second.trim().str(), Number});
      if (StringRef Caller = Rest.rsplit(" at ").second;
          Rest.starts_with("inlined from"))
        if (std::optional<Complaint::Location> Place = takePlace(Caller))
          Leading.push_back(*Place);
      continue;
    }
    std::optional<Complaint::Location> Place = takePlace(Rest);
    if (!Place)
      continue;
    Place->IsInclude = IsInclude;
    auto [Kind, Message] = Rest.split(": ");
    Kind = Kind.split(" #").first;
    if (isOneOf(Kind,
                {"warning", "error", "fatal error", "catastrophic error"})) {
      All.push_back({Kind == "warning" ? Complaint::Warning
                     : Kind == "error" ? Complaint::Error
                                       : Complaint::Fatal,
                     Message.str(),
                     {*Place}});
      llvm::append_range(All.back().Places, llvm::reverse(Leading));
      Leading.clear();
    } else if (Kind == "note" && !All.empty()) {
      All.back().Places.push_back(*Place);
      Leading.clear();
    } else {
      Leading.push_back(*Place);
    }
  }
  return All;
}

std::vector<Complaint::Location> placesIn(StringRef Line) {
  static const llvm::Regex Pattern(
      "([^[:space:]\"'(:]+\\.[[:alpha:]+]+)[:(]([0-9]+)");
  std::vector<Complaint::Location> Places;
  for (SmallVector<StringRef> Match; Pattern.match(Line, &Match);
       Line = Line.drop_front(Match[0].end() - Line.begin()))
    if (unsigned Number = 0; llvm::to_integer(Match[2], Number))
      Places.push_back({Match[1].str(), Number});
  return Places;
}

} // namespace assert_tidy
