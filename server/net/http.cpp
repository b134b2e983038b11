#include "throng/net/http.hpp"

#include <restinio/all.hpp>
#include <restinio/tls.hpp>

#include "throng/core/time.hpp"

namespace throng {
namespace {

constexpr size_t most_connections = 256;

template <class Base>
struct Limited : Base {
  static constexpr bool use_connection_count_limiter = true;
};

using PlainTraits = Limited<restinio::default_single_thread_traits_t>;
using TlsTraits = Limited<
    restinio::single_thread_tls_traits_t<restinio::asio_timer_manager_t, restinio::null_logger_t>>;

void answer(const restinio::request_handle_t& request, HttpResponse response) {
  const restinio::http_status_code_t code(static_cast<uint16_t>(response.status));
  auto answer =
      request->create_response({code, http_status_str(static_cast<http_status>(response.status))});
  for (const auto& [name, value] : safe_headers) answer.append_header(name, value);
  answer.append_header(restinio::http_field::content_type, response.content_type)
      .set_body(std::move(response.body))
      .done();
}

template <class Traits>
class RestinioServer : public HttpServer {
 public:
  RestinioServer(asio::io_context& io, const Options& options, HttpHandler handler)
      : server_(restinio::external_io_context(io), settings(io, options, std::move(handler))) {
    server_.open_sync();
  }

  uint16_t port() const override { return port_; }

 private:
  auto settings(asio::io_context& io, const Options& options, HttpHandler handler) {
    const auto found = asio::ip::tcp::resolver(io).resolve(options.address.host, "0");
    restinio::server_settings_t<Traits> all;
    all.address(found.begin()->endpoint().address())
        .port(options.address.port)
        .max_parallel_connections(most_connections)
        .read_next_http_message_timelimit(10s)
        .handle_request_timeout(60s)
        .write_http_response_timelimit(30s)
        .incoming_http_msg_limits(restinio::incoming_http_msg_limits_t()
                                      .max_url_size(2048)
                                      .max_field_name_size(256)
                                      .max_field_value_size(8192)
                                      .max_field_count(64)
                                      .max_body_size(options.largest_body))
        .acceptor_post_bind_hook(
            [this](auto& acceptor) { port_ = acceptor.local_endpoint().port(); })
        .request_handler([handler = std::move(handler)](const restinio::request_handle_t& request) {
          const auto& header = request->header();
          handler({header.method().c_str(), std::string(header.path()),
                   header.get_field_or(restinio::http_field::authorization, ""), request->body(),
                   request->remote_endpoint().address().to_string()},
                  std::bind_front(answer, request));
          return restinio::request_accepted();
        });

    if constexpr (std::same_as<Traits, TlsTraits>) {
      SSL_CTX_up_ref(options.tls->context());
      all.tls_context(asio::ssl::context(options.tls->context()));
    }
    return all;
  }

  uint16_t port_ = 0;
  restinio::http_server_t<Traits> server_;
};

}  // namespace

Result<std::unique_ptr<HttpServer>> HttpServer::start(asio::io_context& io, const Options& options,
                                                      HttpHandler handler) {
  using Server = std::unique_ptr<HttpServer>;
  try {
    if (options.tls) return Server(new RestinioServer<TlsTraits>(io, options, std::move(handler)));
    return Server(new RestinioServer<PlainTraits>(io, options, std::move(handler)));
  } catch (const std::system_error& error) {
    return failure("cannot listen on {}: {}", to_string(options.address), error.code().message());
  }
}

}  // namespace throng
