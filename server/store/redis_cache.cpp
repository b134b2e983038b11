#include "throng/store/redis_cache.hpp"

#include <hiredis.h>

#include "throng/core/time.hpp"

namespace throng {
namespace {

// ARGV: the epoch.
constexpr std::string_view load_script = R"(
local epoch = tonumber(ARGV[1])
local stamped = tonumber(redis.call('HGET', KEYS[1], '@epoch')) or 0
if stamped > epoch then return {} end
if stamped < epoch - 1 then redis.call('DEL', KEYS[1]) end
redis.call('HSET', KEYS[1], '@epoch', ARGV[1])
return redis.call('HGETALL', KEYS[1]))";

// ARGV: the epoch, "whole" or "part", then "set", name, value or "del", name, "" for each field.
// It returns a Cache::Written.
constexpr std::string_view write_script = R"(
local epoch = tonumber(ARGV[1])
local stamped = tonumber(redis.call('HGET', KEYS[1], '@epoch')) or 0
if stamped > epoch then return 1 end
if ARGV[2] == 'whole' then
  redis.call('DEL', KEYS[1])
  redis.call('HSET', KEYS[1], '@epoch', ARGV[1])
elseif stamped < epoch then
  return 2
end
for i = 3, #ARGV, 3 do
  if ARGV[i] == 'set' then
    redis.call('HSET', KEYS[1], ARGV[i + 1], ARGV[i + 2])
  else
    redis.call('HDEL', KEYS[1], ARGV[i + 1])
  end
end
return 0)";

using Reply = std::unique_ptr<redisReply, decltype(&freeReplyObject)>;
using Command = std::vector<std::string_view>;

std::string text_of(const redisReply& reply) {
  return {reply.str, reply.len};
}

class RedisCache : public Cache {
 public:
  explicit RedisCache(StoreUrl url) : url_(std::move(url)) {}

  std::vector<Field> load(const std::string& key, int64_t epoch) override {
    connect();
    const Reply reply = call({"EVALSHA", load_sha_, "1", key, std::to_string(epoch)});

    std::vector<Field> fields;
    for (size_t i = 0; i + 1 < reply->elements; i += 2) {
      std::string name = text_of(*reply->element[i]);
      if (name != "@epoch") fields.push_back({std::move(name), text_of(*reply->element[i + 1])});
    }
    return fields;
  }

  std::vector<Written> write(const std::vector<Write>& writes) override {
    constexpr size_t pipeline_depth = 256;

    connect();
    std::vector<Written> outcomes;
    for (size_t sent = 0; sent < writes.size();) {
      append_write(writes[sent++]);
      if (sent % pipeline_depth != 0 && sent != writes.size()) continue;
      while (outcomes.size() < sent) outcomes.push_back(static_cast<Written>(receive()->integer));
    }
    return outcomes;
  }

 private:
  /// Always a new context: one that has timed out is dead, and redisReconnect forgets timeouts.
  void connect() {
    if (context_) return;
    // A server that does not answer would otherwise cost every waiting player a timeout.
    if (Time::clock::now() < next_attempt_) throw Error("{}", last_failure_);

    constexpr timeval timeout{.tv_sec = 2, .tv_usec = 0};
    context_.reset(redisConnectWithTimeout(url_.address.host.c_str(), url_.address.port, timeout));
    if (context_->err != 0 || redisSetTimeout(context_.get(), timeout) != REDIS_OK) {
      fail(context_->errstr);
    }

    if (!url_.user.empty()) {
      call({"AUTH", url_.user, url_.password});
    } else if (!url_.password.empty()) {
      call({"AUTH", url_.password});
    }
    if (!url_.path.empty()) call({"SELECT", url_.path});
    load_sha_ = text_of(*call({"SCRIPT", "LOAD", load_script}));
    write_sha_ = text_of(*call({"SCRIPT", "LOAD", write_script}));
  }

  void append_write(const Write& entry) {
    const std::string epoch = std::to_string(entry.epoch);
    Command command{"EVALSHA", write_sha_, "1", entry.key, epoch, entry.whole ? "whole" : "part"};
    for (const Field& field : entry.fields) {
      command.emplace_back(field.value ? "set" : "del");
      command.emplace_back(field.name);
      command.push_back(field.value ? std::string_view(*field.value) : "");
    }
    append(command);
  }

  void append(const Command& command) {
    std::vector<const char*> words;
    std::vector<size_t> sizes;
    for (const std::string_view word : command) {
      words.push_back(word.data());  // NOLINT(bugprone-suspicious-stringview-data-usage)
      sizes.push_back(word.size());
    }
    if (redisAppendCommandArgv(context_.get(), static_cast<int>(words.size()), words.data(),
                               sizes.data()) != REDIS_OK) {
      fail(context_->errstr);
    }
  }

  /// Any error drops the connection, NOSCRIPT included, so the next call loads the scripts again.
  Reply receive() {
    void* raw = nullptr;
    if (redisGetReply(context_.get(), &raw) != REDIS_OK) fail(context_->errstr);
    Reply reply(static_cast<redisReply*>(raw), freeReplyObject);
    if (reply->type == REDIS_REPLY_ERROR) fail(text_of(*reply));
    return reply;
  }

  Reply call(const Command& command) {
    append(command);
    return receive();
  }

  [[noreturn]] void fail(const std::string& cause) {
    last_failure_ = fmt::format("Redis at {}: {}", to_string(url_.address), cause);
    next_attempt_ = Time::clock::now() + 500ms;
    context_.reset();
    throw Error("{}", last_failure_);
  }

  StoreUrl url_;
  std::unique_ptr<redisContext, decltype(&redisFree)> context_{nullptr, redisFree};
  std::string load_sha_;
  std::string write_sha_;
  std::string last_failure_;
  Time next_attempt_;
};

}  // namespace

std::unique_ptr<Cache> open_redis(const StoreUrl& url) {
  return std::make_unique<RedisCache>(url);
}

}  // namespace throng
