#include "gm_client.hpp"

#include <curl/curl.h>

#include "throng/core/text.hpp"

namespace throng::cli {
namespace {

size_t append_to_string(char* bytes, size_t /*one*/, size_t size, void* text) {
  static_cast<std::string*>(text)->append(bytes, size);
  return size;
}

}  // namespace

GmClient::GmClient(Options options)
    : options_(std::move(options)), curl_(curl_easy_init(), curl_easy_cleanup) {
  while (options_.url.ends_with('/')) options_.url.pop_back();
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 60L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append_to_string);
  curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
  curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, options_.key.c_str());
  curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, options_.checks_certificate ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, options_.checks_certificate ? 2L : 0L);
  if (!options_.authorities.empty())
    curl_easy_setopt(curl, CURLOPT_CAINFO, options_.authorities.c_str());

  // A proxy from the environment would be shown the key. And libcurl sends a request again if a
  // connection that it reused breaks, which could grant twice.
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_FORBID_REUSE, 1L);
}

Result<gm::Json> GmClient::post(const std::string& path, const std::string& line) {
  if (!is_utf8(line)) return failure("the line is not UTF-8");
  const std::string request = gm::Json{{"line", line}}.dump();
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:"),
      curl_slist_free_all);

  std::string response;
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_URL, (options_.url + path).c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.c_str());
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response);
  const CURLcode code = curl_easy_perform(curl);
  if (code != CURLE_OK) return failure("{}: {}", options_.url, curl_easy_strerror(code));

  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  gm::Json answer = gm::Json::parse(response, nullptr, false);
  if (status == 200 && !answer.is_discarded()) return answer;
  if (answer.contains("error")) return Failure{answer["error"]};
  return failure("{} is not a GM console: it answered with status {}", options_.url, status);
}

}  // namespace throng::cli
