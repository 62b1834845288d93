#include "verify/Ptxas.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MathExtras.h"
#include <map>

namespace assert_tidy {

unsigned KernelUse::warps() const {
  // Each quarter of a multiprocessor has 512 registers a lane, handed out by
  // eights.
  unsigned Version = 0;
  (void)StringRef(Architecture).substr(3).consumeInteger(10, Version);
  unsigned Most = Version == 75                                      ? 32
                  : (Version > 80 && Version < 90) || Version >= 110 ? 48
                                                                     : 64;
  return std::min<unsigned>(
      Most, 512 / llvm::alignTo(std::max(Registers, 1U), 8) * 4);
}

std::string KernelUse::plainName() const {
  llvm::ItaniumPartialDemangler Demangler;
  // Under -rdc, a file's own names get a prefix.
  std::string Mangled =
      Name.substr(StringRef(Name).contains("_Z") ? Name.find("_Z") : 0);
  if (Demangler.partialDemangle(Mangled.c_str()))
    return Name;
  std::unique_ptr<char, decltype(&std::free)> Base(
      Demangler.getFunctionBaseName(nullptr, nullptr), std::free);
  return Base ? Base.get() : Name;
}

/// The number just before the words.
static std::optional<unsigned> numberBefore(StringRef Line, StringRef Words) {
  unsigned Number = 0;
  return Line.contains(Words) &&
                 llvm::to_integer(Line.split(Words).first.rsplit(' ').second,
                                  Number)
             ? std::optional(Number)
             : std::nullopt;
}

void DeviceBuild::read(StringRef Output) {
  std::map<std::pair<std::string, std::string>, size_t> Indices;
  for (auto [I, Kernel] : llvm::enumerate(Kernels))
    Indices[{Kernel.Name, Kernel.Architecture}] = I;
  std::vector<StringRef> Serialised;
  std::multimap<StringRef, size_t> Callers;
  std::optional<size_t> Current;
  bool IsOwnFrame = false;
  for (StringRef Line : llvm::split(Output, '\n')) {
    StringRef Quoted = Line.split('\'').second.split('\'').first;
    bool IsLinker = Line.starts_with("nvlink");
    if (Line.contains("are serialized")) {
      Serialised.push_back(Quoted);
    } else if ((IsLinker || Line.starts_with("ptxas")) &&
               !Line.split(':').first.contains("info")) {
      Complaints.push_back(Line.trim().str());
    } else if (Line.contains("Compiling entry function")) {
      std::string Architecture =
          Line.rsplit(" for '").second.trim("' \r").str();
      auto [Entry, IsNew] =
          Indices.try_emplace({Quoted.str(), Architecture}, Kernels.size());
      if (IsNew)
        Kernels.push_back({Quoted.str(), Architecture});
      Current = Entry->second;
      Kernels[*Current].IsSerialised |= llvm::is_contained(Serialised, Quoted);
    } else if (Line.contains("Function properties for") && IsLinker) {
      // It names the target only if there are several.
      StringRef Target = Line.split("(target: ").second.split(')').first;
      auto Found = Indices.lower_bound({Quoted.str(), Target.str()});
      Current = Found != Indices.end() && Found->first.first == Quoted
                    ? std::optional(Found->second)
                    : std::nullopt;
    } else if (Line.contains("Function properties for")) {
      IsOwnFrame =
          Current && Line.trim().ends_with(" " + Kernels[*Current].Name);
      if (Current && !IsOwnFrame)
        Callers.emplace(Line.trim().rsplit(' ').second, *Current);
    } else if (std::optional<unsigned> Count = numberBefore(Line, " registers");
               Count && Current) {
      Kernels[*Current].Registers = *Count;
    } else if (std::optional<unsigned> Bytes =
                   numberBefore(Line, " bytes spill stores");
               Bytes && IsOwnFrame) {
      Kernels[*Current].Spills = *Bytes;
    }
  }
  for (KernelUse &Kernel : Kernels)
    if (llvm::is_contained(Serialised, Kernel.Name) &&
        llvm::count_if(Kernels, [&](const KernelUse &Other) {
          return Other.Name == Kernel.Name;
        }) == 1)
      Kernel.IsSerialised = true;
  // For a call within a pipeline ptxas names the callee. Of its callers, one
  // with a pipeline has the most registers.
  for (StringRef Callee : Serialised) {
    KernelUse *Largest = nullptr;
    for (size_t I :
         llvm::make_second_range(llvm::make_range(Callers.equal_range(Callee))))
      if (!Kernels[I].IsSerialised &&
          (!Largest || Kernels[I].Registers > Largest->Registers))
        Largest = &Kernels[I];
    if (Largest)
      Largest->IsSerialised = true;
  }
}

} // namespace assert_tidy
