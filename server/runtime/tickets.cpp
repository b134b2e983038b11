#include "throng/runtime/tickets.hpp"

#include "throng/net/frames.hpp"
#include "throng/runtime/crypto.hpp"

#include "cluster.pb.h"

namespace throng {
namespace {

constexpr std::string_view for_gate = "ticket:";
constexpr std::string_view for_login = "pass:";

/// The purpose is signed too, so that a signature made for one cannot serve for another.
std::string seal(std::string_view secret, std::string_view purpose, const Login& login,
                 uint64_t gate, uint64_t nonce, WallTime expiry) {
  wire::Ticket ticket;
  ticket.set_account(login.account);
  ticket.set_since(unix_ms(login.since));
  ticket.set_by_pass(login.by_pass);
  ticket.set_gate(gate);
  ticket.set_nonce(nonce);
  ticket.set_expires(WallTime::clock::to_time_t(expiry));

  const std::string body = ticket.SerializeAsString();
  return crypto::sign(secret, std::string(purpose) + body) + body;
}

bool unseal(std::string_view secret, std::string_view purpose, std::string_view sealed,
            wire::Ticket& fields) {
  const std::string_view signature = sealed.substr(0, crypto::signature_size);
  const std::string_view body = sealed.substr(signature.size());
  return crypto::verify(secret, std::string(purpose).append(body), signature) &&
         parse(fields, body);
}

Login login_in(const wire::Ticket& ticket) {
  return {ticket.account(), from_unix_ms(ticket.since()), ticket.by_pass()};
}

}  // namespace

std::string issue_ticket(std::string_view secret, const Login& login, uint64_t gate, uint64_t nonce,
                         WallTime now) {
  return seal(secret, for_gate, login, gate, nonce, now + 30s);
}

std::string issue_pass(std::string_view secret, const Login& login, uint64_t gate, WallTime now) {
  return seal(secret, for_login, login, gate, 0, now + 3min);
}

Result<Pass> check_pass(std::string_view secret, std::string_view pass, WallTime now) {
  wire::Ticket fields;
  if (!unseal(secret, for_login, pass, fields))
    return failure("the pass is not one of this realm's");
  if (fields.expires() < WallTime::clock::to_time_t(now)) {
    return failure("the pass has expired; log in again");
  }
  return Pass{login_in(fields), fields.gate()};
}

Result<Login> TicketBooth::redeem(std::string_view ticket, WallTime now) {
  wire::Ticket fields;
  if (!unseal(secret_, for_gate, ticket, fields)) {
    return failure("the ticket is not one of this realm's");
  }
  if (fields.gate() != gate_) return failure("the ticket is for another gate; log in again");

  const int64_t unix_now = WallTime::clock::to_time_t(now);
  while (!used_.empty() && used_.begin()->first < unix_now) {
    forgotten_until_ = used_.extract(used_.begin()).value().first;
  }
  if (fields.expires() < unix_now || fields.expires() <= forgotten_until_) {
    return failure("the ticket has expired; log in again");
  }
  if (!used_.emplace(fields.expires(), fields.nonce()).second) {
    return failure("the ticket has been used; log in again");
  }
  return login_in(fields);
}

}  // namespace throng
