#pragma once

#include <string>
#include <string_view>

#include "throng/core/error.hpp"

struct wslay_event_context;

namespace throng {

/// The server's side of an open WebSocket, as bytes in and bytes out. Its binary messages, end to
/// end, are the same stream that TCP would carry, so none of them is buffered whole.
class WebSocket {
 public:
  static constexpr std::string_view farewell = "\x88\x02\x03\xe8";

  WebSocket();
  WebSocket(const WebSocket&) = delete;
  ~WebSocket();

  /// Appends `plain` to `wire` as one message.
  static void wrap(std::string_view plain, std::string& wire);

  /// Appends what arrived to `plain`, and what must be sent back to `wire`.
  Result<> unwrap(std::string_view bytes, std::string& plain, std::string& wire);

  bool peer_has_closed() const;

 private:
  struct Callbacks;

  wslay_event_context* context_ = nullptr;
  std::string_view input_;
  std::string* plain_ = nullptr;
  std::string* wire_ = nullptr;
  bool is_data_ = false;  ///< Of the frame that is being read.
  int idle_frames_ = 0;
  const char* complaint_ = nullptr;
};

}  // namespace throng
