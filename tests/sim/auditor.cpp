#include "auditor.hpp"

#include "throng/data/value_json.hpp"
#include "throng/rules/game.hpp"
#include "throng/runtime/crypto.hpp"
#include "throng/runtime/names.hpp"
#include "throng/store/named_ids.hpp"

#include "bank.hpp"
#include "bank.pb.h"

namespace throng::sim {

Auditor::Auditor(Realm& realm) : realm_(realm) {
  for (const char* scene : bank_game::scenes) roots_.push_back(named_ids::of_scene(scene));
  for (const char* guild : bank_game::guilds) {
    roots_.push_back(named_ids::of_object("Guild", Name::parse(guild)->key));
  }

  realm.stores.on_commit = [this] { check_stored(); };
  realm.after_game_tick = [this] { check_owners(); };
  realm.on_log = [this](log::Level level, std::string_view text) {
    if (level == log::Level::Error && text.contains(" failed")) {
      fail(fmt::format("a rule failed: {}", text));
    }
  };
}

void Auditor::fail(const std::string& what) {
  if (breach_.empty())
    breach_ = fmt::format("at {:.3f} s, {}", realm_.timeline.elapsed().count(), what);
}

void Auditor::add_character(ObjectId id) {
  if (std::ranges::contains(characters_, id)) return;
  characters_.push_back(id);
  roots_.push_back(id);
}

int64_t Auditor::number(std::string_view query) const {
  return realm_.stores.database().run(query).rows.at(0).number(0);
}

void Auditor::check_stored() {
  ++commits_;
  Sql& sql = realm_.stores.database();
  int64_t gold = number(
      "SELECT SUM(IIF(name = 'Gold', value, value ->> 'Gold')) FROM fields"
      " WHERE name IN ('Gold', 'Purse')");
  for (const SqlRow& row : sql.run("SELECT body FROM mail").rows) {
    bank::Parcel parcel;
    parcel.ParseFromString(crypto::from_base64(row.text(0)).value_or(""));
    gold += parcel.gold();
  }
  const int64_t gems = number(
      "SELECT COUNT(*) FROM objects gem JOIN characters c ON c.id = gem.root WHERE gem.class = "
      "'Gem'");

  int64_t born = 0;
  const auto characters = sql.run(
      "SELECT b.object, b.value, d.value FROM fields b JOIN fields d ON d.object = b.object"
      " WHERE b.name = 'Births' AND d.name = 'Deeds'");
  for (const SqlRow& row : characters.rows) {
    born += row.number(1);
    if (row.number(1) > 1) fail(fmt::format("{} was born twice", row.text(0)));
    if (std::exchange(stored_deeds_[row.id(0)], row.number(2)) > row.number(2)) {
      fail(fmt::format("{} was rolled back in the database", row.text(0)));
    }
  }

  if (gold != born * bank_game::gold_at_birth || gems != born * bank_game::gems_at_birth) {
    fail(fmt::format("{} characters have {} gold and {} gems between them", born, gold, gems));
  }
}

void Auditor::check_owners() {
  for (const ObjectId root : roots_) {
    const Realm::Process* first = nullptr;
    for (const Realm::Process& process : realm_.processes()) {
      if (!process.game || !process.game->objects().find(root)) continue;
      if (first && realm_.may_write(*first) && realm_.may_write(process)) {
        fail(fmt::format("{} and {} both hold {}", first->name, process.name, to_string(root)));
      }
      if (!first || !realm_.may_write(*first)) first = &process;
    }
  }
}

void Auditor::on_shown(ObjectId object, int64_t deeds) {
  if (deeds <= stored_deeds_[object]) return;
  fail(fmt::format("a client was shown deed {} of {}, and only {} are stored", deeds,
                   to_string(object), stored_deeds_[object]));
}

size_t Auditor::undelivered() const {
  // The rest waits for a scene to be loaded or a guild to be founded.
  return number(
      "SELECT COUNT(*) FROM mail m JOIN objects o ON o.id = m.recipient"
      " WHERE o.class IN ('Player', 'Guild') OR o.owner IN (SELECT id FROM games)");
}

void Auditor::check_view(Client& client) {
  const Realm::Process* host = realm_.game_of(client.arrival().scene);
  const Object* player = host ? host->game->objects().find(client.arrival().character) : nullptr;
  if (!player || !player->find_node() || player->node().scene().name() != client.arrival().scene) {
    return fail(fmt::format("a client is not in {}, as it believes", client.arrival().scene));
  }

  const Scene& scene = player->node().scene();
  size_t seen = 0;
  for (const Object* real : scene.objects()) {
    const Vector3 gap = real->root().get(builtin::position) - player->get(builtin::position);
    const float range = length({gap.x, 0, gap.z}) - scene.shape().view_radius;
    const Object* copy = client.world().find(real->id());
    if (copy && range > scene.shape().view_margin + 0.01)
      fail(real->describe() + " is seen from afar");
    if (copy || range < -0.01) check_copy(*real, copy, &real->root() == player);
    seen += copy ? 1 : 0;
  }
  if (seen != client.world().size()) fail("a client sees something that is not in its scene");
}

void Auditor::check_copy(const Object& real, const Object* copy, bool is_own) {
  if (!copy) return fail(real.describe() + " is in range and not seen");
  if (copy->root().id() != real.root().id()) fail(real.describe() + " is seen in the wrong hands");

  for (const Field& field : real.type().properties().fields()) {
    const bool visible =
        has(field.flags, Flags::Public) || (is_own && has(field.flags, Flags::Private));
    if (visible && copy->get(field.name) != real.get(field.name)) {
      fail(fmt::format("a client's copy of {}.{} is wrong", real.describe(), field.name));
    }
  }

  const auto rows = [](const Object& object) {
    Json all;
    for (const RecordType& record : object.type().records()) {
      object.table(record).each([&](uint32_t number, const RowData& row) {
        all[record.name][number] = slots_to_json(record.columns, row.cells);
      });
    }
    return all;
  };
  if (is_own && rows(real) != rows(*copy)) fail("a client's copy of its records is wrong");
}

}  // namespace throng::sim
