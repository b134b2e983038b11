#include "throng/net/event_loop.hpp"

#include <csignal>
#include <list>

#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <sys/resource.h>

#include "throng/net/tcp_network.hpp"

namespace throng {
namespace {

/// How far the wall clock's multiples of a period are ahead of the steady clock's. It is read once,
/// so a step of the wall clock disturbs nothing.
Duration clock_offset(Duration period) {
  static const Duration ahead =
      std::chrono::system_clock::now().time_since_epoch() - Time::clock::now().time_since_epoch();
  return ahead % period;
}

class Ticker {
 public:
  Ticker(asio::io_context& io, Duration period, Duration phase, std::function<void()> action)
      : timer_(io),
        period_(period),
        phase_(phase - clock_offset(period)),
        action_(std::move(action)) {
    wait();
  }

 private:
  // Scheduled before the action, so one that overruns its period is followed at once.
  void wait() {
    const Duration since_start = Time::clock::now().time_since_epoch() - phase_;
    timer_.expires_at(Time(((since_start / period_) + 1) * period_ + phase_));
    timer_.async_wait([this](asio::error_code /*cancelled*/) {
      wait();
      action_();
    });
  }

  asio::steady_timer timer_;
  Duration period_;
  Duration phase_;
  std::function<void()> action_;
};

void await_signal(asio::signal_set& signals, std::function<void()> action) {
  signals.async_wait([&signals, action = std::move(action)](asio::error_code, int /*signal*/) {
    action();
    await_signal(signals, action);
  });
}

}  // namespace

struct EventLoop::State {
  asio::io_context io{1};
  std::unique_ptr<TcpNetwork> network = TcpNetwork::make(io, TcpNetwork::Reading::Prompt);
  std::unique_ptr<TcpNetwork> paced_network = TcpNetwork::make(io, TcpNetwork::Reading::Paced);
  std::vector<std::unique_ptr<HttpServer>> http_servers;
  std::list<Ticker> tickers;
  std::list<asio::signal_set> signals;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {
  // On the beat of most services' ticks, so that the two share a wake-up.
  every(100ms, {}, [this] { state_->network->sweep(); });
}
EventLoop::~EventLoop() = default;

Network& EventLoop::network() {
  return *state_->network;
}

Network& EventLoop::paced_network() {
  return *state_->paced_network;
}

void EventLoop::poll_paced() {
  state_->paced_network->poll();
}

Result<uint16_t> EventLoop::serve_http(const HttpServer::Options& options, HttpHandler handler) {
  auto server = HttpServer::start(state_->io, options, std::move(handler));
  if (!server) return server.failure();
  return state_->http_servers.emplace_back(std::move(*server))->port();
}

void EventLoop::every(Duration period, Duration phase, std::function<void()> action) {
  state_->tickers.emplace_back(state_->io, period, phase, std::move(action));
}

void EventLoop::on_stop_signal(std::function<void()> action) {
  await_signal(state_->signals.emplace_back(state_->io, SIGINT, SIGTERM), std::move(action));
}

void EventLoop::post(std::move_only_function<void()> action) {
  asio::post(state_->io, std::move(action));
}

void EventLoop::poll() {
  state_->io.poll();
}

bool EventLoop::run_until(const std::function<bool()>& done, Duration timeout) {
  const Time deadline = Time::clock::now() + timeout;
  while (!done()) {
    const Duration left = deadline - Time::clock::now();
    if (left <= Duration::zero()) return false;
    // In slices, because `done` may depend on something outside this loop.
    state_->io.run_one_for(std::min<Duration>(left, 20ms));
  }
  return true;
}

void EventLoop::run_while(const std::function<bool()>& busy) {
  while (busy()) state_->io.run_one();
}

void allow_many_sockets() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace throng
