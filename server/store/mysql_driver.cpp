#include "throng/store/mysql_driver.hpp"

#include <mysql.h>
#include <mysqld_error.h>

#include "throng/core/time.hpp"

namespace throng {
namespace {

class MysqlDriver : public Sql {
 public:
  MysqlDriver(StoreUrl url, MysqlTls tls) : url_(std::move(url)), tls_(std::move(tls)) {
    // Left to mysql_init, this would race between workers.
    static const bool started = mysql_library_init(0, nullptr, nullptr) == 0;
    ensure(started, "the MySQL client library starts");
  }

  Dialect dialect() const override { return Dialect::Mysql; }
  uint64_t connections() const override { return connections_; }

  SqlResult execute(std::string_view statement, std::span<const SqlValue> values) override {
    if (!connection_ && statement == "ROLLBACK") return {};
    if (!connection_ || has_gone_stale()) connect();
    SqlResult result = query(with_values(statement, values));
    last_used_ = Time::clock::now();
    return result;
  }

  void configure(const Options& options) override { options_ = options; }

  void end_connection(const std::string& name) override {
    kill(run("SELECT IS_USED_LOCK(?)", {name}).rows.at(0).number(0));
  }

 private:
  /// A user may end its own connections, with no privilege.
  void kill(int64_t connection) {
    if (connection == 0) return;
    const std::string statement = fmt::format("KILL CONNECTION {}", connection);
    const bool failed =
        mysql_real_query(connection_.get(), statement.data(), statement.size()) != 0;
    if (failed && mysql_errno(connection_.get()) != ER_NO_SUCH_THREAD) fail();
  }

  /// A name is a user lock, which the server frees with its connection. Its holder may be this
  /// driver's last connection, which the server still thinks alive, with a transaction open.
  void take_name() {
    const auto ask = [&](std::string_view statement) {
      return query(with_values(statement, {{options_.name}})).rows.at(0).number(0);
    };
    kill(ask("SELECT IS_USED_LOCK(?)"));
    if (ask("SELECT GET_LOCK(?, 2)") == 1) return;
    throw SqlError(SqlError::Kind::Other, describe("an earlier connection is still ending"));
  }

  /// A server drops idle connections. Finding that out first spares a statement whose outcome
  /// would be unknown. Inside a transaction the break must show as a failure instead.
  bool has_gone_stale() {
    const bool in_transaction = (connection_->server_status & SERVER_STATUS_IN_TRANS) != 0;
    return !in_transaction && Time::clock::now() - last_used_ > 2s &&
           mysql_ping(connection_.get()) != 0;
  }

  void connect() {
    constexpr unsigned connect_seconds = 3;
    const auto answer_seconds = static_cast<unsigned>(options_.patience.count());
    constexpr unsigned over_tcp = MYSQL_PROTOCOL_TCP;
    constexpr unsigned off = 0;

    connection_.reset(mysql_init(nullptr));
    MYSQL* mysql = connection_.get();
    mysql_options(mysql, MYSQL_OPT_CONNECT_TIMEOUT, &connect_seconds);
    mysql_options(mysql, MYSQL_OPT_READ_TIMEOUT, &answer_seconds);
    mysql_options(mysql, MYSQL_OPT_WRITE_TIMEOUT, &answer_seconds);
    mysql_options(mysql, MYSQL_OPT_PROTOCOL, &over_tcp);
    mysql_options(mysql, MYSQL_OPT_LOCAL_INFILE, &off);
    mysql_options(mysql, MYSQL_SET_CHARSET_NAME, "utf8mb4");
#ifndef MARIADB_PACKAGE_VERSION
    constexpr bool yes = true;
    mysql_options(mysql, MYSQL_OPT_GET_SERVER_PUBLIC_KEY, &yes);
#endif
    if (tls_.required) ask_for_tls();

    try {
      if (!mysql_real_connect(mysql, url_.address.host.c_str(), url_.user.c_str(),
                              url_.password.c_str(), url_.path.c_str(), url_.address.port, nullptr,
                              CLIENT_FOUND_ROWS)) {
        fail();
      }
      // MariaDB's connector carries on without TLS if the server has none.
      if (tls_.required && !mysql_get_ssl_cipher(mysql)) {
        throw SqlError(
            SqlError::Kind::Other,
            describe("it does not offer TLS; give it a certificate, or set Store MysqlTls to off"));
      }
      set_up_session();
      if (!options_.name.empty()) take_name();
    } catch (const SqlError&) {
      connection_.reset();
      throw;
    }
    ++connections_;
  }

  void ask_for_tls() {
    MYSQL* mysql = connection_.get();
    const bool verifies = !tls_.authorities.empty();
    if (verifies) mysql_options(mysql, MYSQL_OPT_SSL_CA, tls_.authorities.c_str());
#ifdef MARIADB_PACKAGE_VERSION
    mysql_options(mysql, MYSQL_OPT_SSL_ENFORCE, &tls_.required);
    mysql_options(mysql, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
#else
    const unsigned mode = verifies ? SSL_MODE_VERIFY_IDENTITY : SSL_MODE_REQUIRED;
    mysql_options(mysql, MYSQL_OPT_SSL_MODE, &mode);
#endif
  }

  void set_up_session() {
    // wait_timeout bounds how long a process that stalls in a transaction can hold its locks.
    query(
        "SET SESSION autocommit = 1, innodb_lock_wait_timeout = 3, wait_timeout = 120,"
        " sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION'");
    query("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED");

    const int64_t flush = query("SELECT @@innodb_flush_log_at_trx_commit").rows.at(0).number(0);
    if (flush == 0 || flush == 2) {
      throw SqlError(SqlError::Kind::Other,
                     describe("it could lose commits; set innodb_flush_log_at_trx_commit to 1"));
    }
  }

  /// Quoting here costs one round trip where a prepared statement would cost three.
  std::string with_values(std::string_view statement, std::span<const SqlValue> values) const {
    std::string out;
    for (const SqlValue& value : values) {
      const size_t mark = statement.find('?');
      out += statement.substr(0, mark);
      statement.remove_prefix(mark + 1);

      const auto* text = std::get_if<std::string>(&value);
      if (!text) {
        out += std::to_string(std::get<int64_t>(value));
        continue;
      }
      out += '\'';
      const size_t start = out.size();
      out.resize(start + (2 * text->size()) + 1);
      out.resize(start + mysql_real_escape_string(connection_.get(), &out[start], text->data(),
                                                  text->size()));
      out += '\'';
    }
    return out.append(statement);
  }

  SqlResult query(std::string_view text) {
    MYSQL* mysql = connection_.get();
    if (mysql_real_query(mysql, text.data(), text.size()) != 0) fail();

    const std::unique_ptr<MYSQL_RES, decltype(&mysql_free_result)> rows(mysql_store_result(mysql),
                                                                        mysql_free_result);
    if (!rows && mysql_field_count(mysql) != 0) fail();

    SqlResult result{.matched = static_cast<int64_t>(mysql_affected_rows(mysql))};
    while (MYSQL_ROW cells = rows ? mysql_fetch_row(rows.get()) : nullptr) {
      const unsigned long* sizes = mysql_fetch_lengths(rows.get());
      SqlRow& row = result.rows.emplace_back();
      for (unsigned i = 0; i < mysql_num_fields(rows.get()); ++i) {
        row.cells.emplace_back(cells[i] ? cells[i] : "", sizes[i]);
      }
    }
    return result;
  }

  [[noreturn]] void fail() {
    const unsigned code = mysql_errno(connection_.get());
    const std::string message = describe(mysql_error(connection_.get()));
    if (code == ER_DUP_ENTRY) throw SqlError(SqlError::Kind::Duplicate, message);
    if (code == ER_LOCK_DEADLOCK) throw SqlError(SqlError::Kind::Deadlock, message);

    // After anything else the connection's state is unknown, so the next statement starts afresh.
    if (code != ER_LOCK_WAIT_TIMEOUT) connection_.reset();
    throw SqlError(SqlError::Kind::Other, message);
  }

  std::string describe(std::string_view cause) const {
    return fmt::format("MySQL at {}: {}", to_string(url_.address), cause);
  }

  StoreUrl url_;
  MysqlTls tls_;
  Options options_;
  std::unique_ptr<MYSQL, decltype(&mysql_close)> connection_{nullptr, mysql_close};
  uint64_t connections_ = 0;
  Time last_used_;
};

}  // namespace

std::unique_ptr<Sql> open_mysql(const StoreUrl& url, const MysqlTls& tls) {
  return std::make_unique<MysqlDriver>(url, tls);
}

}  // namespace throng
