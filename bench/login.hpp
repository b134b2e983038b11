#pragma once

#include "stage.hpp"

namespace throng::bench {

/// Clients that log in, enter and leave, over and over, as fast as they are answered.
class Turnstile {
 public:
  enum class Way : uint8_t {
    Token,
    Password,
    PasswordOnly,  ///< They leave from the lobby.
  };

  Turnstile(EventLoop& loop, const Stage& stage, size_t count, Way way);
  Turnstile(const Turnstile&) = delete;

  bool all_registered() const { return registered_ == visitors_.size(); }
  uint64_t logins() const { return logins_; }
  uint64_t failures() const { return failures_; }

 private:
  struct Visitor {
    Visitor(Network& network, Client::Options options, std::string name)
        : client(network, std::move(options)), name(std::move(name)) {}

    Client client;
    std::string name;
    bool registered = false;
  };

  void go_round(Visitor& visitor);

  std::string secret_;
  Way way_;
  size_t registered_ = 0;
  uint64_t logins_ = 0;
  uint64_t failures_ = 0;
  std::deque<Visitor> visitors_;
};

}  // namespace throng::bench
