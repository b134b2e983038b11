#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "throng/net/pages.hpp"
#include "throng/net/websocket.hpp"

namespace throng {

/// The web side of one link on a port that welcomes browsers, as bytes in and bytes out. The first
/// two bytes tell whether the peer is one. If so, it gets a page or opens a WebSocket.
class Browser {
 public:
  explicit Browser(const Pages& pages) : pages_(pages) {}

  /// Appends the frames that arrived to `frames`, and what must be sent back to `wire`.
  Result<> unwrap(std::string_view bytes, std::string& frames, std::string& wire);

  /// Appends what carries those frames to the peer: nothing, if it has asked for a page.
  void wrap(std::string_view frames, std::string& wire) const;

  /// What to send before hanging up.
  std::string_view farewell() const { return socket_ ? WebSocket::farewell : ""; }

  /// The peer sends bare frames, and so needs no Browser.
  bool is_absent() const { return stage_ == Stage::Absent; }

  /// It has been given its page, which is the last that it gets.
  bool has_page() const { return stage_ == Stage::HasPage; }

  bool has_hung_up() const { return socket_ && socket_->peer_has_closed(); }

 private:
  enum class Stage : uint8_t { Unknown, Absent, Asking, HasPage, Socket };

  void take_request(std::string& wire);

  const Pages& pages_;
  Stage stage_ = Stage::Unknown;
  std::string opening_;  ///< What came before it was known what the peer wants.
  std::unique_ptr<WebSocket> socket_;
};

}  // namespace throng
