#include "remedy/CudaReview.h"
#include "remedy/Rewriter.h"
#include "scan/Suppressions.h"

namespace assert_tidy {
namespace {

Fix rewriteThrow(const Source &File, const CudaSite &Site) {
  unsigned Throw = File.tokenAt(Site.Offset),
           Open = File.tokenAt(Site.Arguments);
  Range Type = {Throw + 1, Open}, Arguments = File.inside(Open);
  std::string Text = ("CHECKED_THROW(" + File.bytes(Type)).str();
  if (!Arguments.empty())
    Text +=
        "," + std::string(File.endOf(Open) == File[Open + 1].Offset ? " " : "");
  Text += File.Text.slice(File.endOf(Open), File[File[Open].Match].Offset);
  return {
      Remedy::DeviceThrow,
      "use CHECKED_THROW, which throws on the host and traps on the device",
      {Site.Offset, File.endOf(File[Open].Match) - Site.Offset, Text + ")"}};
}

bool holdsAssert(const SourceFile &S, const CudaSite &Site) {
  const Call *Next = nextCall(S, Site.Offset);
  return Next && Next->At.Offset < Site.Last;
}

Fix checkResult(const SourceFile &S, const CudaSite &Site, StringRef Macro) {
  const Source &File = *S.File;
  unsigned First = File.tokenAt(Site.Offset), Last = File.tokenAt(Site.Last);
  Fix F{Remedy::CudaCheck, ("check the result with " + Macro).str(), {}};
  if (Site.Kind == CudaSite::Sync) {
    F.Change = {Site.Offset, File.endOf(Last) - Site.Offset,
                (Macro + "(" + File.bytes({First, Last + 1}) + ")").str()};
    return F;
  }
  std::string Check = (Macro + "(cudaGetLastError())").str();
  const Token &Semi = File[Last + 1];
  StringRef Rest =
      File.Text.slice(Semi.Offset, lineEnd(File.Text, Semi.Offset));
  std::optional<StringRef> Indent = leadingBlanks(File.Text, Site.Offset);
  // As the lone body of an `if`, two statements need braces. Adding those would
  // overlap the fix of an assert in a lambda among the arguments.
  if (!Site.InBlock && holdsAssert(S, Site))
    F.Change = {Semi.Offset, 1, ", " + Check + ";"};
  else if (!Site.InBlock)
    F.Change = {
        Site.Offset, Semi.Offset + 1 - Site.Offset,
        ("{ " + File.bytes({First, Last + 2}) + " " + Check + "; }").str()};
  else if (StringRef Tail = Rest.drop_front().trim();
           Indent &&
           (Tail.empty() || (Tail.starts_with("//") && !Tail.ends_with("\\"))))
    F.Change = {Semi.Offset, static_cast<unsigned>(Rest.size()),
                (Rest + newlineOf(File.Text) + *Indent + Check + ";").str()};
  else
    F.Change = {Semi.Offset, 1, "; " + Check + ";"};
  return F;
}

Finding reviewSite(const SourceFile &S, const CudaSite &Site, bool BuildsForHip,
                   Rewriter &Write) {
  const Source &File = *S.File;
  Finding F;
  F.Offset = Site.Offset;
  F.Length = File[File.tokenAt(Site.Offset)].Length;
  F.IsDevice = Site.Kind == CudaSite::Throw;
  F.Check = F.IsDevice ? DeviceThrowName : UncheckedLaunchName;
  F.Message = F.IsDevice ? "device code cannot throw"
              : Site.Kind == CudaSite::Launch
                  ? "nothing reads this launch's error before the function ends"
                  : "the result of " + quote(Site.Callee) +
                        " is discarded, which hides a failed kernel";
  F.Function = Site.Function;
  F.IsPublic = Site.IsPublic;
  F.InLoop = Site.InLoop;
  F.IsCompiled = true;
  F.Reason = Site.NoFix;
  if (F.Reason.empty() && Site.Kind == CudaSite::Launch &&
      !File.is(File.tokenAt(Site.Last) + 1, tok::semi))
    F.Reason = "the launch is not a statement of its own";
  if (F.Reason.empty() && Site.Kind != CudaSite::Launch && holdsAssert(S, Site))
    F.Reason = "its arguments hold an assert, which is fixed first";
  if (F.Reason.empty() && !F.IsDevice && BuildsForHip)
    F.Reason =
        "the project also builds for HIP, where CHECKED_CUDA does not exist";
  if (!F.Reason.empty())
    return F;

  bool Throws = Site.MayThrow && S.Config->Exceptions;
  F.Preferred =
      F.IsDevice ? rewriteThrow(File, Site)
                 : checkResult(S, Site,
                               Throws ? "CHECKED_CUDA" : "CHECKED_CUDA_ASSERT");
  F.Preferred->Includes = {
      Write.runtimeHeader(F.IsDevice ? "checked.h" : "checked_cuda.h")};
  F.Preferred->NeedsRuntime = true;
  if (Throws && !F.IsDevice)
    F.Preferred->Throws = "checked::cuda_error";
  return F;
}

} // namespace

bool mayWaitForDevice(StringRef Text) {
  return Text.contains("cudaMemcpy") ||
         (Text.contains("Synchronize") && Text.contains("cuda"));
}

std::vector<Finding> reviewCuda(const SourceFile &S,
                                std::vector<CudaSite> Sites,
                                const MacroTable &Code) {
  // Of several readings of one place, the most cautious comes first.
  llvm::sort(Sites, [](const CudaSite &A, const CudaSite &B) {
    return std::tie(A.Offset, B.NoFix, A.MayThrow) <
           std::tie(B.Offset, A.NoFix, B.MayThrow);
  });
  Rewriter Write(S);
  std::vector<Finding> Findings;
  if (Sites.empty())
    return Findings;
  bool BuildsForHip = llvm::any_of(Code.files(), [](const Source *File) {
    return File->Text.contains("hip/hip_runtime.h");
  });
  Suppressions Throws(S.File->Text, DeviceThrowName),
      Launches(S.File->Text, UncheckedLaunchName);
  for (const CudaSite &Site : Sites)
    if ((Findings.empty() || Findings.back().Offset != Site.Offset) &&
        !(Site.Kind == CudaSite::Throw ? Throws : Launches).covers(Site.Offset))
      Findings.push_back(reviewSite(S, Site, BuildsForHip, Write));
  return Findings;
}

} // namespace assert_tidy
