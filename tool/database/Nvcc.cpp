#include "database/Nvcc.h"
#include "database/Toolkit.h"
#include "project/Project.h"
#include "workspace/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace assert_tidy {
namespace {

namespace path = llvm::sys::path;

enum class Meaning {
  Forward,
  Standard,
  Language,
  Host,
  Architecture,
  OptionsFile,
  Relocatable,
  Stream,
  Ignore
};

struct ValueOption {
  StringRef Short, Long;
  Meaning Means;
};

constexpr ValueOption ValueOptions[] = {
    {"-I", "--include-path", Meaning::Forward},
    {"-D", "--define-macro", Meaning::Forward},
    {"-U", "--undefine-macro", Meaning::Forward},
    {"-isystem", "--system-include", Meaning::Forward},
    {"-include", "--pre-include", Meaning::Forward},
    {"-std", "--std", Meaning::Standard},
    {"-x", "--x", Meaning::Language},
    {"-Xcompiler", "--compiler-options", Meaning::Host},
    {"-gencode", "--generate-code", Meaning::Architecture},
    {"-arch", "--gpu-architecture", Meaning::Architecture},
    {"-optf", "--options-file", Meaning::OptionsFile},
    {"-rdc", "--relocatable-device-code", Meaning::Relocatable},
    {"-default-stream", "--default-stream", Meaning::Stream},
    // These are listed so that their values are not taken for anything else.
    {"-o", "--output-file", Meaning::Ignore},
    {"-ccbin", "--compiler-bindir", Meaning::Ignore},
    {"-code", "--gpu-code", Meaning::Ignore},
    {"-MF", "--dependency-output", Meaning::Ignore},
    {"-MT", "--dependency-target-name", Meaning::Ignore},
    {"-Xptxas", "--ptxas-options", Meaning::Ignore},
    {"-Xlinker", "--linker-options", Meaning::Ignore},
    {"-Xnvlink", "--nvlink-options", Meaning::Ignore},
    {"-Xfatbin", "--fatbin-options", Meaning::Ignore},
    {"-Xcudafe", "--cudafe-options", Meaning::Ignore},
};

/// Splits at commas, except after a backslash or between quotes.
std::vector<std::string> splitValues(StringRef List) {
  std::vector<std::string> Values(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    Quoted ^= List[I] == '"';
    if (List[I] == ',' && !Quoted)
      Values.emplace_back();
    else
      Values.back() += List[I += List.substr(I).starts_with("\\,")];
  }
  return Values;
}

std::vector<std::string> splitWords(StringRef Text) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

class Translator {
public:
  explicit Translator(
      llvm::function_ref<Expected<std::string>(StringRef)> ReadFile)
      : ReadFile(ReadFile) {}

  Error read(ArrayRef<std::string> Words) {
    for (size_t I = 0; I < Words.size(); ++I) {
      StringRef Word = Words[I], Value;
      const ValueOption *Option =
          llvm::find_if(ValueOptions, [&](const ValueOption &O) {
            StringRef Name = Word.split('=').first;
            return Name == O.Short || Name == O.Long ||
                   (O.Means == Meaning::Forward && Word.starts_with(O.Short) &&
                    O.Short != "-include");
          });
      if (Option == std::end(ValueOptions)) {
        readFlag(Word);
        continue;
      }
      Value = Word.drop_front(
          (Word.starts_with("--") ? Option->Long : Option->Short).size());
      if (!Value.consume_front("=") && Value.empty() && I + 1 < Words.size())
        Value = Words[++I];
      if (Error E = readValue(*Option, Value))
        return E;
    }
    return Error::success();
  }

  std::vector<std::string> command(StringRef Toolkit) const {
    bool IsCuda = Language.empty()
                      ? llvm::any_of(Inputs,
                                     [](StringRef Input) {
                                       return Input.ends_with(".cu");
                                     })
                      : Language == "cu";
    bool IsC = Language.empty()
                   ? !Inputs.empty() && kindOf(Inputs[0]) == FileKind::C
                   : Language == "c";
    std::vector<std::string> Result = {IsC ? "clang" : "clang++"};
    if (IsCuda) {
      Result.insert(
          Result.end(),
          {"-xcuda", ("--cuda-path=" + Toolkit).str(),
           "--cuda-gpu-arch=sm_" + (Architecture.empty() ? "75" : Architecture),
           "--no-cuda-version-check", "-Wno-unknown-cuda-version"});
      llvm::append_range(Result, CudaFlags);
    }
    llvm::append_range(Result, Flags);
    for (const std::string &Flag : MachineFlags) {
      if (IsCuda)
        Result.emplace_back("-Xarch_host");
      Result.push_back(Flag);
    }
    // From CUDA 13, Thrust and CUB have a folder of their own.
    for (StringRef Folder : {"include/cccl", "include"})
      Result.insert(Result.end(), {"-isystem", joinPath(Toolkit, Folder)});
    Result.emplace_back("-c");
    llvm::append_range(Result, Inputs);
    return Result;
  }

private:
  void readFlag(StringRef Word) {
    StringRef Name = Word.ltrim('-');
    if (Name.size() == Word.size()) {
      if (kindOf(Word) != FileKind::Other)
        Inputs.push_back(Word.str());
    } else if (isOneOf(Name, {"extended-lambda", "expt-extended-lambda"})) {
      CudaFlags.emplace_back("-D__CUDACC_EXTENDED_LAMBDA__");
    } else if (Name == "expt-relaxed-constexpr") {
      CudaFlags.emplace_back("-D__CUDACC_RELAXED_CONSTEXPR__");
    } else if (isOneOf(Name, {"dc", "device-c"})) {
      CudaFlags.emplace_back("-fgpu-rdc");
    } else if (isOneOf(Name, {"noeh", "no-exceptions"})) {
      Flags.emplace_back("-fno-exceptions");
    } else if (isOneOf(Word, {"-fexceptions", "-fno-exceptions", "-fno-rtti",
                              "-fopenmp", "-pthread", "-fPIC"})) {
      Flags.push_back(Word.str());
    } else if (Word.starts_with("-march=") || Word.starts_with("-mavx") ||
               Word.starts_with("-msse") ||
               isOneOf(Word, {"-mfma", "-mf16c", "-mpopcnt", "-mbmi2"})) {
      MachineFlags.push_back(Word.str());
    }
  }

  Error readValue(const ValueOption &Option, StringRef Value) {
    switch (Option.Means) {
    case Meaning::Forward:
      for (const std::string &Item : splitValues(Value))
        Flags.insert(Flags.end(), {Option.Short.str(), Item});
      break;
    case Meaning::Standard:
      Flags.push_back(("-std=" + Value).str());
      break;
    case Meaning::Language:
      Language = Value;
      break;
    case Meaning::Architecture:
      readArchitecture(Value);
      break;
    case Meaning::Relocatable:
      if (Value == "true")
        CudaFlags.emplace_back("-fgpu-rdc");
      break;
    case Meaning::Stream:
      if (Value == "per-thread")
        Flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      break;
    case Meaning::Host:
    case Meaning::OptionsFile:
      return readNested(Value, Option.Means == Meaning::OptionsFile);
    case Meaning::Ignore:
      break;
    }
    return Error::success();
  }

  Error readNested(StringRef List, bool AreFiles) {
    // Options files can name each other, and so go round for ever.
    constexpr unsigned MaxLists = 256;
    if (++Lists > MaxLists)
      return failure("more than " + Twine(MaxLists) +
                     " options files and -Xcompiler lists in one command");
    std::vector<std::string> Words;
    for (const std::string &Item : splitValues(List)) {
      Expected<std::string> Text = AreFiles ? ReadFile(Item) : Item;
      if (!Text)
        return failure("--options-file " + Item + ": " +
                       toString(Text.takeError()));
      llvm::append_range(Words, splitWords(*Text));
    }
    return read(Words);
  }

  /// One device pass is parsed, for the newest architecture.
  void readArchitecture(StringRef Value) {
    std::string Name = Value.split('_').second.take_while(llvm::isAlnum).str();
    // The machine that builds may have any GPU, and a family is a part of its
    // first member.
    if (isOneOf(Value, {"native", "all", "all-major"}))
      Name = "90";
    if (StringRef(Name).ends_with("f"))
      Name.back() = 'a';
    if (!Name.empty() && llvm::isDigit(Name[0]) &&
        StringRef(Name).compare_numeric(Architecture) > 0)
      Architecture = Name;
  }

  llvm::function_ref<Expected<std::string>(StringRef)> ReadFile;
  std::vector<std::string> Flags, CudaFlags, MachineFlags, Inputs;
  std::string Language, Architecture;
  unsigned Lists = 0;
};

} // namespace

bool isNvcc(StringRef Program) { return path::stem(Program) == "nvcc"; }

std::vector<std::string> inlineOptionsFiles(ArrayRef<std::string> Command,
                                            StringRef Folder) {
  std::vector<std::string> Words;
  for (size_t I = 0; I < Command.size(); ++I) {
    auto [Name, List] = StringRef(Command[I]).split('=');
    if (!isOneOf(Name, {"--options-file", "-optf"})) {
      Words.push_back(Command[I]);
      continue;
    }
    for (const std::string &File : splitValues(
             List.empty() && I + 1 < Command.size() ? Command[++I] : List))
      llvm::append_range(Words,
                         splitWords(llvm::expectedToStdOptional(
                                        readFile(absolutePath(Folder, File)))
                                        .value_or("")));
  }
  return Words;
}

Expected<std::vector<std::string>>
translateNvcc(ArrayRef<std::string> Command, StringRef ToolkitDir,
              llvm::function_ref<Expected<std::string>(StringRef)> ReadFile) {
  Translator T(ReadFile);
  if (Error E = T.read(Command.drop_front(!Command.empty())))
    return E;
  return T.command(ToolkitDir);
}

Expected<std::vector<std::string>>
translateNvcc(ArrayRef<std::string> Command, StringRef Folder, bool MayRun) {
  Expected<std::string> Toolkit = toolkitOf(Command[0], Folder, MayRun);
  if (!Toolkit)
    return Toolkit.takeError();
  Expected<std::vector<std::string>> Result =
      translateNvcc(Command, *Toolkit, [&](StringRef Name) {
        return readFile(absolutePath(Folder, Name));
      });
  if (Result && llvm::is_contained(*Result, "-xcuda"))
    Result->insert(Result->begin() + 1,
                   {"-include", installedPart(NvccShimPath)});
  return Result;
}

} // namespace assert_tidy
