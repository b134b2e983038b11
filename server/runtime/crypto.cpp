#include "throng/runtime/crypto.hpp"

#include <array>

#include <sodium.h>

#include "throng/core/error.hpp"

namespace throng::crypto {
namespace {

constexpr int base64_variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  ensure(started, "libsodium starts");
}

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* buffer_of(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

}  // namespace

uint64_t random_number() {
  start_sodium();
  uint64_t number = 0;
  randombytes_buf(&number, sizeof number);
  return number;
}

std::string random_secret() {
  start_sodium();
  std::string bytes(32, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return to_base64(bytes);
}

std::string sign(std::string_view key, std::string_view message) {
  start_sodium();
  std::string signature(signature_size, '\0');
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, bytes_of(key), key.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(message), message.size());
  crypto_auth_hmacsha256_final(&state, buffer_of(signature));
  return signature;
}

bool verify(std::string_view key, std::string_view message, std::string_view signature) {
  return signature.size() == signature_size &&
         sodium_memcmp(sign(key, message).data(), signature.data(), signature_size) == 0;
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), base64_variant), '\0');
  sodium_bin2base64(text.data(), text.size(), bytes_of(bytes), bytes.size(), base64_variant);
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  size_t size = 0;
  if (sodium_base642bin(buffer_of(bytes), bytes.size(), text.data(), text.size(), nullptr, &size,
                        nullptr, base64_variant) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::string hash_password(std::string_view password) {
  constexpr size_t passes = 2;
  constexpr size_t memory = size_t{19} << 20;

  start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), passes, memory,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw Error("there is not enough memory to hash a password");
  }
  return hash.data();
}

bool password_matches(const std::string& hash, std::string_view password) {
  start_sodium();
  return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

}  // namespace throng::crypto
