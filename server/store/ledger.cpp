#include "throng/store/ledger.hpp"

#include "throng/core/prefetch.hpp"
#include "throng/store/field_codec.hpp"

namespace throng {
namespace {

void list_saved_members(const Object& object, std::vector<StoredField>& fields) {
  const Class& type = object.type();
  std::string names;
  type.cached().each_in(type.saved(),
                        [&](uint32_t member) { names += type.member_name(member) + ' '; });
  if (!names.empty())
    fields.push_back({object.id(), saved_members_field, StoredField::property, names});
}

}  // namespace

void Ledger::hold(const LoadedTree& loaded, const StoredTree& stored) {
  Root& root = roots_[loaded.root->id()];
  root.object = loaded.root;
  root.epoch = stored.epoch;
  root.last_ordinal = stored.objects.back().ordinal;
  root.home = stored.scene;
  root.exact_scene = loaded.position_scene;
  rewrite_cache(root);

  entries_.resize(objects_.index_limit());
  for (const auto& [object, unsaved] : loaded.unsaved) {
    entries_[object->index()] = std::make_unique<Entry>(object, &root, unsaved);
    if (!unsaved.empty()) list_for_save(*entries_[object->index()]);
    object->settle();
  }
}

void Ledger::set_scene(const Object& root, const std::string& home, const std::string& exact) {
  Root& held = roots_.at(root.id());
  if (held.home == home && held.exact_scene == exact) return;

  held.home = home;
  held.exact_scene = exact;
  held.scene_unsaved = true;
  list_for_save(*entries_[root.index()]);
  rewrite_cache(held);
}

void Ledger::collect() {
  entries_.resize(objects_.index_limit());
  each_prefetched(
      objects_.changed(), [&](const Object& object) { prefetch(entries_[object.index()].get()); },
      [&](Object& object) { note_change(object); });
}

void Ledger::note_change(Object& object) {
  if (object.restructured()) note_restructure(object);
  Entry* entry = entries_[object.index()].get();
  if (!entry) return;

  const ChangeSet& changes = object.changes();
  if (changes.members().intersects(object.type().saved())) {
    entry->unsaved.merge(changes, object.type().saved());
    list_for_save(*entry);
  }
  if (changes.members().intersects(object.type().cached())) {
    if (entry->uncached.empty()) {
      entry->root->uncached.push_back(object.index());
      list_for_cache(*entry->root);
    }
    entry->uncached.merge(changes, object.type().cached());
  }
}

void Ledger::note_restructure(Object& object) {
  auto& entry = entries_[object.index()];
  const bool has_cached = !object.type().cached().empty();
  if (entry && has_cached) rewrite_cache(*entry->root);

  const auto root = object.alive() ? roots_.find(object.root().id()) : roots_.end();
  if (root == roots_.end()) {
    if (entry && entry->root->object != &object) removed_.push_back(object.id());
    entry.reset();
    return;
  }

  if (!entry) {
    entry = std::make_unique<Entry>(&object, nullptr, everything_in(object, object.type().saved()));
  }
  entry->root = &root->second;
  entry->moved = true;
  list_for_save(*entry);
  if (has_cached) rewrite_cache(root->second);
}

void Ledger::list_for_save(Entry& entry) {
  if (!std::exchange(entry.save_listed, true)) unsaved_.push_back(entry.object->index());
}

void Ledger::list_for_cache(Root& root) {
  if (!std::exchange(root.cache_listed, true)) uncached_roots_.push_back(root.object->id());
}

void Ledger::rewrite_cache(Root& root) {
  root.cache_whole = true;
  list_for_cache(root);
}

void Ledger::rewrite_cache(ObjectId root) {
  if (!root) {
    for (auto& [id, held] : roots_) rewrite_cache(held);
  } else if (const auto found = roots_.find(root); found != roots_.end()) {
    rewrite_cache(found->second);
  }
}

void Ledger::take_saves(SaveBatch& batch) {
  batch.removed.append_range(removed_);
  removed_.clear();
  for (const uint32_t index : unsaved_) {
    if (entries_[index]) write_saves(*entries_[index], batch);
  }
  unsaved_.clear();
}

void Ledger::write_saves(Entry& entry, SaveBatch& batch) {
  const Object& object = *entry.object;
  Root& root = *entry.root;
  entry.save_listed = false;
  write_fields(object, entry.unsaved, batch.fields);
  entry.unsaved.clear();

  if (std::exchange(entry.moved, false)) {
    const int64_t ordinal = root.last_ordinal + static_cast<int64_t>(object.attachment());
    batch.placed.push_back({object.id(), root.object->id(), object.parent()->id(), ordinal,
                            object.type().name(),
                            object.prototype() ? object.prototype()->id() : ""});
  }
  if (&object == root.object && std::exchange(root.scene_unsaved, false)) {
    batch.scenes.emplace_back(object.id(), root.home);
    if (position_tier(object.type()) == Flags::Save) {
      batch.fields.push_back(
          {object.id(), position_scene_field, StoredField::property, root.exact_scene});
    }
  }
}

std::vector<CacheWriter::Entry> Ledger::take_cache_writes() {
  std::vector<CacheWriter::Entry> writes;
  for (const ObjectId id : std::exchange(uncached_roots_, {})) {
    const auto found = roots_.find(id);
    if (found != roots_.end()) writes.push_back(write_cache(found->second));
  }
  return writes;
}

CacheWriter::Entry Ledger::write_cache(Root& root) {
  CacheWriter::Entry write{root.object->id(), root.epoch, std::exchange(root.cache_whole, false)};
  if (write.whole) {
    write.fields.push_back(
        {write.root, position_scene_field, StoredField::property, root.exact_scene});
    root.object->each_in_tree([&](const Object& object) {
      write_fields(object, everything_in(object, object.type().cached()), write.fields);
      list_saved_members(object, write.fields);
      entries_[object.index()]->uncached.clear();
    });
  } else {
    for (const uint32_t index : root.uncached) {
      write_fields(*entries_[index]->object, entries_[index]->uncached, write.fields);
      entries_[index]->uncached.clear();
    }
  }
  root.uncached.clear();
  root.cache_listed = false;
  root.cache_written = true;
  return write;
}

std::optional<CacheWriter::Entry> Ledger::forget(ObjectId root) {
  const Root held = roots_.extract(root).mapped();
  if (held.epoch == 1 && !held.cache_written) return std::nullopt;
  return CacheWriter::Entry{root, held.epoch, true};
}

CacheWriter::Entry Ledger::let_go(Object& root, SaveBatch& batch) {
  Root& held = roots_.at(root.id());
  held.cache_whole = true;
  CacheWriter::Entry last_write = write_cache(held);

  root.each_in_tree([&](const Object& object) {
    write_saves(*entries_[object.index()], batch);
    entries_[object.index()].reset();
  });
  roots_.erase(root.id());
  return last_write;
}

}  // namespace throng
