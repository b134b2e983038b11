#include "throng/net/link_table.hpp"

#include <array>
#include <cerrno>
#include <span>
#include <system_error>
#include <utility>

#include <absl/container/inlined_vector.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "throng/net/frames.hpp"

namespace throng {
namespace {

constexpr Duration linger = 2s;

/// A chain of certificates is longer than all that a stranger is otherwise sent.
constexpr size_t longest_handshake = size_t{100} << 10;

/// Left to itself, the system would hide megabytes of a slow peer's backlog.
constexpr size_t most_unsent_in_socket = size_t{32} << 10;

void set_option(int socket, int level, int name, size_t value) {
  const int number = static_cast<int>(value);
  setsockopt(socket, level, name, &number, sizeof number);
}

using Send = BatchSender::Send;

template <class T>
using Several = absl::InlinedVector<T, BatchSender::most_sends>;

}  // namespace

LinkTable::LinkTable()
    : epoll_(epoll_create1(EPOLL_CLOEXEC)), inbox_(std::make_unique_for_overwrite<Inbox>()) {
  ensure(epoll_ >= 0, "an epoll set can be made");
}

LinkTable::~LinkTable() {
  for (const Link& link : links_) {
    if (link.socket >= 0) ::close(link.socket);
  }
  ::close(epoll_);
}

LinkId LinkTable::reserve(LinkLimits limits, LinkHandler& handler, std::unique_ptr<TlsStream> tls,
                          const Pages* pages) {
  if (free_slots_.empty()) {
    free_slots_.push_back(links_.size());
    links_.emplace_back();
  }
  const LinkId id = make_link_id(++last_serial_, free_slots_.back());
  free_slots_.pop_back();
  links_[slot_of(id)] = {.id = id,
                         .handler = &handler,
                         .tls = std::move(tls),
                         .browser = pages ? std::make_unique<Browser>(*pages) : nullptr,
                         .limits = limits,
                         .writing = true};
  return id;
}

LinkTable::Link* LinkTable::find(LinkId id) {
  const size_t slot = slot_of(id);
  return id != LinkId{} && slot < links_.size() && links_[slot].id == id ? &links_[slot] : nullptr;
}

LinkTable::Backlog& LinkTable::backlog_of(Link& link) {
  if (!link.backlog) link.backlog = std::make_unique<Backlog>();
  return *link.backlog;
}

void LinkTable::open(LinkId id, int socket, const std::string& peer, std::string_view first_input) {
  Link* link = find(id);
  if (!link) {
    ::close(socket);
    return;
  }
  link->socket = socket;
  set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, most_unsent_in_socket);
  watch(*link, EPOLL_CTL_ADD);
  if (link->tls) link->tls->encrypt({}, backlog_of(*link).unsent);
  flush(*link);
  link->handler->on_open(id, peer);
  if (!first_input.empty()) take_bytes(*link, first_input);
}

void LinkTable::fail(LinkId id, const std::string& why) {
  if (Link* link = find(id)) end(*link, LinkEnd::Lost, why);
}

// By edges, because by levels the kernel would look at each socket again after it is read.
// Watching a link anew reports whatever is still there.
void LinkTable::watch(const Link& link, int operation) const {
  constexpr uint32_t input = EPOLLIN | EPOLLRDHUP | EPOLLET;
  epoll_event event{.events = link.writing ? input | EPOLLOUT : input,
                    .data = {.u64 = std::to_underlying(link.id)}};
  epoll_ctl(epoll_, operation, link.socket, &event);
}

void LinkTable::set_limits(LinkId id, LinkLimits limits) {
  Link* link = find(id);
  if (link && std::exchange(link->limits, limits).least_read != limits.least_read) {
    set_option(link->socket, SOL_SOCKET, SO_RCVLOWAT, limits.least_read);
  }
}

void LinkTable::send(LinkId id, std::string_view bytes) {
  const Network::Write write{id, bytes};
  send_each({&write, 1});
}

void LinkTable::send_each(std::span<const Network::Write> writes) {
  while (!writes.empty()) {
    Several<Link*> links;
    Several<Send> sends;
    for (; !writes.empty() && sends.size() < BatchSender::most_sends; writes = writes.subspan(1)) {
      auto [id, bytes] = writes.front();
      Link* link = find(id);
      if (!link || link->closing) continue;
      bytes = dress(*link, bytes, dressed_[sends.size()]);
      if (bytes.empty()) continue;

      if (link->writing) {
        enqueue(*link, bytes);
      } else {
        links.push_back(link);
        sends.push_back({link->socket, bytes});
      }
    }

    sender_.send(sends);
    for (size_t i = 0; i < sends.size(); ++i) {
      const std::string_view rest = sends[i].bytes.substr(sends[i].taken);
      if (rest.empty()) continue;
      backlog_of(*links[i]).unsent = rest;
      links[i]->writing = true;
      watch(*links[i], EPOLL_CTL_MOD);
    }
  }
}

/// The bytes that carry those frames on that link.
std::string_view LinkTable::dress(Link& link, std::string_view frames, std::string& buffer) {
  if (link.browser) {
    std::string& wrapped = link.tls ? wrapped_ : buffer;
    wrapped.clear();
    link.browser->wrap(frames, wrapped);
    frames = wrapped;
  }
  if (!link.tls) return frames;

  buffer.clear();
  link.tls->encrypt(frames, buffer);
  return buffer;
}

/// Bytes of HTTP, or of the WebSocket itself.
void LinkTable::send_bare(Link& link, std::string_view bytes) {
  if (!link.tls || bytes.empty()) return send_raw(link, bytes);
  std::string encrypted;
  link.tls->encrypt(bytes, encrypted);
  send_raw(link, encrypted);
}

void LinkTable::send_raw(Link& link, std::string_view bytes) {
  if (bytes.empty()) return;
  enqueue(link, bytes);
  if (!std::exchange(link.writing, true)) watch(link, EPOLL_CTL_MOD);
  flush(link);
}

Network::Backlog LinkTable::backlog(LinkId id) {
  const Link* link = find(id);
  const Backlog* backlog = link ? link->backlog.get() : nullptr;
  if (!backlog) return {};
  return {backlog->unsent.size() - backlog->sent, backlog->drained};
}

/// Last words, which come after the handler is let go, are not held to the limit.
void LinkTable::enqueue(Link& link, std::string_view bytes) {
  Backlog& backlog = backlog_of(link);
  const size_t room = link.limits.queue + (link.tls ? longest_handshake : 0);
  const bool fits = backlog.unsent.size() - backlog.sent + bytes.size() <= room;
  if (!link.handler || (fits && !link.clogged)) {
    backlog.unsent += bytes;
  } else if (!std::exchange(link.clogged, true)) {
    clogged_.push_back(link.id);
  }
}

// Closing with unread input would reset the connection and lose the last words. So this shuts
// down the sending side, and reads on until the peer hangs up or its time runs out.
void LinkTable::close(LinkId id) {
  Link* link = find(id);
  if (!link || std::exchange(link->closing, true)) return;
  link->handler = nullptr;
  if (link->socket < 0) return discard(*link);
  if (link->browser) send_bare(*link, link->browser->farewell());

  lingering_.emplace_back(Time::clock::now() + linger, id);
  if (!link->writing) finish_writing(*link);
}

void LinkTable::poll() {
  std::array<epoll_event, BatchSender::most_sends> events;
  // Enough rounds to visit every link, and no more, whatever a peer sends.
  for (size_t round = 0; round <= links_.size() / events.size(); ++round) {
    const size_t count = std::max(0, epoll_wait(epoll_, events.data(), events.size(), 0));
    Several<Link*> readable;
    for (const epoll_event& event : std::span(events.data(), count)) {
      Link& link = *find(static_cast<LinkId>(event.data.u64));
      if ((event.events & EPOLLOUT) != 0) flush(link);
      if ((event.events & ~EPOLLOUT) != 0) readable.push_back(&link);
      // The end may be behind more input, and will bring no edge of its own.
      if ((event.events & ~(EPOLLIN | EPOLLOUT)) != 0) watch(link, EPOLL_CTL_MOD);
    }
    for (Link* link : readable) read(*link);
    if (count < events.size()) return;
  }
}

void LinkTable::read(Link& link) {
  const ssize_t size = recv(link.socket, inbox_->data(), inbox_->size(), MSG_DONTWAIT);
  if (size < 0 && errno == EAGAIN) return;
  if (size < 0) return end(link, LinkEnd::Lost, std::generic_category().message(errno));
  if (size == 0) return end(link, LinkEnd::Lost, "the other end hung up");

  const std::string_view bytes(inbox_->data(), size);
  if (bytes.size() == inbox_->size()) watch(link, EPOLL_CTL_MOD);
  take_bytes(link, bytes);
}

void LinkTable::take_bytes(Link& link, std::string_view bytes) {
  if (!link.tls) return take_plain(link, bytes);

  // Even a closing link ends its handshake, or its last words could not be read.
  std::string answer;
  decrypted_.clear();
  const Result<> outcome = link.tls->decrypt(bytes, decrypted_, answer);
  send_raw(link, answer);
  const LinkId id = link.id;
  take_plain(link, decrypted_);
  if (outcome || link.id != id) return;

  if (link.tls->peer_is_plain()) link.tls.reset();
  end(link, LinkEnd::Garbled, outcome.error());
}

void LinkTable::take_plain(Link& link, std::string_view bytes) {
  link.browser ? take_from_browser(link, bytes) : take_stream(link, bytes);
}

void LinkTable::take_from_browser(Link& link, std::string_view bytes) {
  if (link.closing) return;
  std::string answer;
  unwrapped_.clear();
  const Result<> outcome = link.browser->unwrap(bytes, unwrapped_, answer);
  if (link.browser->is_absent()) link.browser.reset();
  take_stream(link, unwrapped_);
  if (link.closing || !link.browser) return;

  if (link.browser->has_page()) link.limits.queue += answer.size();
  send_bare(link, answer);
  if (!outcome) return end(link, LinkEnd::Garbled, outcome.error());
  if (link.browser->has_hung_up()) end(link, LinkEnd::Lost, "the other end hung up");
}

void LinkTable::take_stream(Link& link, std::string_view bytes) {
  if (!link.backlog || link.backlog->unread.empty()) {
    take_frames(link, bytes);
    if (link.handler && !bytes.empty()) backlog_of(link).unread = bytes;
    return;
  }

  std::string& unread = link.backlog->unread;
  bytes = unread.append(bytes);
  take_frames(link, bytes);
  unread.erase(0, link.handler ? unread.size() - bytes.size() : unread.size());
}

void LinkTable::take_frames(Link& link, std::string_view& bytes) {
  std::string_view frame;
  while (link.handler && !bytes.empty()) {
    switch (take_frame(bytes, link.limits.frame, frame)) {
      case Framing::Partial: return;
      case Framing::Whole: link.handler->on_frame(link.id, frame); break;
      case Framing::Oversized:
        return end(link, LinkEnd::Garbled,
                   fmt::format("a frame is over {} bytes", link.limits.frame));
    }
  }
}

void LinkTable::flush(Link& link) {
  if (Backlog* backlog = link.backlog.get()) {
    Send send{link.socket, std::string_view(backlog->unsent).substr(backlog->sent)};
    sender_.send({&send, 1});
    backlog->sent += send.taken;
    backlog->drained += send.taken;
    if (backlog->sent > backlog->unsent.size() / 2) {
      backlog->unsent.erase(0, std::exchange(backlog->sent, 0));
    }
    if (!backlog->unsent.empty()) return;
    backlog->unsent.shrink_to_fit();
  }

  link.writing = false;
  watch(link, EPOLL_CTL_MOD);
  if (link.closing || (link.browser && link.browser->has_page())) finish_writing(link);
}

void LinkTable::finish_writing(const Link& link) {
  if (!link.tls || !link.tls->holds_output()) shutdown(link.socket, SHUT_WR);
}

void LinkTable::sweep(Time now) {
  for (const LinkId id : std::exchange(clogged_, {})) {
    if (Link* link = find(id)) end(*link, LinkEnd::Clogged, "it does not read what it is sent");
  }
  for (; !lingering_.empty() && lingering_.front().first <= now; lingering_.pop_front()) {
    if (Link* link = find(lingering_.front().second)) discard(*link);
  }
}

void LinkTable::end(Link& link, LinkEnd how, const std::string& detail) {
  const LinkId id = link.id;
  LinkHandler* handler = std::exchange(link.handler, nullptr);
  if (how == LinkEnd::Lost) discard(link);
  if (handler) handler->on_close(id, how, detail);
  close(id);
}

void LinkTable::discard(Link& link) {
  if (link.socket >= 0) {
    // Closing would not be enough while a child process, between fork and exec, has it too.
    epoll_ctl(epoll_, EPOLL_CTL_DEL, link.socket, nullptr);
    ::close(link.socket);
  }
  free_slots_.push_back(slot_of(link.id));
  link = {};
}

}  // namespace throng
