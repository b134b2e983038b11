#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "throng/core/error.hpp"

struct ssl_ctx_st;
struct ssl_st;

namespace throng {

/// How one side of many connections uses TLS: version 1.2 or later, with OpenSSL's own ciphers.
class Tls {
 public:
  using Shared = std::shared_ptr<const Tls>;

  /// Both files are PEM. The certificate's file may hold its chain.
  static Result<Shared> for_server(const std::filesystem::path& certificate,
                                   const std::filesystem::path& key);

  /// It accepts a server whose certificate names the host that was dialled, and is signed by one
  /// in that PEM file or, without a file, by an authority that the system trusts.
  static Result<Shared> for_client(const std::filesystem::path& authorities = {});

  /// For either side of a cluster link: TLS 1.3 under a pre-shared key, which proves to each end
  /// that the other knows it. `key` is 32 bytes.
  static Shared for_cluster(std::string key);

  Tls(const Tls&) = delete;
  ~Tls();

  ssl_ctx_st* context() const { return context_; }
  const std::string& shared_key() const { return shared_key_; }

 private:
  Tls();

  ssl_ctx_st* context_;
  std::string shared_key_;
};

/// One connection's TLS, as bytes in and bytes out. It does no I/O.
class TlsStream {
 public:
  /// `host` is the name that was dialled, and empty on the accepting side.
  TlsStream(Tls::Shared tls, const std::string& host);
  TlsStream(const TlsStream&) = delete;
  ~TlsStream();

  /// Appends to `wire`. What comes before the handshake has ended is kept until then.
  void encrypt(std::string_view plain, std::string& wire);

  /// Appends what arrived to `plain`, and what must be sent back to `wire`.
  Result<> decrypt(std::string_view bytes, std::string& plain, std::string& wire);

  /// Whether anything waits for the handshake.
  bool holds_output() const { return !early_.empty(); }

  /// Whether the peer's first byte showed that it does not speak TLS at all.
  bool peer_is_plain() const { return peer_is_plain_; }

 private:
  struct Bio;

  Failure explain() const;

  Tls::Shared tls_;
  ssl_st* ssl_;
  std::string_view input_;       ///< What OpenSSL has yet to take of the bytes being decrypted.
  std::string* wire_ = nullptr;  ///< Where it writes, during a call.
  std::string early_;
  bool has_heard_ = false;
  bool peer_is_plain_ = false;
};

}  // namespace throng
