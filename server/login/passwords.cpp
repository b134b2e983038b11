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

Problem denied() {
  return problem(Problem::DENIED, "the name or the password is wrong");
}

Problem throttled() {
  return problem(Problem::TOO_FAST, "too many attempts; wait a few seconds");
}

}  // namespace

Passwords::Passwords(Host& host, const Stores& stores)
    : host_(host),
      sql_(host, "accounts", stores.sql(), most_waiting),
      hasher_(host, "hashes", std::make_unique<std::monostate>(), most_waiting,
              Worker::Priority::Low) {}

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

void Passwords::create_account(const wire::Credentials& credentials, const std::string& address,
                               const Done& done) {
  const auto name = Name::parse(credentials.name());
  const std::string& password = credentials.password();
  if (!name) return done(problem(Problem::REFUSED, name.error()));
  if (password.size() < shortest_password || password.size() > longest_password) {
    return done(problem(Problem::REFUSED, fmt::format("a password is {} to {} bytes long",
                                                      shortest_password, longest_password)));
  }
  if (!prepared_) return done(unavailable("it has not answered yet"));
  if (!by_address_.spend(address, host_.now())) return done(throttled());

  const auto store = [this, name = *name, address, done](const Result<std::string>& hash) {
    if (!hash) return done(unavailable(hash.error()));
    sql_.run([name, secret = accounts::Secret{*hash, address}](
                 Sql& sql) { return accounts::create(sql, name, secret); },
             [this, name, done](const Result<bool>& created) {
               if (!created) return done(unavailable(created.error()));
               if (!*created) return done(problem(Problem::NAME_TAKEN, "that name is taken"));
               done(accounts::with_password(name.key));
             });
  };
  hasher_.run([password](std::monostate&) { return crypto::hash_password(password); }, store);
}

void Passwords::log_in(const wire::Credentials& credentials, const std::string& address,
                       const Done& done) {
  const auto name = Name::parse(credentials.name());
  if (!name) return done(denied());
  if (!prepared_) return done(unavailable("it has not answered yet"));
  if (!by_address_.spend(address, host_.now())) return done(throttled());

  sql_.run([name = *name](Sql& sql) { return accounts::secret_of(sql, name); },
           [this, name = *name, password = credentials.password(), address,
            done](const Result<std::optional<accounts::Secret>>& found) {
             if (!found) return done(unavailable(found.error()));
             waiting_.over();
             if (!*found) return done(denied());
             verify(name, password, **found, address, done);
           });
}

void Passwords::verify(const Name& name, const std::string& password,
                       const accounts::Secret& secret, const std::string& address,
                       const Done& done) {
  const bool is_new_address = address != secret.last_address;
  if (is_new_address && !by_account_.spend(name.key, host_.now())) return done(throttled());

  const auto judge = [this, name, address, is_new_address, done](const Result<bool>& matches) {
    if (!matches) return done(unavailable(matches.error()));
    if (!*matches) return done(denied());

    by_address_.refund(address);
    if (is_new_address) {
      by_account_.refund(name.key);
      sql_.run([name, address](Sql& sql) { accounts::note_address(sql, name, address); },
               [](const Result<>& /*a failure costs only the exemption*/) {});
    }
    done(accounts::with_password(name.key));
  };
  hasher_.run([hash = secret.password_hash,
               password](std::monostate&) { return crypto::password_matches(hash, password); },
              judge);
}

}  // namespace throng
