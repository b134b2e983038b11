#include "throng/runtime/tokens.hpp"

#include "throng/core/text.hpp"
#include "throng/data/value_json.hpp"
#include "throng/runtime/crypto.hpp"

namespace throng {
namespace {

constexpr size_t longest_subject = 128;

Json decode_part(std::string_view part) {
  auto json = parse_json(crypto::from_base64(part).value_or(""));
  return json && json->is_object() ? std::move(*json) : Json::object();
}

}  // namespace

std::string issue_token(std::string_view secret, const std::string& subject, WallTime expires) {
  const Json header{{"alg", "HS256"}, {"typ", "JWT"}};
  const Json claims{{"sub", subject}, {"exp", WallTime::clock::to_time_t(expires)}};
  const std::string body =
      crypto::to_base64(header.dump()) + '.' + crypto::to_base64(claims.dump());
  return body + '.' + crypto::to_base64(crypto::sign(secret, body));
}

Result<std::string> check_token(std::string_view secret, std::string_view token, WallTime now) {
  // Nothing in it is parsed until the signature has been checked.
  const auto parts = split(token, ".");
  if (parts.size() != 3 || !crypto::verify(secret, token.substr(0, token.rfind('.')),
                                           crypto::from_base64(parts[2]).value_or(""))) {
    return failure("the token is not a JWT signed with this realm's secret");
  }
  if (decode_part(parts[0])["alg"] != "HS256") return failure("the token's alg is not HS256");

  Json claims = decode_part(parts[1]);
  const auto unix_now = WallTime::clock::to_time_t(now);
  if (!claims["exp"].is_number()) return failure("the token has no exp");
  if (claims["exp"] <= unix_now) return failure("the token has expired");
  if (claims["nbf"].is_number() && claims["nbf"] > unix_now) {
    return failure("the token is not valid yet");
  }

  const std::string subject = claims["sub"].is_string() ? claims["sub"].get<std::string>() : "";
  if (subject.empty() || subject.size() > longest_subject || printable(trim(subject)) != subject) {
    return failure("the token's sub must be 1 to {} bytes of printable text", longest_subject);
  }
  return subject;
}

}  // namespace throng
