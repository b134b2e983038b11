#include <curl/curl.h>

#include "throng/runtime/crypto.hpp"
#include "throng/runtime/secrets.hpp"
#include "throng/store/tables.hpp"

#include "commands.hpp"
#include "realm.hpp"

namespace throng::cli {

int restored(const UpOptions& options) {
  const auto sql = connect_to_realm(settings_for(options));
  renew_after_restore(*sql, fmt::format("{:x}", crypto::random_number()));
  fmt::print("The database has a new id, so Cache members start from their defaults.\n");
  return 0;
}

int make_secrets(const UpOptions& options, const std::vector<std::string>& extra_names) {
  Settings settings{.data_folder = options.data};
  load_secrets(settings).or_throw();
  for (const std::string& name : extra_names) obtain_secret(options.data, name).or_throw();
  fmt::print("The secrets are in {}\n", (settings.data_folder / "secrets").string());
  return 0;
}

int probe(const UpOptions& options) {
  const Settings settings = settings_for(options);
  if (settings.metrics_port == 0) throw Error("Metrics Port is not set, so there is nobody to ask");
  const std::string url = fmt::format(
      "http://{}/ready", to_string(local_address(settings.metrics_bind, settings.metrics_port)));

  // The answer goes to standard output.
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_PROXY, "");
  curl_easy_setopt(curl.get(), CURLOPT_TIMEOUT, 5L);
  const CURLcode code = curl_easy_perform(curl.get());
  if (code != CURLE_OK) throw Error("{}: {}", url, curl_easy_strerror(code));

  long status = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  return status == 200 ? 0 : 1;
}

}  // namespace throng::cli
