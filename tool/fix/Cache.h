// What earlier runs found, in the user's cache folder. An entry that is
// missing, damaged or out of date is only made again.
#pragma once

#include "support/Serial.h"
#include "llvm/Support/MemoryBuffer.h"

namespace assert_tidy {

class Cache {
public:
  explicit Cache(bool IsOn);
  /// Drops the oldest entries if there are too many.
  ~Cache();

  /// The file for an entry, or "" if there is no cache. `Slot` says what the
  /// entry is about, so that a newer one takes its place.
  std::string pathOf(StringRef Kind, uint64_t Slot) const;

  /// `Key` says what the entry was made from.
  template <typename T>
  std::optional<T> load(StringRef Kind, uint64_t Slot, uint64_t Key) const {
    auto Bytes = llvm::MemoryBuffer::getFile(pathOf(Kind, Slot));
    return Bytes ? deserialise<T>(hashOf(Build, Key), (*Bytes)->getBuffer())
                 : std::nullopt;
  }
  template <typename T>
  void store(StringRef Kind, uint64_t Slot, uint64_t Key, T &Value) const {
    if (isOn())
      write(pathOf(Kind, Slot), serialise(hashOf(Build, Key), Value));
  }

  bool isOn() const { return !Folder.empty(); }
  static void write(StringRef Path, StringRef Bytes);

private:
  std::string Folder;
  /// Tells this build of the program, and of Clang, from any other.
  uint64_t Build = 0;
};

} // namespace assert_tidy
