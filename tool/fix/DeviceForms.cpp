#include "fix/DeviceForms.h"
#include "program/Kernels.h"
#include "report/Report.h"

namespace assert_tidy {

bool useDeviceForm(Finding &F, DeviceForm Wanted) {
  if (!F.Preferred || !F.Preferred->HasOtherForms)
    return false;
  bool Traps = Wanted == DeviceForm::Trap;
  std::string &Text = F.Preferred->Edits.front().Text;
  Text.replace(0, Text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_"),
               Traps ? "CHECKED_TRAP" : "CHECKED_RECOVERABLE");
  F.Preferred->Remedy = Traps ? "device-trap" : "device-recoverable";
  F.Preferred->HasOtherForms = !Traps;
  return true;
}

void makeRecoverable(Conversion &C) {
  Kernels Reach(C.Analysed->program());
  Notice Refused = {"Not recoverable, so a failure loses the context"};
  for (auto &[Path, State] : C.States) {
    LineCounter Lines(State.File->text());
    for (Finding &F : State.Findings) {
      if (!F.IsDevice || F.Check != StrippableName ||
          F.Class == Blame::Constant || !C.isApplied(F))
        continue;
      std::string Why = F.Points.empty() ? "nothing compiles it" : "";
      for (SymbolId Point : F.Points)
        Why = Why.empty() ? Reach.whyNotRecoverable(Point) : Why;
      if (Why.empty() && !useDeviceForm(F, DeviceForm::Recoverable))
        Why = "its check is not this release's CHECKED_ASSERT";
      if (!Why.empty())
        Refused.Entries.push_back(
            printable(State.File->Found.Shown + ":" +
                      std::to_string(Lines.seek(F.Offset)) + ": " + Why));
    }
  }
  C.Notices.push_back(std::move(Refused));
  C.redraft(/*Anew=*/true);
}

} // namespace assert_tidy
