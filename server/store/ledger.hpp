#pragma once

#include <map>
#include <memory>
#include <vector>

#include "throng/store/cache_writer.hpp"
#include "throng/store/tree_loader.hpp"

namespace throng {

/// Remembers what each tier has yet to be told about the roots that this game holds, and about
/// their descendants. It does no I/O. Objects outside those trees are never written.
class Ledger {
 public:
  explicit Ledger(Objects& objects) : objects_(objects) {}

  void hold(const LoadedTree& loaded, const StoredTree& stored);

  /// `home` is the shared scene to come back to; `exact` is where its Position is.
  void set_scene(const Object& root, const std::string& home, const std::string& exact);

  const std::string& home_of(const Object& root) const { return roots_.at(root.id()).home; }

  /// Notes this tick's changes. Call it before any of the three below.
  void collect();

  void take_saves(SaveBatch& batch);
  std::vector<CacheWriter::Entry> take_cache_writes();

  /// Takes a root's last Save changes and the whole of its cache entry, and forgets it.
  CacheWriter::Entry let_go(Object& root, SaveBatch& batch);

  /// Forgets a root that was destroyed. Returns the write that blanks its cache entry, if it has
  /// one.
  std::optional<CacheWriter::Entry> forget(ObjectId root);

  /// Has the next cache write replace that root's entry, or every entry for the null id.
  void rewrite_cache(ObjectId root);

 private:
  struct Root {
    Object* object = nullptr;
    int64_t epoch = 0;
    int64_t last_ordinal = 0;  ///< The highest that was loaded.
    std::string home;
    std::string exact_scene;
    bool scene_unsaved = false;
    bool cache_whole = false;
    bool cache_listed = false;
    bool cache_written = false;
    std::vector<uint32_t> uncached;  ///< Each an Object::index.
  };

  /// An object in a held tree.
  struct Entry {
    Object* object;
    Root* root;
    ChangeSet unsaved;
    ChangeSet uncached;
    bool moved = false;  ///< Whether its row in `objects` is out of date.
    bool save_listed = false;
  };

  void note_change(Object& object);
  void note_restructure(Object& object);
  void list_for_save(Entry& entry);
  void list_for_cache(Root& root);
  void rewrite_cache(Root& root);
  void write_saves(Entry& entry, SaveBatch& batch);
  CacheWriter::Entry write_cache(Root& root);

  Objects& objects_;
  std::map<ObjectId, Root> roots_;
  std::vector<std::unique_ptr<Entry>> entries_;  ///< By Object::index.
  std::vector<uint32_t> unsaved_;
  std::vector<ObjectId> uncached_roots_;
  std::vector<ObjectId> removed_;
};

}  // namespace throng
