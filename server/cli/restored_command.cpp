#include "throng/runtime/crypto.hpp"
#include "throng/store/stores.hpp"
#include "throng/store/tables.hpp"

#include "commands.hpp"

namespace throng::cli {

int restored(const UpOptions& options) {
  const Settings settings = settings_for(options);
  if (settings.mysql_url.empty() && !exists(settings.data_folder / "throng.sqlite")) {
    throw Error("{} has no throng.sqlite, and no MySQL is set", settings.data_folder.string());
  }

  const auto sql = Stores::from(settings).or_throw().sql();
  renew_after_restore(*sql, fmt::format("{:x}", crypto::random_number()));
  fmt::print("The database has a new id, so Cache members start from their defaults.\n");
  return 0;
}

}  // namespace throng::cli
