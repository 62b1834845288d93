// Turns plain structs into bytes and back, for a cache on this machine. A
// struct that owns memory lists its members in `fields(Visitor &)`.
#pragma once

#include "support/Hash.h"
#include <cstring>

namespace assert_tidy {

class ByteWriter {
public:
  template <typename... Values> void operator()(Values &...All) {
    (write(All), ...);
  }

  std::string Bytes;

private:
  template <typename T> void write(T &Value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      Bytes.append(reinterpret_cast<const char *>(&Value), sizeof(T));
    else
      Value.fields(*this);
  }
  void write(std::string &Text) {
    uint32_t Size = Text.size();
    write(Size);
    Bytes += Text;
  }
  template <typename T> void write(std::vector<T> &Items) {
    uint32_t Size = Items.size();
    write(Size);
    for (T &Item : Items)
      write(Item);
  }
};

/// The bytes must be those that a ByteWriter made of the same type.
class ByteReader {
public:
  explicit ByteReader(const char *Next) : Next(Next) {}

  template <typename... Values> void operator()(Values &...All) {
    (read(All), ...);
  }

private:
  template <typename T> void read(T &Value) {
    if constexpr (std::is_trivially_copyable_v<T>)
      std::memcpy(&Value, std::exchange(Next, Next + sizeof(T)), sizeof(T));
    else
      Value.fields(*this);
  }
  void read(std::string &Text) {
    uint32_t Size = 0;
    read(Size);
    Text.assign(std::exchange(Next, Next + Size), Size);
  }
  template <typename T> void read(std::vector<T> &Items) {
    uint32_t Size = 0;
    read(Size);
    Items.resize(Size);
    for (T &Item : Items)
      read(Item);
  }

  const char *Next;
};

/// `Key` says what the value was made from, and by which program.
template <typename T> std::string serialise(uint64_t Key, T &Value) {
  ByteWriter Out;
  Out(Value);
  uint64_t Seal = hashOf(Key, Out.Bytes);
  Out(Seal);
  return std::move(Out.Bytes);
}

/// Returns nothing for bytes that are damaged or were made with another key.
template <typename T>
std::optional<T> deserialise(uint64_t Key, StringRef Bytes) {
  uint64_t Seal = 0;
  if (Bytes.size() < sizeof(Seal))
    return std::nullopt;
  Bytes = Bytes.drop_back(sizeof(Seal));
  ByteReader(Bytes.end())(Seal);
  if (Seal != hashOf(Key, Bytes))
    return std::nullopt;
  T Value;
  ByteReader(Bytes.begin())(Value);
  return Value;
}

} // namespace assert_tidy
