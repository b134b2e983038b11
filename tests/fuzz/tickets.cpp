// Tickets, passes and login tokens: as they come, and signed, to reach what lies behind the check.

#include "throng/runtime/tickets.hpp"

#include "throng/runtime/crypto.hpp"
#include "throng/runtime/names.hpp"
#include "throng/runtime/tokens.hpp"

#include "fuzz.hpp"

void fuzz(std::string_view bytes) {
  using namespace throng;
  const std::string secret = "secret";
  const std::string text(bytes);
  const WallTime now(500'000h);
  TicketBooth booth(secret, 1);
  ensure(!booth.redeem(bytes, now) && !check_pass(secret, bytes, now) &&
             !check_token(secret, text, now),
         "nothing unsigned is accepted");

  const std::string ticket = crypto::sign(secret, "ticket:" + text) + text;
  std::ignore = booth.redeem(ticket, now);
  ensure(!booth.redeem(ticket, now), "a ticket works once");
  std::ignore = check_pass(secret, crypto::sign(secret, "pass:" + text) + text, now);

  const std::string head = crypto::to_base64(R"({"alg":"HS256"})") + '.' + crypto::to_base64(bytes);
  std::ignore =
      check_token(secret, head + '.' + crypto::to_base64(crypto::sign(secret, head)), now);
  std::ignore = Name::parse(bytes);
}
