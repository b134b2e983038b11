#pragma once

#include "throng/client/client.hpp"

#include "realm.hpp"

namespace throng::sim {

/// Holds a realm that plays the bank game to Throng's promises, and keeps the first breach.
///
/// - Conservation, after every commit: gold and gems are all there, once.
/// - Single ownership, after every tick: no two games that may write hold the same root.
/// - Nothing shown is lost: what a client is shown is stored already, and never goes back.
/// - Convergence, when asked: a client's copy is what brute force says that it should see.
class Auditor {
 public:
  explicit Auditor(Realm& realm);

  void add_character(ObjectId id);
  const std::vector<ObjectId>& characters() const { return characters_; }

  void on_shown(ObjectId object, int64_t deeds);
  void check_view(Client& client);

  /// Letters that could be delivered and have not been.
  size_t undelivered() const;

  void fail(const std::string& what);
  const std::string& breach() const { return breach_; }
  uint64_t commits() const { return commits_; }

 private:
  int64_t number(std::string_view query) const;
  void check_stored();
  void check_owners();
  void check_copy(const Object& real, const Object* copy, bool is_own);

  Realm& realm_;
  std::vector<ObjectId> characters_;
  std::vector<ObjectId> roots_;
  std::map<ObjectId, int64_t> stored_deeds_;  ///< Of characters.
  uint64_t commits_ = 0;
  std::string breach_;
};

}  // namespace throng::sim
