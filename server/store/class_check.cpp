#include "throng/store/class_check.hpp"

#include "throng/store/migration.hpp"

namespace throng {

void ClassCheck::tick() {
  if (passed_ || failed_ || !lane_.idle() || host_.now() < next_try_) return;

  const auto migrate = [&registry = registry_, game = game_](Sql& sql) {
    return Migration::run(sql, registry, Migration::Mode::Safe, game);
  };
  lane_.run(migrate, [this](const Result<Migration>& migration) {
    next_try_ = host_.now() + 100ms;
    if (!migration) return waiting_.still(migration.error(), host_.now());
    if (!migration->waits_for.empty())
      return waiting_.still("it needs " + migration->waits_for, host_.now());

    passed_ = migration->done;
    failed_ = !passed_;
    if (passed_) {
      waiting_.over();
      for (const std::string& effect : migration->effects) log::info("{}", effect);
      return;
    }
    for (const std::string& why : migration->refusals) log::error("{}", why);
    for (const std::string& loss : migration->losses) log::error("{}", loss);
    log::error(
        "these classes would lose stored data, so nothing was changed; see `throng migrate "
        "--help`");
  });
}

}  // namespace throng
