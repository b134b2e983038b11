#pragma once

#include <array>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "throng/core/time.hpp"
#include "throng/net/batch_sender.hpp"
#include "throng/net/browser.hpp"
#include "throng/net/network.hpp"

namespace throng {

/// Established TCP links, read and written with at most one system call each.
///
/// asio makes the connections, and then hands them over. Its own reads would cost a second call
/// for every message, to learn that no more has come, and an allocation to wait for the next.
class LinkTable {
 public:
  LinkTable();
  LinkTable(const LinkTable&) = delete;
  ~LinkTable();

  /// Becomes readable when `poll` has work.
  int descriptor() const { return epoll_; }

  /// A link with no socket yet. What is sent on it waits for `open`. With `pages`, its peer may
  /// turn out to be a browser.
  LinkId reserve(LinkLimits limits, LinkHandler& handler, std::unique_ptr<TlsStream> tls,
                 const Pages* pages = nullptr);

  /// Takes the socket, and closes it at once if the link has ended meanwhile. `first_input` has
  /// been read from it already.
  void open(LinkId id, int socket, const std::string& peer, std::string_view first_input = {});
  void fail(LinkId id, const std::string& why);

  void set_limits(LinkId id, LinkLimits limits);
  void send(LinkId id, std::string_view bytes);
  void send_each(std::span<const Network::Write> writes);
  Network::Backlog backlog(LinkId id);
  void close(LinkId id);

  /// Reads and writes what is ready, once, and calls handlers.
  void poll();

  /// Ends the links that are clogged, or that have had their time to hang up. Call it often.
  void sweep(Time now);

 private:
  /// Untouched pages take no memory.
  using Inbox = std::array<char, size_t{1} << 20>;

  struct Backlog {
    std::string unread;
    std::string unsent;
    size_t sent = 0;  ///< How much of `unsent` has gone after all.
    uint64_t drained = 0;
  };

  /// Small, because each tick visits thousands.
  struct Link {
    LinkId id{};
    LinkHandler* handler = nullptr;  ///< Null once it has heard the last of this link.
    std::unique_ptr<Backlog> backlog;
    std::unique_ptr<TlsStream> tls;
    std::unique_ptr<Browser> browser;  ///< Inside any TLS. Null once the peer is known to be none.
    LinkLimits limits{};
    int socket = -1;
    bool writing = false;  ///< Whether it waits for room in the socket.
    bool clogged = false;
    bool closing = false;
  };

  Link* find(LinkId id);
  static Backlog& backlog_of(Link& link);
  void watch(const Link& link, int operation) const;
  void enqueue(Link& link, std::string_view bytes);
  void read(Link& link);
  void take_bytes(Link& link, std::string_view bytes);
  void take_plain(Link& link, std::string_view bytes);
  void take_from_browser(Link& link, std::string_view bytes);
  void take_stream(Link& link, std::string_view bytes);
  std::string_view dress(Link& link, std::string_view frames, std::string& buffer);
  void send_bare(Link& link, std::string_view bytes);
  void send_raw(Link& link, std::string_view bytes);
  void take_frames(Link& link, std::string_view& bytes);
  void flush(Link& link);
  static void finish_writing(const Link& link);
  void end(Link& link, LinkEnd how, const std::string& detail);
  void discard(Link& link);

  int epoll_;
  std::deque<Link> links_;
  std::vector<uint32_t> free_slots_;
  uint64_t last_serial_ = 0;
  std::vector<LinkId> clogged_;
  std::deque<std::pair<Time, LinkId>> lingering_;
  std::unique_ptr<Inbox> inbox_;
  std::string decrypted_;
  std::string unwrapped_;
  std::string wrapped_;
  std::array<std::string, BatchSender::most_sends> dressed_;
  BatchSender sender_;
};

}  // namespace throng
