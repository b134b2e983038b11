#include "throng/store/cache_writer.hpp"

#include "throng/core/text.hpp"
#include "throng/core/value.hpp"

namespace throng {
namespace {

constexpr size_t most_jobs = 4096;

/// "NAME", "NAME/ROW", and either of those after "CHILD-ID:".
std::string cache_name(const StoredField& field, ObjectId root) {
  std::string name = field.object == root ? field.name : to_string(field.object) + ':' + field.name;
  if (field.row != StoredField::property) name += fmt::format("/{}", field.row);
  return name;
}

/// Nothing, for a name that Throng did not write.
std::optional<StoredField> field_from(Cache::Field cached, ObjectId root) {
  const auto owner_and_rest = split(cached.name, ":");
  const auto name_and_row = split(owner_and_rest.back(), "/");
  const auto object =
      owner_and_rest.size() == 1 ? Value(root) : parse_value(owner_and_rest[0], Type::Object);
  const auto row = name_and_row.size() == 1 ? Value(StoredField::property)
                                            : parse_value(name_and_row[1], Type::Int);
  if (!object || !row) return std::nullopt;
  return StoredField{std::get<ObjectId>(*object), std::string(name_and_row[0]),
                     std::get<int64_t>(*row), std::move(cached.value)};
}

}  // namespace

CacheWriter::CacheWriter(Host& host, const Stores& stores, std::function<void(ObjectId)> on_lost)
    : host_(host), on_lost_(std::move(on_lost)), lane_(host, "cache", stores.cache(), most_jobs) {}

std::string CacheWriter::key_of(ObjectId root) const {
  return fmt::format("throng:{}:{{{}}}", database_id_, to_string(root));
}

void CacheWriter::load(ObjectId root, int64_t epoch,
                       std::function<void(std::vector<StoredField>)> done) {
  lane_.run([key = key_of(root), epoch](Cache& cache) { return cache.load(key, epoch); },
            [this, root, done = std::move(done)](Result<std::vector<Cache::Field>> found) {
              std::vector<StoredField> fields;
              if (!found) {
                if (!failing_) note_failure(found.error());
                return done(fields);
              }
              for (Cache::Field& cached : *found) {
                if (auto field = field_from(std::move(cached), root)) fields.push_back(*field);
              }
              done(std::move(fields));
            });
}

void CacheWriter::write(Entry entry, std::function<void()> done) {
  queued_.push_back(std::move(entry));
  if (done) waiters_.push_back({rounds_sent_ + 1, host_.now() + 2s, std::move(done)});
}

void CacheWriter::tick() {
  // An empty write finds out whether the store is there, before any player needs it.
  const bool probe = (failing_ || rounds_sent_ == 0) && host_.now() >= next_probe_;
  if (!writing_ && (probe || !queued_.empty())) send();

  const uint64_t rounds_ended = rounds_sent_ - (writing_ ? 1 : 0);
  while (!waiters_.empty() &&
         (waiters_.front().round <= rounds_ended || waiters_.front().deadline <= host_.now())) {
    const auto done = std::move(waiters_.front().done);
    waiters_.pop_front();
    done();
  }
}

void CacheWriter::send() {
  std::vector<ObjectId> roots;
  std::vector<Cache::Write> writes;
  for (Entry& entry : std::exchange(queued_, {})) {
    roots.push_back(entry.root);
    Cache::Write& write = writes.emplace_back(key_of(entry.root), entry.epoch, entry.whole);
    for (StoredField& field : entry.fields) {
      write.fields.push_back({cache_name(field, entry.root), std::move(field.value)});
    }
  }

  ++rounds_sent_;
  writing_ = true;
  next_probe_ = host_.now() + 1s;
  lane_.run([writes = std::move(writes)](Cache& cache) { return cache.write(writes); },
            [this, roots = std::move(roots)](const Result<std::vector<Cache::Written>>& outcomes) {
              writing_ = false;
              if (!outcomes) return note_failure(outcomes.error());

              failing_ = false;
              waiting_.over();
              for (size_t i = 0; i < roots.size(); ++i) {
                if ((*outcomes)[i] == Cache::Written::NeedsWhole) on_lost_(roots[i]);
              }
            });
}

void CacheWriter::note_failure(const std::string& why) {
  waiting_.still(why, host_.now());
  failing_ = true;
  on_lost_({});
}

}  // namespace throng
