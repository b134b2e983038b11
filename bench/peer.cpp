// The walking workloads on Colyseus, with clients as cheap as those that Throng is measured under.

#include <bit>
#include <numbers>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "throng/core/text.hpp"
#include "throng/data/files.hpp"

#include "audit.hpp"
#include "meter.hpp"
#include "stage.hpp"
#include "support/programs.hpp"
#include "support/scratch.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

// The first byte of each of Colyseus's messages.
constexpr char joined_code = 10;
constexpr char patch_code = 15;
constexpr char bytes_code = 17;

/// WebSocket clients that walk, and count what comes back.
class PeerClients {
 public:
  PeerClients(EventLoop& loop, uint16_t port, float width) : port_(port), width_(width) {
    loop.every(StepSchedule::slot, {}, [this] { tick(); });
  }
  PeerClients(const PeerClients&) = delete;
  ~PeerClients() {
    for (const int socket : sockets_) close(socket);
    close(epoll_);
  }

  void join(std::string_view path) {
    const size_t index = sockets_.size();
    const int socket = sockets_.emplace_back(::socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in server{AF_INET, htons(port_), {htonl(INADDR_LOOPBACK)}};
    ensure(connect(socket, reinterpret_cast<const sockaddr*>(&server), sizeof server) == 0,
           "Colyseus listens");
    write_all(socket, fmt::format("GET {} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
                                  "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                  "Sec-WebSocket-Key: {}==\r\n\r\n",
                                  path, std::string(22, 'A')));

    // The answer to the upgrade, and then the room's welcome.
    for (std::string heard; !heard.contains("\r\n\r\n\x82");) {
      const ssize_t size = recv(socket, buffer_.data(), buffer_.size(), 0);
      if (size <= 0) throw Error("Colyseus turned a client away: {}", printable(heard));
      heard.append(buffer_.data(), size);
    }
    send_message(socket, {&joined_code, 1});

    const int yes = 1;
    const int least_read = index == 0 ? 1 : static_cast<int>(lazy_read);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    setsockopt(socket, SOL_SOCKET, SO_RCVLOWAT, &least_read, sizeof least_read);
    epoll_event event{.events = EPOLLIN, .data = {.fd = socket}};
    epoll_ctl(epoll_, EPOLL_CTL_ADD, socket, &event);

    std::uniform_real_distribution<float> across(-width_ / 2, width_ / 2);
    walkers_.emplace_back(index).place({across(random_), 0, across(random_)});
  }

  bool walking = false;
  uint64_t bytes = 0;
  uint64_t patches = 0;  ///< Those that the first client got.

 private:
  static void write_all(int socket, std::string_view text) {
    std::ignore = send(socket, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  }

  /// With a mask of zeroes.
  static void send_message(int socket, std::string_view body) {
    const std::string head{'\x82', static_cast<char>(0x80 | body.size()), 0, 0, 0, 0};
    write_all(socket, head + std::string(body));
  }

  void tick() {
    std::array<epoll_event, 4096> events;
    const int count = epoll_wait(epoll_, events.data(), events.size(), 0);
    for (int i = 0; i < count; ++i) {
      const int socket = events[i].data.fd;
      const ssize_t size = recv(socket, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
      if (size <= 0) throw Error("Colyseus hung up");
      bytes += size;
      if (socket == sockets_.front()) count_patches({buffer_.data(), static_cast<size_t>(size)});
    }

    steps_.advance(Time::clock::now(), walking ? sockets_.size() : 0, [&](size_t index) {
      const auto place = std::bit_cast<std::array<char, 12>>(walkers_[index].step(width_));
      send_message(sockets_[index], std::string{bytes_code, 0}.append(place.data(), place.size()));
    });
  }

  void count_patches(std::string_view more) {
    for (unread_ += more; unread_.size() > 10;) {
      uint64_t size = unread_[1] & 0x7f;
      const size_t head = size < 126 ? 2 : size == 126 ? 4 : 10;
      if (head > 2) size = 0;
      for (size_t at = 2; at < head; ++at) size = (size << 8) | static_cast<uint8_t>(unread_[at]);
      if (unread_.size() < head + size) return;
      patches += unread_[head] == patch_code ? 1 : 0;
      unread_.erase(0, head + size);
    }
  }

  uint16_t port_;
  float width_;
  int epoll_ = epoll_create1(EPOLL_CLOEXEC);
  std::vector<int> sockets_;
  std::vector<Walker> walkers_;
  StepSchedule steps_;
  std::mt19937 random_{1};
  std::vector<char> buffer_ = std::vector<char>(1 << 20);
  std::string unread_;
};

}  // namespace

Figures on_colyseus(const Options& options, float width, double updates_per_s) {
  const test::Scratch folder;
  const auto port = static_cast<uint16_t>(port_base() + 2);
  const ChildProcess server(
      {{"node", test::source_folder() / "bench/colyseus/server.mjs", std::to_string(port),
        std::to_string(options.count),
        width * std::numbers::sqrt2 < view_radius ? "crowd" : "field", folder / "seats"},
       {{"NODE_ENV", "production"}},
       folder / "log"});
  EventLoop loop;
  if (!loop.run_until([&] { return exists(folder / "seats"); }, 60s)) {
    throw Error("Colyseus did not start: {}", folder.read("log"));
  }

  PeerClients clients(loop, port, width);
  const std::string seats = folder.read("seats");
  for (const std::string_view path : split(seats, "\n")) {
    clients.join(path);
    loop.poll();
  }
  clients.walking = true;
  loop.run_for(5s);

  clients.bytes = clients.patches = 0;
  const Meter meter({server.pid()});
  loop.run_for(options.duration);
  const double seconds = meter.elapsed().count();
  return {{"peer_cpu_share", meter.cpu_share()},
          {"peer_ticks_per_s", static_cast<double>(clients.patches) / seconds},
          {"peer_bytes_per_update", static_cast<double>(clients.bytes) / seconds / updates_per_s},
          {"peer_rss_mb", meter.resident_mb()}};
}

}  // namespace throng::bench
