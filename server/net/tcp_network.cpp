#include "throng/net/tcp_network.hpp"

#include <list>

#include <absl/container/flat_hash_map.h>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include "throng/core/time.hpp"
#include "throng/net/frames.hpp"

namespace throng {
namespace {

using asio::ip::tcp;

// Naming the executor's type spares each operation a type-erased call.
using Socket = asio::basic_stream_socket<tcp, asio::io_context::executor_type>;

constexpr size_t smallest_inbox = 256;
constexpr size_t largest_spare_inbox = size_t{64} << 10;
constexpr Duration connect_timeout = 5s;
constexpr Duration linger = 2s;

class TcpLink;
using Links = absl::flat_hash_map<LinkId, std::shared_ptr<TcpLink>>;

/// One socket. It is in `links` until it ends, and then lives on only to flush and hang up.
class TcpLink : public std::enable_shared_from_this<TcpLink> {
 public:
  TcpLink(Socket socket, LinkId id, LinkLimits limits, LinkHandler& handler, Links& links)
      : socket_(std::move(socket)), id_(id), limits_(limits), handler_(&handler), links_(links) {}

  void set_limits(LinkLimits limits) { limits_ = limits; }

  void dial(const Address& address, const std::string& from) {
    start_timer(connect_timeout, [this] { end(LinkEnd::Lost, "no answer"); });

    asio::error_code not_numeric;
    const auto ip = asio::ip::make_address(address.host, not_numeric);
    if (!not_numeric) return try_endpoints({tcp::endpoint(ip, address.port)}, from);

    auto resolver = std::make_shared<tcp::resolver>(socket_.get_executor());
    resolver->async_resolve(
        address.host, std::to_string(address.port),
        [this, self = shared_from_this(), resolver, from](auto error, const auto& found) {
          if (error || found.empty()) return end(LinkEnd::Lost, error.message());
          if (handler_) try_endpoints({found.begin(), found.end()}, from);
        });
  }

  void open() {
    timer_.reset();
    open_ = true;
    asio::error_code error;
    std::ignore = socket_.set_option(tcp::no_delay(true), error);
    std::ignore = socket_.non_blocking(true, error);
    if (!queued_.empty()) write_queued();
    handler_->on_open(id_, socket_.remote_endpoint(error).address().to_string());
    read();
  }

  void send(std::string_view bytes) {
    if (clogged_ && handler_) return;

    if (open_ && !writing_) {
      // An error shows again in the queued write, where it is safe to report.
      asio::error_code ignored;
      bytes.remove_prefix(socket_.write_some(asio::buffer(bytes), ignored));
      if (bytes.empty()) return;
    } else if (handler_ && queued_.size() + in_flight_.size() + bytes.size() > limits_.queue) {
      clogged_ = true;
      return asio::post(socket_.get_executor(), [self = shared_from_this()] {
        self->end(LinkEnd::Clogged, "it does not read what it is sent");
      });
    }
    queued_.append(bytes);
    if (open_ && !writing_) write_queued();
  }

  /// Closing with unread input would reset the connection and lose the last words, so this
  /// shuts down the sending side, and reads on until the peer hangs up or time runs out.
  void close() {
    const auto self = shared_from_this();
    handler_ = nullptr;
    closing_ = true;
    links_.erase(id_);
    if (!open_) return drop();

    start_timer(linger, [this] { drop(); });
    if (!writing_) shut_down();
  }

 private:
  void try_endpoints(std::vector<tcp::endpoint> endpoints, const std::string& from) {
    const tcp::endpoint endpoint = endpoints.front();
    endpoints.erase(endpoints.begin());

    asio::error_code error;
    std::ignore = socket_.close(error);
    if (!from.empty()) {
      const auto source = asio::ip::make_address(from, error);
      if (!error) error = socket_.open(endpoint.protocol(), error);
      if (!error) error = socket_.bind({source, 0}, error);
    }

    auto finish = [this, self = shared_from_this(), endpoints, from](asio::error_code result) {
      if (!handler_) return;
      if (!result) return open();
      if (endpoints.empty()) return end(LinkEnd::Lost, result.message());
      try_endpoints(endpoints, from);
    };
    if (error) return asio::post(socket_.get_executor(), [finish, error] { finish(error); });
    socket_.async_connect(endpoint, std::move(finish));
  }

  void read() {
    socket_.async_read_some(asio::buffer(inbox_) + unread_,
                            [self = shared_from_this()](asio::error_code error, size_t size) {
                              if (error) return self->end(LinkEnd::Lost, error.message());
                              self->take_frames(size);
                              self->read();
                            });
  }

  void take_frames(size_t received) {
    const bool filled = unread_ + received == inbox_.size();
    std::string_view bytes(inbox_.data(), unread_ + received);
    std::string_view frame;
    while (handler_) {
      const Framing framing = take_frame(bytes, limits_.frame, frame);
      if (framing == Framing::Partial) break;
      if (framing == Framing::Whole) {
        handler_->on_frame(id_, frame);
      } else {
        end(LinkEnd::Oversized, fmt::format("a frame is over {} bytes", limits_.frame));
      }
    }

    unread_ = handler_ ? bytes.size() : 0;
    if (bytes.data() != inbox_.data()) std::memmove(inbox_.data(), bytes.data(), unread_);
    if (filled && (unread_ == inbox_.size() || inbox_.size() < largest_spare_inbox)) {
      inbox_.resize(inbox_.size() * 2);
    }
  }

  void write_queued() {
    writing_ = true;
    in_flight_ = std::exchange(queued_, {});
    asio::async_write(socket_, asio::buffer(in_flight_),
                      [self = shared_from_this()](asio::error_code error, size_t /*size*/) {
                        if (error) return self->end(LinkEnd::Lost, error.message());
                        self->on_written();
                      });
  }

  void on_written() {
    writing_ = false;
    std::string().swap(in_flight_);
    if (!queued_.empty()) return write_queued();
    if (closing_) shut_down();
  }

  void end(LinkEnd how, const std::string& detail) {
    if (how == LinkEnd::Lost) drop();
    if (LinkHandler* handler = std::exchange(handler_, nullptr)) {
      handler->on_close(id_, how, detail);
      if (!closing_) close();
    }
  }

  void shut_down() {
    asio::error_code ignored;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
  }

  void drop() {
    asio::error_code ignored;
    std::ignore = socket_.close(ignored);
    open_ = false;
    timer_.reset();
  }

  template <class Action>
  void start_timer(Duration delay, Action action) {
    timer_ = std::make_unique<asio::steady_timer>(socket_.get_executor(), delay);
    timer_->async_wait([self = shared_from_this(), action](asio::error_code cancelled) {
      if (!cancelled && self->timer_) action();
    });
  }

  Socket socket_;
  LinkId id_;
  LinkLimits limits_;
  LinkHandler* handler_;  ///< Null once it has heard the last of this link.
  Links& links_;
  bool open_ = false;
  bool writing_ = false;
  bool clogged_ = false;
  bool closing_ = false;
  std::vector<char> inbox_ = std::vector<char>(smallest_inbox);
  size_t unread_ = 0;
  std::string queued_;
  std::string in_flight_;
  std::unique_ptr<asio::steady_timer> timer_;
};

class TcpNetwork : public Network {
 public:
  explicit TcpNetwork(asio::io_context& io) : io_(io) {}

  Result<uint16_t> listen(const Address& address, LinkLimits limits,
                          LinkHandler& handler) override {
    try {
      const auto found = tcp::resolver(io_).resolve(address.host, std::to_string(address.port));
      Listener& listener = listeners_.emplace_back(tcp::acceptor(io_, found.begin()->endpoint()),
                                                   asio::steady_timer(io_), limits, &handler);
      accept(listener);
      return listener.acceptor.local_endpoint().port();
    } catch (const std::system_error& error) {
      return failure("cannot listen on {}: {}", to_string(address), error.code().message());
    }
  }

  LinkId connect(const Address& address, LinkLimits limits, LinkHandler& handler,
                 const std::string& from) override {
    add(Socket(io_), limits, handler)->dial(address, from);
    return static_cast<LinkId>(last_id_);
  }

  void set_limits(LinkId link, LinkLimits limits) override {
    if (TcpLink* found = find(link)) found->set_limits(limits);
  }

  void send(LinkId link, std::string_view frames) override {
    if (TcpLink* found = find(link)) found->send(frames);
  }

  void close(LinkId link) override {
    if (TcpLink* found = find(link)) found->close();
  }

 private:
  struct Listener {
    tcp::acceptor acceptor;
    asio::steady_timer pause;
    LinkLimits limits;
    LinkHandler* handler;
  };

  void accept(Listener& listener) {
    listener.acceptor.async_accept(io_, [this, &listener](asio::error_code error, Socket socket) {
      if (!error) {
        add(std::move(socket), listener.limits, *listener.handler)->open();
        return accept(listener);
      }
      // Out of file descriptors, most likely: trying again at once would spin.
      listener.pause.expires_after(100ms);
      listener.pause.async_wait([this, &listener](asio::error_code) { accept(listener); });
    });
  }

  std::shared_ptr<TcpLink> add(Socket socket, LinkLimits limits, LinkHandler& handler) {
    const auto id = static_cast<LinkId>(++last_id_);
    return links_[id] = std::make_shared<TcpLink>(std::move(socket), id, limits, handler, links_);
  }

  TcpLink* find(LinkId link) const {
    const auto found = links_.find(link);
    return found == links_.end() ? nullptr : found->second.get();
  }

  asio::io_context& io_;
  std::list<Listener> listeners_;
  Links links_;
  uint64_t last_id_ = 0;
};

}  // namespace

std::unique_ptr<Network> make_tcp_network(asio::io_context& io) {
  return std::make_unique<TcpNetwork>(io);
}

}  // namespace throng
