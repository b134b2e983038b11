#include "throng/game/lobby.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr size_t most_waiting = 2048;
constexpr int most_for_one_client = 4;

void describe(ObjectId id, const std::string& name, wire::Character& out) {
  to_wire(id, *out.mutable_id());
  out.set_name(name);
}

}  // namespace

Lobby::Lobby(Host& host, const Settings& settings, const Stores& stores, Game& game,
             Sessions& sessions, Entrance& entrance)
    : host_(host),
      settings_(settings),
      game_(game),
      sessions_(sessions),
      entrance_(entrance),
      sql_(host, "lobby", stores.sql(), most_waiting) {}

template <class Job, class Done>
void Lobby::query(Session& session, uint32_t request, Job job, Done done) {
  if (session.lobby_requests == most_for_one_client) {
    return sessions_.reply(session, request, refusal(Problem::TOO_FAST, "wait for the answers"));
  }

  ++session.lobby_requests;
  sql_.run(std::move(job), [this, asker = session.shared_from_this(), request,
                            done = std::move(done)](const auto& result) {
    --asker->lobby_requests;
    if (!asker->open) return;
    if (result) return done(*asker, *result);

    log::debug("a lobby request failed: {}", result.error());
    sessions_.reply(
        *asker, request,
        refusal(Problem::UNAVAILABLE, "characters are unavailable just now; try again"));
  });
}

void Lobby::list_characters(Session& session, uint32_t request) {
  query(
      session, request,
      [account = session.account](Sql& sql) { return accounts::characters(sql, account); },
      [this, request](Session& asker, const std::vector<accounts::Character>& characters) {
        wire::Reply reply;
        wire::Characters& list = *reply.mutable_characters();
        for (const auto& each : characters) describe(each.id, each.name, *list.add_characters());
        sessions_.reply(asker, request, std::move(reply));
      });
}

void Lobby::create_character(Session& session, uint32_t request, const std::string& text) {
  const Class& type = game_.registry().class_named(game_.registry().game().player_class);
  auto name = Name::parse(text);
  const Field* field = type.properties().find(builtin::name);
  if (name && field && !field->admits(name->text)) name = failure("the name is too long");
  if (!name) return sessions_.reply(session, request, refusal(Problem::REFUSED, name.error()));

  const accounts::NewCharacter character{game_.objects().next_id(), session.account, *name,
                                         type.name(), settings_.characters_per_account};
  query(
      session, request,
      [character](Sql& sql) { return accounts::create_character(sql, character); },
      [this, request, character](Session& asker, accounts::Creation creation) {
        wire::Reply reply;
        if (creation == accounts::Creation::NameTaken) {
          reply = refusal(Problem::NAME_TAKEN, "that name is taken");
        } else if (creation == accounts::Creation::AccountFull) {
          reply = refusal(Problem::REFUSED, fmt::format("an account has at most {} characters",
                                                        character.most_per_account));
        } else {
          describe(character.id, character.name.text, *reply.mutable_character());
        }
        sessions_.reply(asker, request, std::move(reply));
      });
}

void Lobby::find_character(const std::string& name,
                           std::function<void(const Result<ObjectId>&)> done) {
  // Clients can cause these, and must not crowd out entries.
  if (searches_ == most_waiting / 4) return done(failure("too many searches are waiting"));
  ++searches_;
  sql_.run(
      [name](Sql& sql) { return accounts::character_named(sql, Name::parse(name).or_throw()); },
      [this, done = std::move(done)](const Result<ObjectId>& id) {
        --searches_;
        done(id);
      });
}

void Lobby::enter(Session& session, uint32_t request, ObjectId character,
                  std::optional<wire::Seat> seat) {
  query(
      session, request,
      [account = session.account](Sql& sql) { return accounts::characters(sql, account); },
      [this, request, character, seat](Session& asker,
                                       const std::vector<accounts::Character>& owned) {
        const auto found = std::ranges::find(owned, character, &accounts::Character::id);
        if (found == owned.end() || asker.stage != Session::Stage::Lobby) {
          const char* why = found == owned.end() ? "this account has no such character"
                                                 : "this connection has already entered";
          return sessions_.reply(asker, request, refusal(Problem::REFUSED, why));
        }

        wire::Journey journey;
        journey.set_request(request);
        journey.set_scene(found->scene);
        journey.set_owner(found->owner);
        journey.set_fresh(!seat);
        journey.mutable_seat()->set_key(seat ? seat->key() : host_.random());
        journey.mutable_seat()->set_turn(seat ? seat->turn() : 0);
        describe(found->id, found->name, *journey.mutable_character());
        entrance_.begin(asker, std::move(journey));
      });
}

}  // namespace throng
