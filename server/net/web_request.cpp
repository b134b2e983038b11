#include "throng/net/web_request.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <http_parser.h>
#include <openssl/sha.h>

#include "throng/core/text.hpp"

namespace throng {
namespace {

constexpr size_t longest_head = size_t{16} << 10;

/// The parser is given a whole head at once, so it calls back once for each part.
struct Head {
  bool parse(std::string_view text) {
    http_parser_settings settings{};
    settings.on_url = [](http_parser* parser, const char* at, size_t size) {
      const std::string_view url(at, size);
      static_cast<Head*>(parser->data)->path = url.substr(0, url.find('?'));
      return 0;
    };
    settings.on_header_field = [](http_parser* parser, const char* at, size_t size) {
      static_cast<Head*>(parser->data)->field = absl::AsciiStrToLower({at, size});
      return 0;
    };
    settings.on_header_value = [](http_parser* parser, const char* at, size_t size) {
      Head& head = *static_cast<Head*>(parser->data);
      head.fields[head.field] = trim({at, size});
      return 0;
    };

    http_parser parser{};
    http_parser_init(&parser, HTTP_REQUEST);
    parser.data = this;
    http_parser_execute(&parser, &settings, text.data(), text.size());
    wants_body = parser.method != HTTP_HEAD;
    return parser.http_errno == HPE_OK;
  }

  std::string path;
  std::string field;
  std::map<std::string, std::string> fields;
  bool wants_body = true;
};

WebAnswer last_answer(const HttpResponse& page, bool with_body = true) {
  std::string text = fmt::format("HTTP/1.1 {} {}\r\nConnection: close\r\n", page.status,
                                 http_status_str(static_cast<http_status>(page.status)));
  for (const auto& [name, value] : safe_headers) text += fmt::format("{}: {}\r\n", name, value);
  text += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n\r\n", page.content_type,
                      page.body.size());
  return {with_body ? text + page.body : text};
}

/// RFC 6455, section 4.2.
WebAnswer open_socket(Head& head) {
  const std::string& key = head.fields["sec-websocket-key"];
  if (key.empty() || head.fields["sec-websocket-version"] != "13") {
    return last_answer({400, "A WebSocket needs a key, and version 13.\n"});
  }

  const std::string salted = key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::string digest(SHA_DIGEST_LENGTH, '\0');
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(),
       reinterpret_cast<unsigned char*>(digest.data()));
  return {fmt::format("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                      "Connection: Upgrade\r\nSec-WebSocket-Accept: {}\r\n\r\n",
                      absl::Base64Escape(digest)),
          true};
}

}  // namespace

std::optional<WebAnswer> WebAnswer::to(std::string_view bytes, const Pages& pages) {
  constexpr std::string_view blank_line = "\r\n\r\n";
  const size_t end = bytes.substr(0, longest_head).find(blank_line);
  if (end == std::string_view::npos) {
    if (bytes.size() < longest_head) return std::nullopt;
    return last_answer({431, "A request's head is at most 16 KiB.\n"});
  }

  Head head;
  const bool is_sound = head.parse(bytes.substr(0, end + blank_line.size()));
  if (!is_sound) return last_answer({400, "That is not an HTTP request.\n"});
  if (absl::AsciiStrToLower(head.fields["upgrade"]) == "websocket") return open_socket(head);
  return last_answer(pages.get(head.path), head.wants_body);
}

}  // namespace throng
