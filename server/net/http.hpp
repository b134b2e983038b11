#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "throng/net/address.hpp"
#include "throng/net/tls.hpp"

namespace asio {
class io_context;
}  // namespace asio

namespace throng {

struct HttpRequest {
  std::string method;
  std::string path;
  std::string authorization;
  std::string body;
  std::string peer;
};

struct HttpResponse {
  int status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
};

/// On every response. A page may load nothing from elsewhere, and be framed by nobody.
inline constexpr std::array<std::pair<const char*, const char*>, 3> safe_headers{{
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Content-Security-Policy",
     "default-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; img-src 'self' data:; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
}};

/// `respond` is to be called once, on the same thread, within a minute.
using HttpHandler =
    std::function<void(const HttpRequest& request, std::function<void(HttpResponse)> respond)>;

/// A small HTTP/1.1 server for operators and their tools. It serves until it is destroyed.
class HttpServer {
 public:
  struct Options {
    Address address;
    Tls::Shared tls;
    size_t largest_body = 0;
  };

  static Result<std::unique_ptr<HttpServer>> start(asio::io_context& io, const Options& options,
                                                   HttpHandler handler);

  virtual ~HttpServer() = default;
  virtual uint16_t port() const = 0;
};

}  // namespace throng
