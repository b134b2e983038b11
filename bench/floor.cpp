// What any server must do for a walking workload: read each client's input as it comes, and once a
// tick make one send to each, of 8 bytes for every update. It is bare epoll, with no game.
//
// Usage: throng-floor PORT UPDATES_PER_CLIENT_PER_TICK

#include <array>
#include <cstdio>
#include <set>
#include <string>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "throng/net/event_loop.hpp"
#include "throng/net/varint.hpp"

namespace {

constexpr int yes = 1;

int listen_on(uint16_t port) {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  throng::ensure(bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
                     listen(listener, SOMAXCONN) == 0,
                 "the floor's port is free");
  return listener;
}

int start_ticker() {
  const int ticker = timerfd_create(CLOCK_MONOTONIC, 0);
  constexpr timespec period{.tv_sec = 0, .tv_nsec = 50'000'000};
  constexpr itimerspec schedule{period, period};
  timerfd_settime(ticker, 0, &schedule, nullptr);
  return ticker;
}

[[noreturn]] void serve(uint16_t port, const std::string& frame) {
  const int epoll = epoll_create1(0);
  const auto watch = [&](int file) {
    epoll_event event{.events = EPOLLIN, .data = {.fd = file}};
    epoll_ctl(epoll, EPOLL_CTL_ADD, file, &event);
    return file;
  };
  const int listener = watch(listen_on(port));
  const int ticker = watch(start_ticker());

  std::set<int> clients;
  std::array<epoll_event, 1024> events{};
  std::array<char, 4096> input{};
  while (true) {
    const int count = epoll_wait(epoll, events.data(), events.size(), -1);
    for (int i = 0; i < count; ++i) {
      const int file = events[i].data.fd;
      if (file == listener) {
        const int client = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK);
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
        if (client >= 0) clients.insert(watch(client));
      } else if (file == ticker) {
        std::ignore = read(ticker, input.data(), input.size());
        for (const int client : clients) send(client, frame.data(), frame.size(), MSG_NOSIGNAL);
      } else if (recv(file, input.data(), input.size(), 0) <= 0) {
        clients.erase(file);
        close(file);
      }
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  throng::allow_many_sockets();

  const size_t size = 8 * std::strtoul(argv[2], nullptr, 10);
  std::string frame;
  throng::append_varint(frame, size);
  serve(std::strtoul(argv[1], nullptr, 10), frame.append(size, 'u'));
}
