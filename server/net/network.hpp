#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "throng/core/time.hpp"
#include "throng/net/address.hpp"
#include "throng/net/tls.hpp"

namespace throng {

class Pages;

/// One connection. Ids rise, so none is used twice; zero is none.
enum class LinkId : uint64_t {};

inline constexpr int slot_bits = 22;

inline LinkId make_link_id(uint64_t serial, uint32_t slot) {
  return static_cast<LinkId>((serial << slot_bits) | slot);
}

/// A small number that no other open link of the same Network has, for indexing arrays.
inline uint32_t slot_of(LinkId link) {
  return std::to_underlying(link) & ((1U << slot_bits) - 1);
}

struct LinkLimits {
  size_t frame;           ///< The largest frame accepted, in bytes.
  size_t queue;           ///< The most bytes that may wait to be sent.
  size_t least_read = 1;  ///< Input is left unread until there is this much, or the link ends.
};

/// What lies under a link's frames.
struct Transport {
  Tls::Shared tls;
  bool proxied = false;  ///< For listening: each connection starts with a PROXY header.
  std::string from;      ///< For connecting: the local IP address; empty means any.

  /// For listening: if set, browsers are welcome too. They may open a WebSocket, or fetch these.
  std::shared_ptr<const Pages> pages;
};

enum class LinkEnd : uint8_t {
  Lost,     ///< It could not be made, the peer closed it, or it broke.
  Garbled,  ///< The peer announced a frame over the limit, or TLS or WebSocket failed.
  Clogged,  ///< The peer does not read, and the send queue is full.
};

/// Hears what happens on links. No call comes from inside a call to the Network.
class LinkHandler {
 public:
  virtual ~LinkHandler() = default;

  virtual void on_open(LinkId link, const std::string& peer) = 0;

  /// `frame` is good only during the call.
  virtual void on_frame(LinkId link, std::string_view frame) = 0;

  /// The last call for a link. Unless it is Lost, the handler may still send its last words.
  virtual void on_close(LinkId link, LinkEnd end, const std::string& detail) = 0;
};

/// Ordered, reliable links that carry frames. Services reach the network only through this.
class Network {
 public:
  virtual ~Network() = default;

  /// Returns the port, which the system picks if the address has port 0.
  virtual Result<uint16_t> listen(const Address& address, LinkLimits limits, LinkHandler& handler,
                                  const Transport& transport) = 0;

  /// Ends in `on_open` or `on_close`.
  virtual LinkId connect(const Address& address, LinkLimits limits, LinkHandler& handler,
                         const Transport& transport) = 0;

  virtual void set_limits(LinkId link, LinkLimits limits) = 0;

  /// Sends whole frames with one write. Does nothing on a link that has ended.
  virtual void send(LinkId link, std::string_view frames) = 0;

  struct Write {
    LinkId link;
    std::string_view frames;
  };

  /// Like a `send` for each, and cheaper. No link may appear twice.
  virtual void send_each(std::span<const Write> writes) {
    for (const Write& write : writes) send(write.link, write.frames);
  }

  /// What was sent and has not been handed to the system yet.
  struct Backlog {
    size_t bytes = 0;
    uint64_t drained = 0;  ///< Rises whenever any of it is.
  };

  virtual Backlog backlog(LinkId link) = 0;

  /// Sends what is queued, within a short time, and hangs up. The handler hears nothing more.
  virtual void close(LinkId link) = 0;

  /// Calls `action` once, on the handlers' thread. It is for clients, which have no tick.
  virtual void after(Duration delay, std::function<void()> action) = 0;
};

}  // namespace throng
