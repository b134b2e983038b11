#include "throng/net/browser.hpp"

#include <utility>

#include "throng/net/web_request.hpp"

namespace throng {

Result<> Browser::unwrap(std::string_view bytes, std::string& frames, std::string& wire) {
  if (socket_) return socket_->unwrap(bytes, frames, wire);
  if (has_page()) return {};

  // No ClientMessage can start with an E, so a port needs no setting to take both.
  opening_ += bytes;
  if (stage_ == Stage::Unknown && !opening_.empty() && opening_ != "G" && opening_ != "H") {
    const bool is_http = opening_.starts_with("GE") || opening_.starts_with("HE");
    stage_ = is_http ? Stage::Asking : Stage::Absent;
  }
  if (is_absent()) frames += std::exchange(opening_, {});
  if (stage_ == Stage::Asking) take_request(wire);
  return {};
}

/// What follows the request is dropped, since a browser sends nothing until it is answered.
void Browser::take_request(std::string& wire) {
  const auto answer = WebAnswer::to(opening_, pages_);
  if (!answer) return;

  wire += answer->response;
  opening_.clear();
  opening_.shrink_to_fit();
  stage_ = answer->opens_socket ? Stage::Socket : Stage::HasPage;
  if (answer->opens_socket) socket_ = std::make_unique<WebSocket>();
}

void Browser::wrap(std::string_view frames, std::string& wire) const {
  if (socket_) return WebSocket::wrap(frames, wire);
  if (stage_ == Stage::Unknown || is_absent()) wire += frames;
}

}  // namespace throng
