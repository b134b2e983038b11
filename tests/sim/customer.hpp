#pragma once

#include "auditor.hpp"

namespace throng::sim {

/// A real Client that plays the bank game at random, and shows the auditor all that it is told.
/// It logs in again only after logging out or being replaced: from any other loss, the client
/// library must recover by itself.
class Customer {
 public:
  Customer(Realm& realm, Auditor& auditor, std::string name, const std::string& machine);
  Customer(const Customer&) = delete;

  Machine& machine() const { return machine_; }
  Client& client() { return client_; }
  bool playing() const { return entered_ && !client_.resuming() && client_.player(); }
  uint64_t deeds_done() const { return deeds_done_; }
  uint64_t resumes() const { return resumes_; }

  /// Stays in the game, and does nothing more.
  void rest() { resting_ = true; }
  void go_away();

 private:
  void act();
  void log_in();
  void do_deed();

  Realm& realm_;
  Timeline& dice_;
  Auditor& auditor_;
  std::string name_;
  Machine& machine_;
  Client client_;
  Vector3 position_;
  bool entering_ = false;
  bool entered_ = false;
  bool resting_ = false;
  bool away_ = false;
  Time next_login_;
  uint64_t deeds_done_ = 0;
  uint64_t resumes_ = 0;
};

}  // namespace throng::sim
