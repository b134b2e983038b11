#include "throng/runtime/crypto.hpp"
#include "throng/runtime/names.hpp"
#include "throng/runtime/tickets.hpp"
#include "throng/runtime/tokens.hpp"

#include "support/catch.hpp"

namespace throng::test {
namespace {

constexpr WallTime noon(1'800'000'000s);

std::string signed_token(const std::string& header, const std::string& claims) {
  const std::string body = crypto::to_base64(header) + '.' + crypto::to_base64(claims);
  return body + '.' + crypto::to_base64(crypto::sign("secret", body));
}

TEST_CASE("signatures are HMAC-SHA256") {
  // Test case 2 of RFC 4231.
  CHECK(crypto::sign("Jefe", "what do ya want for nothing?")
            .starts_with("\x5b\xdc\xc1\x46\xbf\x60\x75\x4e"));
}

TEST_CASE("a token is accepted only as signed, and only in its time") {
  const std::string token = issue_token("secret", "player 17", noon + 60s);
  CHECK(check_token("secret", token, noon).or_throw() == "player 17");
  CHECK_THAT(error_of(check_token("secret", token, noon + 60s)), says("expired"));
  CHECK_FALSE(check_token("other", token, noon));
  CHECK_FALSE(check_token("secret", token.substr(0, token.rfind('.') + 1), noon));

  const auto judge = [](const std::string& header, const std::string& claims) {
    return error_of(check_token("secret", signed_token(header, claims), noon));
  };
  const std::string hs256 = R"({"alg":"HS256"})";
  CHECK_THAT(judge(R"({"alg":"none"})", R"({"sub":"a","exp":2e9})"), says("alg"));
  CHECK_THAT(judge(hs256, R"({"sub":"a"})"), says("no exp"));
  CHECK_THAT(judge(hs256, R"({"sub":"a","exp":2e9,"nbf":1.9e9})"), says("not valid yet"));
  CHECK_THAT(judge(hs256, R"({"sub":"a ","exp":2e9})"), says("sub"));
}

TEST_CASE("a ticket works once, at one gate, for thirty seconds") {
  TicketBooth booth("secret", 5);
  const std::string ticket = issue_ticket("secret", {"user:ann"}, 5, 1, noon);
  CHECK(booth.redeem(ticket, noon).or_throw().account == "user:ann");
  CHECK_THAT(error_of(booth.redeem(ticket, noon + 30s)), says("has been used"));

  CHECK_THAT(error_of(booth.redeem(issue_ticket("secret", {"a"}, 6, 2, noon), noon)),
             says("another gate"));
  CHECK_FALSE(booth.redeem(issue_ticket("forged", {"a"}, 5, 3, noon), noon));
  CHECK_FALSE(booth.redeem("", noon));
  CHECK_THAT(error_of(booth.redeem(issue_ticket("secret", {"a"}, 5, 4, noon), noon + 31s)),
             says("expired"));

  INFO("a clock that steps back does not revive it");
  CHECK_FALSE(booth.redeem(ticket, noon));
}

TEST_CASE("passwords are hashed with argon2id and a salt") {
  const std::string hash = crypto::hash_password("correct horse");
  CHECK(hash.starts_with("$argon2id$v=19$m=19456,t=2,"));
  CHECK(hash != crypto::hash_password("correct horse"));
  CHECK(crypto::password_matches(hash, "correct horse"));
  CHECK_FALSE(crypto::password_matches(hash, "correct horsE"));
}

TEST_CASE("names that differ only in case or Unicode form have one key") {
  const std::string key = Name::parse("Zoë").or_throw().key;
  CHECK(Name::parse(" ZOE\u0308 ").or_throw().key == key);
  CHECK(Name::parse("Ｚｏë").or_throw().key == key);
  CHECK(Name::parse("Zoe").or_throw().key != key);
  CHECK(!Name::parse("5019260608731095471-1"));

  for (const char* bad : {"a", "a  b", "a\nb", "a<b>", "a\u200Bb", "ab\u3164", "\xff\xfe"}) {
    CHECK_FALSE(Name::parse(bad));
  }
  CHECK_FALSE(Name::parse(std::string(33, 'a')));
  CHECK_FALSE(Name::parse(std::string("ab\0c", 4)));
}

}  // namespace
}  // namespace throng::test
