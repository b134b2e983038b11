#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng {

/// Where Cache fields are kept: one entry for each root, stamped with its owner's epoch. Calls
/// block, and throw if the store cannot be reached.
class Cache {
 public:
  struct Field {
    std::string name;
    std::optional<std::string> value;  ///< Nothing deletes it.
  };

  struct Write {
    std::string key;
    int64_t epoch = 0;
    bool whole = false;  ///< Whether it replaces the entry.
    std::vector<Field> fields;
  };

  enum class Written : uint8_t {
    Done,
    Stale,       ///< A later owner has stamped the entry, so nothing was written.
    NeedsWhole,  ///< The entry was lost, so a part of it would be misleading.
  };

  virtual ~Cache() = default;

  /// Stamps the entry and reads it in one step. An entry that the previous owner did not stamp
  /// is older than that owner's play, and is discarded.
  virtual std::vector<Field> load(const std::string& key, int64_t epoch) = 0;

  virtual std::vector<Written> write(const std::vector<Write>& writes) = 0;
};

}  // namespace throng
