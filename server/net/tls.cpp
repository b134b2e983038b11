#include "throng/net/tls.hpp"

#include <array>
#include <cstring>

#include <openssl/err.h>
#include <openssl/ssl.h>

namespace throng {
namespace {

constexpr std::string_view key_identity = "throng";

std::string openssl_error() {
  const unsigned long code = ERR_peek_error();
  const char* reason = ERR_reason_error_string(code);
  ERR_clear_error();
  if (ERR_GET_LIB(code) == ERR_LIB_SYS)
    return std::generic_category().message(ERR_GET_REASON(code));
  return reason ? reason : "it ended";
}

unsigned copy_key(SSL* ssl, unsigned char* key, unsigned room) {
  const auto* tls = static_cast<const Tls*>(SSL_CTX_get_app_data(SSL_get_SSL_CTX(ssl)));
  return tls->shared_key().copy(reinterpret_cast<char*>(key), room);
}

}  // namespace

Tls::Tls() : context_(SSL_CTX_new(TLS_method())) {
  ensure(context_ != nullptr, "OpenSSL makes a context");
  SSL_CTX_set_min_proto_version(context_, TLS1_2_VERSION);
  SSL_CTX_set_options(context_, SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
  SSL_CTX_set_session_cache_mode(context_, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context_, 0);
  SSL_CTX_set_mode(context_, SSL_MODE_RELEASE_BUFFERS);
}

Tls::~Tls() {
  SSL_CTX_free(context_);
}

Result<Tls::Shared> Tls::for_server(const std::filesystem::path& certificate,
                                    const std::filesystem::path& key) {
  const Shared tls(new Tls());
  // An encrypted key must fail, rather than ask a terminal for its password.
  SSL_CTX_set_default_passwd_cb(tls->context_, [](char*, int, int, void*) { return 0; });
  if (SSL_CTX_use_certificate_chain_file(tls->context_, certificate.c_str()) != 1) {
    return failure("{} is not a PEM certificate: {}", certificate.string(), openssl_error());
  }
  if (SSL_CTX_use_PrivateKey_file(tls->context_, key.c_str(), SSL_FILETYPE_PEM) != 1 ||
      SSL_CTX_check_private_key(tls->context_) != 1) {
    return failure("{} is not that certificate's key, as PEM without a password: {}", key.string(),
                   openssl_error());
  }
  return tls;
}

Result<Tls::Shared> Tls::for_client(const std::filesystem::path& authorities) {
  const Shared tls(new Tls());
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(tls->context_), X509_V_FLAG_PARTIAL_CHAIN);
  const int loaded = authorities.empty() ? SSL_CTX_set_default_verify_paths(tls->context_)
                                         : SSL_CTX_load_verify_locations(
                                               tls->context_, authorities.c_str(), nullptr);
  if (loaded != 1) {
    return failure("{} holds no PEM certificate: {}", authorities.string(), openssl_error());
  }
  return tls;
}

Tls::Shared Tls::for_cluster(std::string key) {
  const std::shared_ptr<Tls> tls(new Tls());
  tls->shared_key_ = std::move(key);
  SSL_CTX* context = tls->context_;
  SSL_CTX_set_app_data(context, tls.get());
  SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);

  // These callbacks give keys for SHA-256 suites only.
  SSL_CTX_set_ciphersuites(context, "TLS_AES_128_GCM_SHA256");
  SSL_CTX_set_psk_server_callback(
      context, [](SSL* ssl, const char* /*identity*/, unsigned char* psk, unsigned room) {
        return copy_key(ssl, psk, room);
      });
  SSL_CTX_set_psk_client_callback(
      context, [](SSL* ssl, const char* /*hint*/, char* identity, unsigned identity_room,
                  unsigned char* psk, unsigned room) {
        identity[key_identity.copy(identity, identity_room)] = '\0';
        return copy_key(ssl, psk, room);
      });
  return tls;
}

/// OpenSSL reads and writes the caller's bytes where they lie. Its memory BIOs would add two copies
/// to each record, and a dozen small allocations to each connection.
struct TlsStream::Bio {
  static BIO* make(TlsStream& stream) {
    static const BIO_METHOD* const method = [] {
      BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "throng");
      BIO_meth_set_read_ex(made, read);
      BIO_meth_set_write_ex(made, write);
      BIO_meth_set_ctrl(made, control);
      return made;
    }();
    BIO* bio = BIO_new(method);
    ensure(bio != nullptr, "OpenSSL makes a BIO");
    BIO_set_data(bio, &stream);
    BIO_set_init(bio, 1);
    return bio;
  }

  static int read(BIO* bio, char* to, size_t room, size_t* size) {
    std::string_view& input = static_cast<TlsStream*>(BIO_get_data(bio))->input_;
    *size = input.copy(to, room);
    input.remove_prefix(*size);
    BIO_clear_retry_flags(bio);
    if (*size == 0) BIO_set_retry_read(bio);
    return *size == 0 ? 0 : 1;
  }

  static int write(BIO* bio, const char* from, size_t size, size_t* written) {
    static_cast<TlsStream*>(BIO_get_data(bio))->wire_->append(from, size);
    *written = size;
    return 1;
  }

  static long control(BIO* /*bio*/, int command, long /*number*/, void* /*pointer*/) {
    return command == BIO_CTRL_FLUSH ? 1 : 0;
  }
};

TlsStream::TlsStream(Tls::Shared tls, const std::string& host)
    : tls_(std::move(tls)), ssl_(SSL_new(tls_->context())) {
  ensure(ssl_ != nullptr, "OpenSSL makes a connection");
  BIO* bio = Bio::make(*this);
  SSL_set_bio(ssl_, bio, bio);
  if (host.empty()) {
    SSL_set_accept_state(ssl_);
    return;
  }

  // A cluster link trusts no certificate, so a server that offers one in place of the key fails.
  SSL_set_connect_state(ssl_);
  SSL_set_verify(ssl_, SSL_VERIFY_PEER, nullptr);
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl_), host.c_str()) != 1) {
    SSL_set1_host(ssl_, host.c_str());
    SSL_set_tlsext_host_name(ssl_, host.c_str());
  }
}

TlsStream::~TlsStream() {
  SSL_free(ssl_);
}

void TlsStream::encrypt(std::string_view plain, std::string& wire) {
  wire_ = &wire;
  if (SSL_is_init_finished(ssl_) == 0) {
    early_ += plain;
    const bool must_greet = SSL_is_server(ssl_) == 0 && SSL_in_before(ssl_) == 1;
    if (must_greet && SSL_do_handshake(ssl_) != 1) ERR_clear_error();
    return;
  }
  size_t written = 0;
  if (!plain.empty() && SSL_write_ex(ssl_, plain.data(), plain.size(), &written) != 1)
    ERR_clear_error();
}

Result<> TlsStream::decrypt(std::string_view bytes, std::string& plain, std::string& wire) {
  if (!std::exchange(has_heard_, true) && bytes[0] != SSL3_RT_HANDSHAKE &&
      bytes[0] != SSL3_RT_ALERT) {
    peer_is_plain_ = true;
    return failure("{}", SSL_is_server(ssl_) == 1 ? "this port needs TLS" : "it does not use TLS");
  }

  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
  wire_ = &wire;
  for (input_ = bytes; !input_.empty();) {
    // Each call takes one record, and `record` has room for all of it.
    size_t size = 0;
    if (SSL_read_ex(ssl_, record.data(), record.size(), &size) == 1) {
      plain.append(record.data(), size);
    } else if (SSL_get_error(ssl_, 0) != SSL_ERROR_WANT_READ) {
      input_ = {};
      return explain();
    }
  }
  if (!early_.empty()) encrypt(std::exchange(early_, {}), wire);
  return {};
}

Failure TlsStream::explain() const {
  const std::string cause = openssl_error();
  if (!tls_->shared_key().empty() && SSL_is_init_finished(ssl_) == 0) {
    return failure("its cluster secret is not the same as this one ({})", cause);
  }
  const long verdict = SSL_get_verify_result(ssl_);
  return failure("TLS: {}", verdict == X509_V_OK ? cause : X509_verify_cert_error_string(verdict));
}

}  // namespace throng
