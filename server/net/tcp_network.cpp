#include "throng/net/tcp_network.hpp"

#include <list>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

#include "throng/net/link_table.hpp"
#include "throng/net/proxy_header.hpp"

namespace throng {
namespace {

using asio::ip::tcp;

constexpr Duration connect_timeout = 5s;

std::string peer_of(const tcp::socket& socket) {
  asio::error_code ignored;
  return socket.remote_endpoint(ignored).address().to_string();
}

std::unique_ptr<TlsStream> tls_for(const Transport& transport, const std::string& host) {
  return transport.tls ? std::make_unique<TlsStream>(transport.tls, host) : nullptr;
}

/// One incoming connection whose PROXY header is being read. One without a header is dropped.
class ProxyReader : public std::enable_shared_from_this<ProxyReader> {
 public:
  using Done = std::function<void(int socket, const std::string& peer, std::string_view rest)>;

  ProxyReader(tcp::socket socket, Done done)
      : socket_(std::move(socket)),
        deadline_(socket_.get_executor(), connect_timeout),
        done_(std::move(done)) {}

  void start() {
    deadline_.async_wait([reader = weak_from_this()](asio::error_code /*cancelled*/) {
      asio::error_code ignored;
      if (const auto self = reader.lock()) std::ignore = self->socket_.close(ignored);
    });
    read();
  }

 private:
  void read() {
    socket_.async_read_some(asio::buffer(buffer_) + size_,
                            [self = shared_from_this()](asio::error_code error, size_t size) {
                              if (!error && self->socket_.is_open()) self->take(size);
                            });
  }

  void take(size_t size) {
    const std::string_view bytes(buffer_.data(), size_ += size);
    const ProxyHeader header = ProxyHeader::parse(bytes);
    if (header.state == ProxyHeader::State::Partial) return read();
    if (header.state == ProxyHeader::State::Bad) return;

    const std::string peer = header.client.empty() ? peer_of(socket_) : header.client;
    done_(socket_.release(), peer, bytes.substr(header.size));
  }

  tcp::socket socket_;
  asio::steady_timer deadline_;
  Done done_;
  std::array<char, ProxyHeader::longest> buffer_{};
  size_t size_ = 0;
};

/// One outgoing connection in the making. It tries each address that the host name has.
class Dialler : public std::enable_shared_from_this<Dialler> {
 public:
  Dialler(asio::io_context& io, LinkTable& links, LinkId link, std::string from)
      : links_(links),
        link_(link),
        from_(std::move(from)),
        resolver_(io),
        socket_(io),
        deadline_(io) {}

  void start(const Address& address) {
    deadline_.expires_after(connect_timeout);
    deadline_.async_wait([self = shared_from_this()](asio::error_code cancelled) {
      if (!cancelled) self->fail("no answer");
    });

    asio::error_code not_numeric;
    const auto ip = asio::ip::make_address(address.host, not_numeric);
    if (!not_numeric) {
      endpoints_.emplace_back(ip, address.port);
      return asio::post(socket_.get_executor(),
                        [self = shared_from_this()] { self->try_next({}); });
    }
    resolver_.async_resolve(address.host, std::to_string(address.port),
                            [self = shared_from_this()](asio::error_code error, const auto& found) {
                              self->endpoints_.assign(found.begin(), found.end());
                              self->try_next(error);
                            });
  }

 private:
  void try_next(asio::error_code last_error) {
    if (over_) return;
    if (endpoints_.empty()) return fail(last_error.message());
    const tcp::endpoint endpoint = endpoints_.front();
    endpoints_.pop_front();

    asio::error_code error;
    std::ignore = socket_.close(error);
    if (!from_.empty()) {
      const auto source = asio::ip::make_address(from_, error);
      if (!error) error = socket_.open(endpoint.protocol(), error);
      if (!error) error = socket_.bind({source, 0}, error);
      if (error) return try_next(error);
    }

    socket_.async_connect(endpoint, [self = shared_from_this()](asio::error_code result) {
      if (result) return self->try_next(result);
      if (!self->finish()) return;
      const std::string peer = peer_of(self->socket_);
      self->links_.open(self->link_, self->socket_.release(), peer);
    });
  }

  void fail(const std::string& why) {
    asio::error_code ignored;
    std::ignore = socket_.close(ignored);
    if (finish()) links_.fail(link_, why);
  }

  /// False if it had already finished.
  bool finish() {
    deadline_.cancel();
    return !std::exchange(over_, true);
  }

  LinkTable& links_;
  LinkId link_;
  std::string from_;
  tcp::resolver resolver_;
  tcp::socket socket_;
  asio::steady_timer deadline_;
  std::list<tcp::endpoint> endpoints_;
  bool over_ = false;
};

class AsioNetwork : public TcpNetwork {
 public:
  AsioNetwork(asio::io_context& io, Reading reading) : io_(io), readiness_(io) {
    if (reading == Reading::Paced) return;
    readiness_.assign(dup(links_.descriptor()));
    await_input();
  }

  Result<uint16_t> listen(const Address& address, LinkLimits limits, LinkHandler& handler,
                          const Transport& transport) override {
    try {
      const auto found = tcp::resolver(io_).resolve(address.host, std::to_string(address.port));
      Listener& listener =
          listeners_.emplace_back(tcp::acceptor(io_, found.begin()->endpoint()),
                                  asio::steady_timer(io_), limits, &handler, transport);
      accept(listener);
      return listener.acceptor.local_endpoint().port();
    } catch (const std::system_error& error) {
      return failure("cannot listen on {}: {}", to_string(address), error.code().message());
    }
  }

  LinkId connect(const Address& address, LinkLimits limits, LinkHandler& handler,
                 const Transport& transport) override {
    const LinkId link = links_.reserve(limits, handler, tls_for(transport, address.host));
    std::make_shared<Dialler>(io_, links_, link, transport.from)->start(address);
    return link;
  }

  void set_limits(LinkId link, LinkLimits limits) override { links_.set_limits(link, limits); }
  void send(LinkId link, std::string_view frames) override { links_.send(link, frames); }
  void send_each(std::span<const Write> writes) override { links_.send_each(writes); }
  Backlog backlog(LinkId link) override { return links_.backlog(link); }
  void close(LinkId link) override { links_.close(link); }

  void after(Duration delay, std::function<void()> action) override {
    const auto timer = std::make_shared<asio::steady_timer>(io_, delay);
    timer->async_wait([timer, action = std::move(action)](asio::error_code) { action(); });
  }

  void poll() override {
    links_.poll();
    sweep();
  }

  void sweep() override { links_.sweep(Time::clock::now()); }

 private:
  struct Listener {
    tcp::acceptor acceptor;
    asio::steady_timer pause;
    LinkLimits limits;
    LinkHandler* handler;
    Transport transport;
  };

  void welcome(const Listener& listener, tcp::socket socket) {
    const auto open = [this, &listener](int file, const std::string& peer, std::string_view input) {
      const LinkId link =
          links_.reserve(listener.limits, *listener.handler, tls_for(listener.transport, {}),
                         listener.transport.pages.get());
      links_.open(link, file, peer, input);
    };
    if (listener.transport.proxied)
      return std::make_shared<ProxyReader>(std::move(socket), open)->start();

    const std::string peer = peer_of(socket);
    open(socket.release(), peer, {});
  }

  void accept(Listener& listener) {
    listener.acceptor.async_accept([this, &listener](asio::error_code error, tcp::socket socket) {
      if (!error) {
        welcome(listener, std::move(socket));
        return accept(listener);
      }
      // Out of file descriptors, most likely: trying again at once would spin.
      listener.pause.expires_after(100ms);
      listener.pause.async_wait([this, &listener](asio::error_code) { accept(listener); });
    });
  }

  void await_input() {
    readiness_.async_wait(asio::posix::descriptor_base::wait_read, [this](asio::error_code) {
      poll();
      await_input();
    });
  }

  asio::io_context& io_;
  LinkTable links_;
  std::list<Listener> listeners_;
  asio::posix::stream_descriptor readiness_;
};

}  // namespace

std::unique_ptr<TcpNetwork> TcpNetwork::make(asio::io_context& io, Reading reading) {
  return std::make_unique<AsioNetwork>(io, reading);
}

}  // namespace throng
