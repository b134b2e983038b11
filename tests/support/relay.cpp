#include "support/relay.hpp"

#include <array>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "throng/core/error.hpp"

namespace throng::test {
namespace {

/// Makes a socket, and calls `bind` or `connect` on it.
int open_socket(decltype(&connect) attach, uint16_t port) {
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const int file = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

  // As on a real network. Loopback's large segments and windows would hide a narrow pipe.
  const int segment = 1400;
  const int window = 32 << 10;
  setsockopt(file, IPPROTO_TCP, TCP_MAXSEG, &segment, sizeof segment);
  setsockopt(file, SOL_SOCKET, SO_RCVBUF, &window, sizeof window);
  ensure(attach(file, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0,
         "a loopback socket opens");
  return file;
}

}  // namespace

Relay::Relay(uint16_t server_port, size_t bytes_per_second)
    : server_port_(server_port),
      bytes_per_second_(bytes_per_second),
      listener_(open_socket(bind, port_)) {
  listen(listener_, 8);
  thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

Relay::~Relay() {
  thread_ = {};
  for (const int file : sockets_) close(file);
  close(listener_);
}

void Relay::serve(const std::stop_token& stop) {
  // After the listener come pairs: a client, then its server. A negative one is not polled.
  std::vector<pollfd> polled{{listener_, POLLIN}};
  while (!stop.stop_requested()) {
    if (poll(polled.data(), polled.size(), 20) <= 0) continue;
    for (size_t i = 1; i < polled.size(); ++i) {
      pollfd& other = polled[i % 2 == 1 ? i + 1 : i - 1];
      if (polled[i].fd < 0 || polled[i].revents == 0 ||
          relay(polled[i].fd, other.fd, i % 2 == 0 && bytes_per_second_ > 0))
        continue;
      shutdown(polled[i % 2 == 1 ? i : i - 1].fd, SHUT_RDWR);
      polled[i].fd = other.fd = -1;
    }

    if (polled[0].revents == 0) continue;
    for (const int file :
         {accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC), open_socket(connect, server_port_)}) {
      sockets_.push_back(file);
      polled.push_back({file, POLLIN});
    }
  }
}

bool Relay::relay(int from, int to, bool is_narrow) {
  std::array<char, 65536> buffer{};
  const ssize_t size = read(from, buffer.data(), is_narrow ? 1400 : buffer.size());
  if (size <= 0) return false;
  if (is_narrow) std::this_thread::sleep_for(Duration(1s) * size / bytes_per_second_);

  const bool is_commit = std::string_view(buffer.data(), size).ends_with("COMMIT");
  const Cut cut = is_commit ? cut_.exchange(Cut::Never) : Cut::Never;
  if (cut != Cut::BeforeCommit) send(to, buffer.data(), size, MSG_NOSIGNAL);

  // The answer is awaited and thrown away, so that the commit has surely taken effect.
  if (cut == Cut::AfterCommit) std::ignore = read(to, buffer.data(), buffer.size());
  return cut == Cut::Never;
}

}  // namespace throng::test
