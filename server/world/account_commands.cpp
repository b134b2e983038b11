#include "throng/core/text.hpp"
#include "throng/core/value.hpp"
#include "throng/gm/line.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/store/accounts.hpp"
#include "throng/store/mail.hpp"
#include "throng/store/sanctions.hpp"
#include "throng/store/search.hpp"
#include "throng/world/realm_commands.hpp"

namespace throng {
namespace {

using Kind = Sanction::Kind;

constexpr int64_t most_found = 100;
constexpr int64_t most_sanctions = 1000;

const char* name_of(Kind kind) {
  return kind == Kind::Ban ? "ban" : "mute";
}

GmOutcome find_characters(Sql& sql, const gm::Arguments& arguments, WallTime /*now*/) {
  gm::Json rows = gm::Json::array();
  for (const search::Found& found : search::characters(sql, arguments.at("TEXT"), most_found)) {
    rows.push_back({{"name", found.name},
                    {"id", to_string(found.id)},
                    {"account", found.account},
                    {"scene", found.scene},
                    {"online", found.owner != 0}});
  }
  return {rows};
}

std::string account_of_player(Sql& sql, const std::string& player) {
  const auto found = search::object(sql, player);
  if (!found || found->account.empty()) throw Error("there is no character {}", in_quotes(player));
  return found->account;
}

gm::Json describe(const Sanction& sanction) {
  return {{"account", sanction.account},
          {"kind", name_of(sanction.kind)},
          {"until", calendar_text(sanction.until)},
          {"reason", sanction.reason}};
}

/// Without a DURATION it lifts the sanction.
GmOutcome pass_sentence(Kind kind, Sql& sql, const gm::Arguments& arguments, WallTime now) {
  Sanction sanction{account_of_player(sql, arguments.at("PLAYER")), kind};
  gm::Json before;
  for (const Sanction& standing : sanctions::in_force(sql, now, sanction.account, most_sanctions)) {
    if (standing.kind == kind) before = describe(standing);
  }

  gm::Json after;
  if (arguments.contains("DURATION")) {
    sanction.until = now + gm::parse_duration(arguments.at("DURATION")).or_throw();
    sanction.reason = gm::checked_notice(arguments.at("REASON"));
    after = describe(sanction);
  } else if (before.is_null()) {
    throw Error("{} has no {} to lift", sanction.account, name_of(kind));
  }
  sanctions::add(sql, sanction);
  return {after, one_change(name_of(kind), before, after)};
}

GmOutcome list_sanctions(Sql& sql, const gm::Arguments& arguments, WallTime now) {
  const std::string account =
      arguments.contains("PLAYER") ? account_of_player(sql, arguments.at("PLAYER")) : "";
  gm::Json rows = gm::Json::array();
  for (const Sanction& sanction : sanctions::in_force(sql, now, account, most_sanctions)) {
    rows.push_back(describe(sanction));
  }
  return {rows};
}

GmOutcome list_mail(Sql& sql, const gm::Arguments& arguments, WallTime /*now*/) {
  const auto found = search::object(sql, arguments.at("OBJECT"));
  if (!found) throw Error("there is no character or object {}", in_quotes(arguments.at("OBJECT")));

  gm::Json rows = gm::Json::array();
  for (const Letter& letter : mail::read(sql, found->id, 0)) {
    wire::Grant grant;
    const bool is_grant = letter.type == grant.GetTypeName() && grant.ParseFromString(letter.body);
    rows.push_back({{"number", letter.id},
                    {"type", letter.type},
                    {"holds", is_grant ? grant.what() + ' ' + grant.value()
                                       : fmt::format("{} bytes", letter.body.size())}});
  }
  return {rows};
}

/// The password is made here, so that it is in no line, history or log.
GmOutcome reset_password(Sql& sql, const gm::Arguments& arguments, WallTime /*asked*/) {
  constexpr size_t length = 20;
  std::string_view account = arguments.at("ACCOUNT");
  if (account.starts_with(accounts::password_prefix))
    account.remove_prefix(accounts::password_prefix.size());
  const auto name = Name::parse(account);
  const std::string password = crypto::random_secret().substr(0, length);
  const std::string hash = crypto::hash_password(password);

  if (!name || !accounts::set_password(sql, *name, hash)) {
    throw Error("no account with a password is called {}; `find` shows a character's",
                in_quotes(account));
  }

  // The time is read only now, when the old password can no longer be.
  try {
    sanctions::add(sql,
                   {accounts::with_password(name->key), Kind::Reset, WallTime::clock::now() + 1ms});
  } catch (const SqlError& error) {
    throw Error("the old password is gone, but its logins go on, so do this again: {}",
                error.what());
  }
  return {{{"password", password}}};
}

}  // namespace

void add_account_commands(RealmCommands& commands) {
  using gm::Role;
  const auto ban = std::bind_front(pass_sentence, Kind::Ban);
  const auto mute = std::bind_front(pass_sentence, Kind::Mute);
  commands.add_query("find TEXT...", "Find characters by the start of their name, or by account",
                     Role::Viewer, find_characters);
  commands.add_query("mail OBJECT", "List the letters that wait for it", Role::Viewer, list_mail);
  commands.add_query("sanctions [PLAYER]", "List the bans and mutes in force", Role::Viewer,
                     list_sanctions);
  commands.add_query("ban PLAYER DURATION REASON...", "Shut a character's account out",
                     Role::Moderator, ban);
  commands.add_query("unban PLAYER", "Lift a ban", Role::Moderator, ban);
  commands.add_query("mute PLAYER DURATION REASON...", "Keep a character's account out of chat",
                     Role::Moderator, mute);
  commands.add_query("unmute PLAYER", "Lift a mute", Role::Moderator, mute);
  commands.add_query("reset-password ACCOUNT", "Give an account a new password, and log it out",
                     Role::Admin, reset_password);
}

}  // namespace throng
