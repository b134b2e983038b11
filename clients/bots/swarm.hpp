#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "throng/bots/walker.hpp"
#include "throng/client/client.hpp"
#include "throng/net/event_loop.hpp"

namespace throng {

/// A different address in 127/8 for each index, so that bots look like separate players.
std::string loopback_source(size_t index);

/// Bots: real clients that log in, enter and walk about. One that is disconnected comes back.
class Swarm {
 public:
  struct Options {
    Address login;
    size_t count = 0;
    std::string prefix = "Bot";  ///< Names are this and a number.
    std::string token_secret;    ///< Without it, bots register accounts with random passwords.
    wire::Encoding encoding = wire::COMPACT;
    Tls::Shared tls;
  };

  struct Bot {
    Bot(Network& network, Client::Options options, size_t index)
        : index(index), client(network, std::move(options)), walker(index) {}

    size_t index;
    Client client;
    Walker walker;
    std::string scene;
    bool registered = false;
    bool playing = false;
    bool interrupted = false;
    bool has_entered = false;
    int failures = 0;
  };

  struct Counts {
    size_t entered = 0;  ///< Bots that have entered at least once.
    size_t playing = 0;
    size_t given_up = 0;   ///< Bots that never entered, after several tries.
    uint64_t updates = 0;  ///< Changes of other objects' positions, as received.
    uint64_t corrections = 0;
    uint64_t disconnects = 0;  ///< Connections lost while playing.
    uint64_t resumes = 0;      ///< Those from which the client recovered by itself.
    std::string last_problem;
  };

  /// It runs whenever the loop does. The loop must not run after the Swarm is destroyed.
  Swarm(EventLoop& loop, Options options);
  Swarm(const Swarm&) = delete;

  const Counts& counts() const { return counts_; }
  bool settled() const { return counts_.entered + counts_.given_up == bots_.size(); }
  std::deque<Bot>& bots() { return bots_; }
  std::string name_of(size_t index) const;

  /// The bot comes back a moment later.
  void log_out(Bot& bot);
  void set_walking(bool walking) { walking_ = walking; }

  std::function<void(Bot&)> on_entered;
  std::function<void(Bot&, Vector3)> on_step;

 private:
  void tick();
  void wire_up(Bot& bot);
  void set_playing(Bot& bot, bool playing);
  void join(Bot& bot);
  void finish_joining(Bot& bot, const Answer<>& answer);

  EventLoop& loop_;
  Options options_;
  std::string password_;
  std::deque<Bot> bots_;
  std::deque<std::pair<Time, Bot*>> queue_;  ///< Who joins next, and not before when.
  size_t joining_ = 0;
  bool walking_ = true;
  StepSchedule steps_;
  Counts counts_;
};

}  // namespace throng
