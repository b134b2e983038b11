#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// The few things that Throng asks of libsodium.
namespace throng::crypto {

inline constexpr size_t signature_size = 32;

uint64_t random_number();

/// 256 random bits as text.
std::string random_secret();

/// HMAC-SHA256.
std::string sign(std::string_view key, std::string_view message);

/// Takes the same time wherever the signature is wrong.
[[nodiscard]] bool verify(std::string_view key, std::string_view message,
                          std::string_view signature);

/// The URL-safe alphabet, without padding.
std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

/// Argon2id with 19 MiB and two passes. Both are slow on purpose: call them on a worker.
std::string hash_password(std::string_view password);
[[nodiscard]] bool password_matches(const std::string& hash, std::string_view password);

}  // namespace throng::crypto
