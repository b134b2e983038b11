#pragma once

#include <functional>
#include <string>

#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/stores.hpp"

#include "client.pb.h"

namespace throng {

/// Accounts that have a password. Hashing and SQL each have a worker, so neither delays the other
/// or the service; when one has too much waiting, the client is told to try again.
class Passwords {
 public:
  /// An account, or else a problem.
  using Verdict = std::variant<std::string, wire::Problem>;
  using Done = std::function<void(Verdict)>;

  Passwords(Host& host, const Stores& stores);

  /// Until the tables are known to be there, checks for them now and then.
  void tick();
  bool ready() const { return prepared_; }

  void create_account(const wire::Credentials& credentials, const Done& done);
  void log_in(const wire::Credentials& credentials, const Done& done);

 private:
  wire::Problem unavailable(const std::string& cause);

  Host& host_;
  bool prepared_ = false;
  Time next_attempt_;
  log::Waiting waiting_{"the database"};
  Lane<Sql> sql_;
  Lane<std::monostate> hasher_;
};

}  // namespace throng
