// What a browser might send: a request, and then a WebSocket's frames, cut into pieces.

#include "throng/net/browser.hpp"

#include "throng/core/error.hpp"

#include "fuzz.hpp"

void fuzz(std::string_view bytes) {
  using namespace throng;
  if (bytes.empty()) return;
  const auto choices = static_cast<uint8_t>(bytes.front());
  const size_t piece = 1 + (choices >> 1);
  bytes.remove_prefix(1);

  const Pages pages;
  Browser browser(pages);
  std::string frames;
  std::string answer;
  if ((choices & 1) != 0) {
    constexpr std::string_view upgrade =
        "GET / HTTP/1.1\r\nUpgrade: websocket\r\nSec-WebSocket-Key: k\r\n"
        "Sec-WebSocket-Version: 13\r\n\r\n";
    ensure(browser.unwrap(upgrade, frames, answer) && !browser.farewell().empty(),
           "a sound request opens a socket");
  }

  for (size_t at = 0; at < bytes.size() && !browser.has_hung_up(); at += piece) {
    if (!browser.unwrap(bytes.substr(at, piece), frames, answer)) break;
  }
  ensure(frames.size() <= bytes.size(), "frames are made of what arrived");
  ensure(!browser.is_absent() || (frames == bytes && answer.empty()), "bare frames pass unchanged");
  ensure(!browser.has_page() || frames.empty(), "who asks for a page sends no frames");
}
