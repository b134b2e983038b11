#include "machine.hpp"

#include "throng/net/frames.hpp"

namespace throng::sim {
namespace {

constexpr Duration connect_timeout = 5s;

std::string running_machine;

}  // namespace

/// A job runs whole, some time after it is posted, and its completion some time after that.
class Machine::SimWorker : public Worker {
 public:
  explicit SimWorker(Machine& machine) : machine_(machine) { machine.workers_.push_back(this); }
  SimWorker(const SimWorker&) = delete;
  ~SimWorker() override { machine_.workers_.remove(this); }

  void post(Job job) override {
    jobs_.push_back(std::move(job));
    if (jobs_.size() == 1) start();
  }

  void finish_posthumously() {
    if (!jobs_.empty() && jobs_.front()) std::exchange(jobs_.front(), nullptr)();
  }

 private:
  Duration delay() const {
    return machine_.fabric_.timeline.between(50us, machine_.fabric_.longest_job);
  }

  void start() {
    machine_.after(delay(), [this] {
      completion_ = std::exchange(jobs_.front(), nullptr)();
      machine_.after(delay(), [this] {
        jobs_.pop_front();
        if (!jobs_.empty()) start();
        std::exchange(completion_, nullptr)();
      });
    });
  }

  Machine& machine_;
  std::deque<Job> jobs_;   ///< The first is empty once it has run.
  Completion completion_;  ///< What it returned.
};

const std::string& Machine::current() {
  return running_machine;
}

void Machine::enter() const {
  running_machine = name_;
}

WallTime Machine::wall_time() const {
  return fabric_.wall_clock_origin + duration_cast<WallTime::duration>(now().time_since_epoch());
}

std::unique_ptr<Worker> Machine::start_worker(Worker::Priority /*priority*/) {
  return std::make_unique<SimWorker>(*this);
}

void Machine::after(Duration delay, std::function<void()> action) {
  fabric_.timeline.after(
      delay, [self = shared_from_this(), action = std::move(action)] { self->run(action); });
}

void Machine::run(const std::function<void()>& action) {
  if (!alive_) return;
  if (paused() || !backlog_.empty()) return backlog_.push_back(action);
  enter();
  action();
}

void Machine::pause(Duration duration) {
  paused_until_ = std::max(paused_until_, now() + duration);
  fabric_.timeline.at(paused_until_, [self = shared_from_this()] { self->catch_up(); });
}

void Machine::catch_up() {
  if (paused()) return;
  for (const auto& action : std::exchange(backlog_, {})) run(action);
}

void Machine::kill(bool vanishes) {
  if (!std::exchange(alive_, false)) return;
  for (SimWorker* worker : workers_) {
    if (fabric_.timeline.chance(0.5)) worker->finish_posthumously();
  }

  std::erase_if(fabric_.listeners,
                [&](const auto& entry) { return entry.second.machine.get() == this; });
  while (!vanishes && !ends_.empty()) close(ends_.begin()->first);
  ends_.clear();
  backlog_.clear();
}

void Machine::cut_links(std::string_view peer) {
  for (auto& [link, end] : ends_) {
    if (!end.peer || !end.peer->name_.starts_with(peer)) continue;
    const auto other = std::exchange(end.peer, nullptr);
    other->after({}, [other, link = end.peer_link] { other->lose(link, "connection reset"); });
    after({}, [this, link = link] { lose(link, "connection reset"); });
  }
}

void Machine::lose(LinkId link, const std::string& why) {
  const auto end = ends_.extract(link);
  if (end && end.mapped().known) end.mapped().handler->on_close(link, LinkEnd::Lost, why);
}

LinkId Machine::add_end(End end) {
  ++last_link_;
  return ends_.emplace(make_link_id(last_link_, last_link_), std::move(end)).first->first;
}

Result<uint16_t> Machine::listen(const Address& address, LinkLimits /*limits*/,
                                 LinkHandler& handler, const Transport& /*transport*/) {
  const uint16_t port = address.port == 0 ? ++fabric_.last_port : address.port;
  if (!fabric_.listeners.try_emplace(port, shared_from_this(), &handler).second) {
    return failure("port {} is taken", port);
  }
  return port;
}

LinkId Machine::connect(const Address& address, LinkLimits /*limits*/, LinkHandler& handler,
                        const Transport& /*transport*/) {
  const LinkId link = add_end({&handler});
  const auto found = fabric_.listeners.find(address.port);
  if (found == fabric_.listeners.end()) {
    after(fabric_.longest_hop, [this, link] { lose(link, "connection refused"); });
    return link;
  }

  const auto& [server, server_handler] = found->second;
  const Duration wait = fabric_.reachable_at(name_, server->name_) - now();
  if (wait > connect_timeout) {
    after(connect_timeout, [this, link] { lose(link, "no answer"); });
    return link;
  }

  // Each end is told that it is open before anything that the other sends can arrive.
  End& end = ends_.at(link);
  end.peer = server;
  end.peer_link = server->add_end({server_handler, shared_from_this(), link, {}, false});
  const auto open = [](Machine& /*machine*/, LinkId id, End& at) {
    at.known = true;
    at.handler->on_open(id, at.peer ? at.peer->name_ : "");
  };
  carry(end, open);
  server->carry(server->ends_.at(end.peer_link), open);
  return link;
}

void Machine::carry(End& end, std::function<void(Machine&, LinkId, End&)> action) {
  if (!end.peer) return;
  const Time start = fabric_.reachable_at(name_, end.peer->name_);
  end.last_arrival =
      std::max(end.last_arrival, start + fabric_.timeline.between(20us, fabric_.longest_hop));

  Machine& peer = *end.peer;
  peer.after(end.last_arrival - now(), [&peer, link = end.peer_link, action = std::move(action)] {
    const auto found = peer.ends_.find(link);
    if (found != peer.ends_.end()) action(peer, link, found->second);
  });
}

void Machine::send(LinkId link, std::string_view frames) {
  const auto found = ends_.find(link);
  if (found == ends_.end() || frames.empty()) return;

  carry(found->second, [bytes = std::string(frames)](Machine& peer, LinkId id, End& end) {
    size_t& digest = peer.fabric_.digest;
    digest =
        (digest * 31) + std::hash<std::string>()(bytes) + peer.now().time_since_epoch().count();

    LinkHandler& handler = *end.handler;
    std::string_view rest = bytes;
    std::string_view frame;
    while (peer.ends_.contains(id) && take_frame(rest, rest.size(), frame) == Framing::Whole) {
      handler.on_frame(id, frame);
    }
  });
}

void Machine::close(LinkId link) {
  auto end = ends_.extract(link);
  if (!end) return;
  carry(end.mapped(), [](Machine& peer, LinkId id, End& /*end*/) { peer.lose(id, "it hung up"); });
}

}  // namespace throng::sim
