#include "throng/game/uploads.hpp"

#include "throng/core/text.hpp"
#include "throng/game/answers.hpp"
#include "throng/replication/named_decoder.hpp"

namespace throng {
namespace {

using wire::Problem;

/// In properties and rows.
constexpr Rate upload_rate{.per_second = 50, .burst = 500};

/// Whether each row that the upload has touched so far would be in use.
using RowsInUse = std::map<std::tuple<ObjectId, uint32_t, uint64_t>, bool>;

void check_row(const Object& object, const RecordType& record, const RowEdit& edit,
               RowsInUse& rows) {
  check(edit, record);
  const bool exists = object.table(record).find(edit.row) != nullptr;
  bool& in_use = rows.try_emplace({object.id(), record.member, edit.row}, exists).first->second;
  if (edit.kind == RowEdit::Kind::Update && !in_use) {
    throw Error("{} has no row {}", record.name, edit.row);
  }
  in_use = edit.kind != RowEdit::Kind::Remove;
}

/// An edit with the null id is for the character itself.
Object* target_of(const named::Edit& edit, Object& player) {
  Object* object = edit.object ? player.objects().find(edit.object) : &player;
  return object && &object->root() == &player ? object : nullptr;
}

void check_edit(const named::Edit& edit, Object& player, RowsInUse& rows) {
  const Object* object = target_of(edit, player);
  if (!object) throw Error("{} is not this player's object", to_string(edit.object));

  // One answer for a member that is missing and for one that is secret.
  const Class& type = object->type();
  const auto* value = std::get_if<Value>(&edit.change);
  const Field* field = value ? type.properties().find(edit.member) : nullptr;
  const RecordType* record = value ? nullptr : type.find_record(edit.member);
  if (field && has(field->flags, Flags::Upload)) {
    type.properties().admit(*field, *value);
  } else if (record && has(record->flags, Flags::Upload)) {
    check_row(*object, *record, std::get<RowEdit>(edit.change), rows);
  } else {
    throw Error("{} has no {} {} that a client may write", type.name(),
                value ? "property" : "record", in_quotes(edit.member));
  }
}

}  // namespace

wire::Reply apply_upload(Game& game, Session& session, const wire::Changes& upload, Time now) {
  Object& player = *session.player;
  const auto edits = named::change_edits(upload);
  if (!session.uploading.spend(static_cast<double>(edits.size()), upload_rate, now)) {
    return refusal(Problem::TOO_FAST, fmt::format("uploads are limited to {} values a second",
                                                  upload_rate.per_second));
  }

  try {
    RowsInUse rows;
    for (const named::Edit& edit : edits) check_edit(edit, player, rows);
  } catch (const Error& error) {
    return refusal(Problem::REFUSED, error.what());
  }

  return reply_for(session, game.attempt("an upload", &player, [&] {
    for (const named::Edit& edit : edits) {
      if (Object* object = target_of(edit, player)) named::apply(edit, *object, "upload");
    }
    return std::string();
  }));
}

}  // namespace throng
