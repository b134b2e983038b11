#include "throng/runtime/tickets.hpp"

#include "throng/net/frames.hpp"
#include "throng/runtime/crypto.hpp"

#include "cluster.pb.h"

namespace throng {
namespace {

/// The prefix keeps a signature made for anything else from passing as a ticket's.
std::string signed_text(std::string_view body) {
  return "ticket:" + std::string(body);
}

}  // namespace

std::string issue_ticket(std::string_view secret, const std::string& account, uint64_t gate,
                         uint64_t nonce, WallTime now) {
  wire::Ticket ticket;
  ticket.set_account(account);
  ticket.set_gate(gate);
  ticket.set_nonce(nonce);
  ticket.set_expires(WallTime::clock::to_time_t(now + 30s));

  const std::string body = ticket.SerializeAsString();
  return crypto::sign(secret, signed_text(body)) + body;
}

Result<std::string> TicketBooth::redeem(std::string_view ticket, WallTime now) {
  const std::string_view signature = ticket.substr(0, crypto::signature_size);
  const std::string_view body = ticket.substr(signature.size());
  wire::Ticket fields;
  if (!crypto::verify(secret_, signed_text(body), signature) || !parse(fields, body)) {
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
  return fields.account();
}

}  // namespace throng
