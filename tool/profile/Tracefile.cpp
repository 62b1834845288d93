#include "profile/Tracefile.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

class LineCounts::Reader {
public:
  Reader(LineCounts &Out, const ProjectFiles &Files) : Out(Out) {
    for (const LoadedFile *File : Files.files())
      ByName[llvm::sys::path::filename(File->path())].push_back(File);
  }

  Error read(StringRef Text) {
    size_t Number = 0;
    for (StringRef Line : llvm::split(Text.substr(contentStart(Text)), '\n')) {
      ++Number;
      if (Error E = readLine(Line.rtrim(" \r")))
        return failure("line " + Twine(Number) + ": " + toString(std::move(E)));
    }
    if (InRecord)
      return failure("it is cut short: its last record  has no "
                     "'end_of_record'; take a new profile");
    if (Other.empty() && Checked.empty())
      return failure(
          "it is empty; run the program, and then collect its counts");
    if (Checked.empty())
      return failure("none of its files, such as " + Other +
                     ", is library code of this project; take the profile from "
                     "a build of these sources");
    for (const auto &[File, Seen] : Checked)
      if (3 * Seen.Misplaced > Seen.Functions)
        return stale(
            *File, "its functions are not on the lines that the profile gives");
    return HasRun ? Error::success()
                  : failure("it is empty: no line of the library ran; profile "
                            "a program that uses it");
  }

private:
  struct Known {
    std::vector<StringRef> Lines;
    /// Each function is judged once, however many units have it.
    llvm::DenseSet<unsigned> Starts;
    size_t Functions = 0, Misplaced = 0;
  };

  static Error stale(const LoadedFile &File, const Twine &Sign) {
    return failure("it is stale: " + File.Found.Shown +
                   " has changed since, as " + Sign + "; take a new profile");
  }

  Error readLine(StringRef Line) {
    auto [Tag, Rest] = Line.split(':');
    if (Tag == "DA" && InRecord)
      return readCount(Rest);
    if (Tag == "SF" && !InRecord)
      enter(Rest);
    else if (Line == "end_of_record")
      InRecord = false;
    else if (Tag == "FN" && InRecord)
      readFunction(Rest);
    else if (!Line.empty() && !Line.starts_with("#") &&
             (Tag == "DA" || Tag == "SF" || Tag.size() == Line.size() ||
              Tag.size() > 4 || !llvm::all_of(Tag, llvm::isUpper)))
      return failure(
          "this is no line of an lcov tracefile; 'lcov --capture', 'gcovr "
          "--lcov' and 'llvm-cov export -format=lcov' write one");
    return Error::success();
  }

  /// The profile may come from another checkout, so a file is known by the end
  /// of its path.
  void enter(StringRef Written) {
    InRecord = true;
    std::string Path = absolutePath("/", Written);
    File = nullptr;
    auto Found = ByName.find(llvm::sys::path::filename(Path));
    for (const LoadedFile *Each : Found == ByName.end()
                                      ? ArrayRef<const LoadedFile *>()
                                      : ArrayRef(Found->second))
      if (StringRef(Path).ends_with(
              "/" + Each->home().relative(Each->path()).str()) &&
          (!File || Each->path().size() > File->path().size()))
        File = Each;
    // An installed copy of a header is not the project's.
    if (File && (!File->IsLibrary ||
                 (Written.starts_with("/usr/") && Path != File->path())))
      File = nullptr;
    if (!File) {
      Other = Written;
      return;
    }
    Current = &Checked[File];
    if (Current->Lines.empty())
      llvm::append_range(Current->Lines, llvm::split(File->text(), '\n'));
    Counts = &Out.ByPath[File->path()];
    Counts->resize(Current->Lines.size() + 1);
  }

  Error readCount(StringRef Fields) {
    unsigned Line = 0;
    int64_t Count = 0;
    if (Fields.consumeInteger(10, Line) || !Fields.consume_front(",") ||
        Fields.consumeInteger(10, Count) ||
        !(Fields.empty() || Fields.consume_front(",")))
      return failure("expected 'DA:LINE,COUNT'");
    if (Count < 0)
      return failure("the count is negative; build threaded code with "
                     "-fprofile-update=atomic");
    if (!File || !Line)
      return Error::success();
    if (Line >= Counts->size())
      return stale(*File, "it has no line " + Twine(Line));
    // lcov's checksum is the line's MD5, in base 64 with no padding.
    if (Fields.size() == 22 && !(*Counts)[Line] &&
        !StringRef(
             llvm::encodeBase64(llvm::MD5::hash(llvm::arrayRefFromStringRef(
                 Current->Lines[Line - 1].rtrim('\r')))))
             .starts_with(Fields))
      return stale(*File,
                   "the checksum of its line " + Twine(Line) + " differs");
    (*Counts)[Line] = llvm::SaturatingAdd<uint64_t>(
        std::max<uint64_t>((*Counts)[Line], 1), Count);
    HasRun |= Count > 0;
    return Error::success();
  }

  /// gcov gives the line of a function's name, and llvm-cov that of its brace.
  void readFunction(StringRef Fields) {
    unsigned Line = 0;
    if (!File || Fields.consumeInteger(10, Line) || !Line ||
        Line >= Counts->size() || !Current->Starts.insert(Line).second)
      return;
    std::string Name = Fields.rsplit(',').second.str();
    Name.erase(0, Name.rfind(':') + 1);
    if (llvm::ItaniumPartialDemangler Demangler;
        !Demangler.partialDemangle(Name.c_str()))
      if (std::unique_ptr<char, decltype(&std::free)> Base(
              Demangler.getFunctionBaseName(nullptr, nullptr), std::free);
          Base)
        Name = Base.get();
    // A macro or the compiler may have made the function.
    if (!isIdentifier(Name) || !File->text().contains(Name))
      return;
    StringRef Text = Current->Lines[Line - 1];
    ++Current->Functions;
    Current->Misplaced += !Text.contains(Name) && !Text.contains('{') &&
                          !isAllCaps(Text.trim().split('(').first);
  }

  LineCounts &Out;
  llvm::StringMap<SmallVector<const LoadedFile *, 1>> ByName;
  std::map<const LoadedFile *, Known> Checked;
  /// Of the record in hand. The file is null if it is not the library's.
  const LoadedFile *File = nullptr;
  Known *Current = nullptr;
  std::vector<uint64_t> *Counts = nullptr;
  std::string Other;
  bool InRecord = false, HasRun = false;
};

Error LineCounts::read(StringRef Path, const ProjectFiles &Files) {
  auto Bytes = llvm::MemoryBuffer::getFile(Path);
  Error E = Bytes ? Reader(*this, Files).read((*Bytes)->getBuffer())
                  : failure(Bytes.getError().message());
  return E ? failure(Path + ": " + toString(std::move(E))) : Error::success();
}

std::optional<uint64_t> LineCounts::at(StringRef Path, unsigned Line) const {
  auto Found = ByPath.find(Path);
  return Found != ByPath.end() && Line < Found->second.size() &&
                 Found->second[Line]
             ? std::optional(Found->second[Line] - 1)
             : std::nullopt;
}

} // namespace assert_tidy
