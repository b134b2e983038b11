#pragma once

#include <set>
#include <string>
#include <string_view>

#include "throng/core/error.hpp"
#include "throng/core/time.hpp"

namespace throng {

/// Who has proved themselves, and when. A resume keeps the time, so a password reset can end it.
struct Login {
  std::string account;
  WallTime since;
  bool by_pass = false;  ///< It skipped the queue and maintenance, so it may only resume.
};

/// What login hands a client to show at a gate: good for 30 seconds, at that one run of that
/// gate, once.
std::string issue_ticket(std::string_view secret, const Login& login, uint64_t gate, uint64_t nonce,
                         WallTime now);

/// What a gate hands a client to show at login if it loses its connection. It is good for three
/// minutes, so a gate sends a new one each minute.
std::string issue_pass(std::string_view secret, const Login& login, uint64_t gate, WallTime now);

struct Pass {
  Login login;
  uint64_t gate = 0;
};

Result<Pass> check_pass(std::string_view secret, std::string_view pass, WallTime now);

/// A gate's check of tickets. It remembers each used one until that has expired.
class TicketBooth {
 public:
  TicketBooth(std::string secret, uint64_t gate) : secret_(std::move(secret)), gate_(gate) {}

  /// The login, or why the ticket is not accepted.
  Result<Login> redeem(std::string_view ticket, WallTime now);

 private:
  std::string secret_;
  uint64_t gate_;
  std::set<std::pair<int64_t, uint64_t>> used_;  ///< Expiry and nonce.
  int64_t forgotten_until_ = 0;                  ///< So a clock stepped back revives none.
};

}  // namespace throng
