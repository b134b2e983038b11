#pragma once

#include <string>
#include <string_view>

#include "throng/net/varint.hpp"

namespace throng {

// A frame is a varint length and then that many bytes of one protobuf message.

/// An empty frame. A client sends one to learn whether a server is still there, and gets one back.
inline constexpr std::string_view ping_frame{"\0", 1};

template <class Message>
void append_frame(std::string& out, const Message& message) {
  const size_t size = message.ByteSizeLong();
  append_varint(out, size);
  out.resize(out.size() + size);
  message.SerializeWithCachedSizesToArray(
      reinterpret_cast<uint8_t*>(out.data() + out.size() - size));
}

template <class Message>
std::string framed(const Message& message) {
  std::string out;
  append_frame(out, message);
  return out;
}

template <class Message>
[[nodiscard]] bool parse(Message& message, std::string_view bytes) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

enum class Framing : uint8_t { Whole, Partial, Oversized };

/// Takes one whole frame off the front of `bytes`, and otherwise leaves them alone. An oversized
/// frame is known from its length, before any of it is buffered.
inline Framing take_frame(std::string_view& bytes, size_t largest, std::string_view& frame) {
  std::string_view rest = bytes;
  const auto size = take_varint(rest);
  if (!size) return bytes.size() < longest_varint ? Framing::Partial : Framing::Oversized;
  if (*size > largest) return Framing::Oversized;
  if (*size > rest.size()) return Framing::Partial;

  frame = rest.substr(0, *size);
  bytes = rest.substr(*size);
  return Framing::Whole;
}

}  // namespace throng
