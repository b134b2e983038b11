#pragma once

#include <functional>
#include <string>

#include "throng/login/throttle.hpp"
#include "throng/runtime/lane.hpp"
#include "throng/runtime/log.hpp"
#include "throng/store/accounts.hpp"
#include "throng/store/stores.hpp"

#include "client.pb.h"

namespace throng {

/// Accounts that have a password. Hashing and SQL each have a worker, so neither delays the other
/// or the service; when one has too much waiting, the client is told to try again.
///
/// Wrong guesses are throttled by address, and by account. The second does not apply at the address
/// from which the account last logged in, so strangers cannot lock its owner out.
class Passwords {
 public:
  /// An account, or else a problem.
  using Verdict = std::variant<std::string, wire::Problem>;
  using Done = std::function<void(Verdict)>;

  Passwords(Host& host, const Stores& stores);

  /// Until the tables are known to be there, checks for them now and then.
  void tick();
  bool ready() const { return prepared_; }

  void create_account(const wire::Credentials& credentials, const std::string& address,
                      const Done& done);
  void log_in(const wire::Credentials& credentials, const std::string& address, const Done& done);

 private:
  void verify(const Name& name, const std::string& password, const accounts::Secret& secret,
              const std::string& address, const Done& done);
  wire::Problem unavailable(const std::string& cause);

  Host& host_;
  bool prepared_ = false;
  Time next_attempt_;
  Throttle by_address_{{.per_second = 1.0 / 3, .burst = 20}};
  Throttle by_account_{{.per_second = 1.0 / 6, .burst = 10}};
  log::Waiting waiting_{"the database"};
  Lane<Sql> sql_;
  Lane<std::monostate> hasher_;
};

}  // namespace throng
