#include "workspace/RuntimeText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace assert_tidy {

static constexpr StringRef Opening =
    "/* NOLINTBEGIN */ /* clang-format off */\n";

/// With each of the runtime's headers in place of its first #include.
static std::string paste(StringRef Name, llvm::StringSet<> &Seen) {
  static constexpr std::pair<StringRef, StringRef> Headers[] = {
#include "RuntimeHeaders.inc"
  };
  if (!Seen.insert(Name).second)
    return "";
  std::string Text;
  StringRef Source = llvm::find_if(Headers, [&](const auto &Header) {
                       return Header.first == Name;
                     })->second;
  for (StringRef Line : llvm::split(Source.rtrim('\n'), '\n'))
    if (StringRef Other = Line;
        Other.consume_front("#include \"") && Other != "checked.h\"")
      Text += paste(Other.drop_back(), Seen);
    else
      Text += (Line + "\n").str();
  return Text;
}

static std::string replaced(StringRef Text, StringRef Old, const Twine &New) {
  return llvm::join(llvm::split(Text, Old), New.str());
}

std::string runtimeParts(RuntimeLevel From, RuntimeLevel To,
                         StringRef ProjectName) {
  constexpr std::pair<RuntimeLevel, StringRef> Parts[] = {
      {RuntimeLevel::C, "core.h"},
      {RuntimeLevel::Cxx, "cxx.h"},
      {RuntimeLevel::Device, "fail_device.h"}};
  llvm::StringSet<> Seen;
  std::string Text = From == RuntimeLevel::None ? Opening.str() : "\n";
  for (auto [Level, Name] : Parts)
    if (From < Level && Level <= To)
      Text += paste(Name, Seen);
  Text.pop_back();
  return replaced(Text, "CHECKED_PROJECT \"library\"",
                  "CHECKED_PROJECT \"" + ProjectName + "\"");
}

std::string cudaHeaderText(StringRef MainName) {
  llvm::StringSet<> Seen;
  std::string Text = replaced(paste("checked_cuda.h", Seen), "\"checked.h\"",
                              "\"" + MainName + "\"");
  return (Opening + StringRef(Text).drop_back() + RuntimeClosing).str();
}

} // namespace assert_tidy
