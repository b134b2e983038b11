#include <unistd.h>

#include "throng/bots/swarm.hpp"
#include "throng/net/frames.hpp"
#include "throng/runtime/folders.hpp"

#include "audit.hpp"
#include "meter.hpp"
#include "stage.hpp"
#include "workloads.hpp"

namespace throng::bench {
namespace {

constexpr LinkLimits limits{.frame = 1 << 20, .queue = 1 << 20};

/// Clients that send what bots send, on the same schedule, and count what comes back.
class FloorClients : private LinkHandler {
 public:
  FloorClients(EventLoop& loop, Address server, size_t count)
      : network_(loop.paced_network()), server_(std::move(server)), wanted_(count) {
    loop.every(StepSchedule::slot, {}, [this, &loop] {
      loop.poll_paced();
      tick();
    });
  }

  bool all_connected() const { return links_.size() == wanted_; }
  uint64_t frames() const { return frames_; }

 private:
  void tick() {
    for (; dialling_ < 100 && links_.size() + dialling_ < wanted_; ++dialling_) {
      network_.connect(server_, limits, *this, {.from = loopback_source(dialled_++ % wanted_)});
    }
    steps_.advance(Time::clock::now(), links_.size(), [&](size_t index) {
      const Vector3 position = walkers_[index].step(100);
      wire::ClientMessage message;
      message.mutable_move()->set_x(position.x);
      message.mutable_move()->set_y(position.y);
      message.mutable_move()->set_z(position.z);
      network_.send(links_[index], framed(message));
    });
  }

  void on_open(LinkId link, const std::string& /*peer*/) override {
    --dialling_;
    // The first reads promptly, to show whether the floor keeps up.
    if (!links_.empty()) network_.set_limits(link, {limits.frame, limits.queue, lazy_read});
    walkers_.emplace_back(links_.size());
    links_.push_back(link);
  }

  void on_frame(LinkId link, std::string_view /*frame*/) override {
    frames_ += link == links_.front() ? 1 : 0;
  }

  void on_close(LinkId link, LinkEnd /*end*/, const std::string& detail) override {
    if (std::ranges::contains(links_, link)) throw Error("the floor hung up: {}", detail);
    --dialling_;
  }

  Network& network_;
  Address server_;
  size_t wanted_;
  size_t dialling_ = 0;
  size_t dialled_ = 0;
  std::vector<LinkId> links_;
  std::vector<Walker> walkers_;
  StepSchedule steps_;
  uint64_t frames_ = 0;
};

}  // namespace

double floor_cpu_share(const Options& options, size_t updates_per_client_per_tick) {
  const Address address{"127.0.0.1", static_cast<uint16_t>(port_base() + 2)};
  const ChildProcess server({{program_folder() / "throng-floor", std::to_string(address.port),
                              std::to_string(updates_per_client_per_tick)}});
  EventLoop loop;
  const FloorClients clients(loop, address, options.count);
  if (!loop.run_until([&] { return clients.all_connected(); }, 60s)) {
    throw Error("the floor did not take every client");
  }
  loop.run_for(1s);

  const Meter meter({server.pid()});
  const uint64_t frames_before = clients.frames();
  loop.run_for(options.duration);
  const double due = 20 * meter.elapsed().count();
  if (static_cast<double>(clients.frames() - frames_before) < 0.95 * due) {
    fmt::print(stderr, "The floor itself fell behind, so its CPU share is too low.\n");
  }
  return meter.cpu_share();
}

}  // namespace throng::bench
