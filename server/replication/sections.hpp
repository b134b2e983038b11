#pragma once

#include <string>
#include <string_view>

#include "throng/net/varint.hpp"

#include "client.pb.h"

namespace throng {

/// Whose objects a message is about: those in view, or the client's own.
enum class Stream : uint8_t { View, Own };

/// One tick's encoded news for one client.
struct Sections {
  bool empty() const { return left.empty() && changed.empty() && entered.empty(); }

  std::string_view left;
  std::string_view changed;
  std::string_view entered;
};

/// Appends them as a framed ServerMessage, unless they are empty. The tags are written by hand
/// because this runs for every client in every tick, and the bytes are ready.
inline void append_sections(std::string& out, wire::Encoding encoding, Stream stream,
                            const Sections& sections) {
  using Message = wire::ServerMessage;
  const auto field_size = [](size_t size) { return size == 0 ? 0 : 1 + varint_size(size) + size; };
  const auto begin_field = [&](int number, size_t size) {
    constexpr int length_delimited = 2;
    out.push_back(static_cast<char>((number << 3) | length_delimited));
    append_varint(out, size);
  };

  if (sections.empty()) return;
  const auto& [left, changed, entered] = sections;
  if (encoding == wire::NAMED) {
    const size_t size = left.size() + changed.size() + entered.size();
    append_varint(out, field_size(size));
    begin_field(Message::kNamedFieldNumber, size);
    out.append(left).append(changed).append(entered);
    return;
  }

  append_varint(out,
                field_size(left.size()) + field_size(changed.size()) + field_size(entered.size()));
  int number = stream == Stream::View ? Message::kLeftFieldNumber : Message::kOwnLeftFieldNumber;
  for (const std::string_view section : {left, changed, entered}) {
    if (!section.empty()) begin_field(number, section.size());
    out.append(section);
    ++number;
  }
}

}  // namespace throng
