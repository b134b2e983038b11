#include "throng/login/login_service.hpp"

#include "throng/net/messages.hpp"
#include "throng/runtime/tokens.hpp"
#include "throng/store/accounts.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr LinkLimits visitor_limits{.frame = 8192, .queue = 8192};
constexpr Duration longest_visit = 30s;
constexpr int most_requests = 5;
constexpr Rate ping_rate{.per_second = 1, .burst = 10};

}  // namespace

LoginService::LoginService(Host& host, const Settings& settings, const Stores& stores)
    : host_(host),
      settings_(settings),
      peers_(host, settings, wire::LOGIN, *this),
      doorway_(host, settings, host.network(),
               {settings.login_bind, static_cast<uint16_t>(settings.login_port)}, visitor_limits,
               *this, Pages(settings.login_pages)),
      passwords_(host, stores) {}

void LoginService::tick() {
  peers_.tick();
  passwords_.tick();
  admissions_.tick();

  const Time now = host_.now();
  if (now < next_review_) return;
  next_review_ = now + 1s;
  for (auto next = visitors_.begin(); next != visitors_.end();) {
    auto& [link, visitor] = *next++;
    if (admissions_.is_waiting(link)) visitor.deadline = now + longest_visit;
    if (now >= visitor.deadline)
      dismiss(link, Problem::TOO_SLOW, "a connection to login lasts 30 s");
  }
}

void LoginService::on_message(const Peer& /*peer*/, const wire::ClusterMessage& message) {
  admissions_.take_directory(message.directory());
}

void LoginService::on_open(LinkId link, const std::string& peer) {
  if (doorway_.let_in(link, peer)) visitors_[link] = {host_.now() + longest_visit};
}

void LoginService::on_frame(LinkId link, std::string_view frame) {
  Visitor& visitor = visitors_.at(link);
  if (frame.empty() && visitor.pings.spend(1, ping_rate, host_.now())) {
    return host_.network().send(link, ping_frame);
  }

  wire::ClientMessage message;
  if (!parse(message, frame)) return dismiss(link, Problem::BAD_MESSAGE, "not a ClientMessage");
  if (frame.empty() || ++visitor.requests > most_requests) {
    return dismiss(link, Problem::TOO_FAST, "too many messages on one connection");
  }
  take_request(link, message);
}

void LoginService::take_request(LinkId link, const wire::ClientMessage& message) {
  const uint32_t request = message.request();

  // From before the password is read, so that a reset from then on ends this login.
  const auto answer = [this, link, request,
                       since = host_.wall_time()](const Passwords::Verdict& verdict) {
    if (!visitors_.contains(link)) return;
    const auto* account = std::get_if<std::string>(&verdict);
    if (account) return admissions_.admit(link, request, {*account, since});
    admissions_.refuse(link, request, std::get<Problem>(verdict));
  };

  using Message = wire::ClientMessage;
  const std::string& address = doorway_.address_of(link);
  switch (request == 0 ? Message::BODY_NOT_SET : message.body_case()) {
    case Message::kLogIn: return passwords_.log_in(message.log_in(), address, answer);
    case Message::kCreateAccount:
      return passwords_.create_account(message.create_account(), address, answer);
    case Message::kToken: {
      const auto subject = check_token(settings_.token_secret, message.token(), host_.wall_time());
      return subject ? answer(accounts::with_token(*subject))
                     : answer(problem(Problem::DENIED, subject.error()));
    }
    case Message::kPass: {
      const auto pass = check_pass(settings_.cluster_secret, message.pass(), host_.wall_time());
      if (pass) return admissions_.readmit(link, request, *pass);
      return answer(problem(Problem::DENIED, pass.error()));
    }
    default:
      dismiss(link, Problem::BAD_MESSAGE,
              "login takes create_account, log_in, token or pass, with a request number");
  }
}

void LoginService::on_close(LinkId link, LinkEnd end, const std::string& detail) {
  dismiss(link, code_for(end), detail);
}

void LoginService::dismiss(LinkId link, Problem::Code code, std::string text) {
  doorway_.turn_away(link, problem(code, std::move(text)));
  admissions_.forget(link);
  visitors_.erase(link);
}

}  // namespace throng
