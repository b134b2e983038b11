#include "throng/login/passwords.hpp"

#include "throng/net/messages.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/store/accounts.hpp"
#include "throng/store/tables.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr size_t most_waiting = 512;
constexpr size_t shortest_password = 8;
constexpr size_t longest_password = 1024;

std::string account_of(const Name& name) {
  return "user:" + name.key;
}

Problem denied() {
  return problem(Problem::DENIED, "the name or the password is wrong");
}

}  // namespace

Passwords::Passwords(Host& host, const Stores& stores)
    : host_(host),
      sql_(host, stores.sql(), most_waiting),
      hasher_(host, std::make_unique<std::monostate>(), most_waiting) {}

void Passwords::tick() {
  if (prepared_ || !sql_.idle() || host_.now() < next_attempt_) return;
  next_attempt_ = host_.now() + 250ms;

  sql_.run([id = fmt::format("{:x}", host_.random())](Sql& sql) { prepare_tables(sql, id); },
           [this](const Result<>& outcome) {
             if (!outcome) return waiting_.still(outcome.error(), host_.now());
             prepared_ = true;
             waiting_.over();
           });
}

Problem Passwords::unavailable(const std::string& cause) {
  waiting_.still(cause, host_.now());
  return problem(Problem::UNAVAILABLE, "accounts are unavailable just now; try again");
}

void Passwords::create_account(const wire::Credentials& credentials, const Done& done) {
  const auto name = Name::parse(credentials.name());
  const std::string& password = credentials.password();
  if (!name) return done(problem(Problem::REFUSED, name.error()));
  if (password.size() < shortest_password || password.size() > longest_password) {
    return done(problem(Problem::REFUSED, fmt::format("a password is {} to {} bytes long",
                                                      shortest_password, longest_password)));
  }
  if (!prepared_) return done(unavailable("it has not answered yet"));

  const auto store = [this, name = *name, done](const Result<std::string>& hash) {
    if (!hash) return done(unavailable(hash.error()));
    sql_.run([name, hash = *hash](Sql& sql) { return accounts::create(sql, name, hash); },
             [this, name, done](const Result<bool>& created) {
               if (!created) return done(unavailable(created.error()));
               if (!*created) return done(problem(Problem::NAME_TAKEN, "that name is taken"));
               done(account_of(name));
             });
  };
  hasher_.run([password](std::monostate&) { return crypto::hash_password(password); }, store);
}

void Passwords::log_in(const wire::Credentials& credentials, const Done& done) {
  const auto name = Name::parse(credentials.name());
  if (!name) return done(denied());
  if (!prepared_) return done(unavailable("it has not answered yet"));

  const auto verify = [this, name = *name, password = credentials.password(),
                       done](const Result<std::optional<std::string>>& found) {
    if (!found) return done(unavailable(found.error()));
    waiting_.over();
    const std::optional<std::string>& hash = *found;
    if (!hash) return done(denied());

    hasher_.run([hash = *hash,
                 password](std::monostate&) { return crypto::password_matches(hash, password); },
                [this, name, done](const Result<bool>& matches) {
                  if (!matches) return done(unavailable(matches.error()));
                  done(*matches ? Verdict(account_of(name)) : denied());
                });
  };
  sql_.run([name = *name](Sql& sql) { return accounts::password_hash(sql, name); }, verify);
}

}  // namespace throng
