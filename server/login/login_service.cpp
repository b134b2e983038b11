#include "throng/login/login_service.hpp"

#include "throng/net/messages.hpp"
#include "throng/runtime/tickets.hpp"
#include "throng/runtime/tokens.hpp"

namespace throng {
namespace {

using wire::Problem;

constexpr LinkLimits visitor_limits{.frame = 8192, .queue = 8192};
constexpr Duration longest_visit = 30s;
constexpr int most_requests = 5;
constexpr int most_pings = 30;

}  // namespace

LoginService::LoginService(Host& host, const Settings& settings, const Stores& stores)
    : host_(host),
      settings_(settings),
      peers_(host, settings, wire::LOGIN, *this),
      passwords_(host, stores) {
  const Address address{settings.login_bind, static_cast<uint16_t>(settings.login_port)};
  host.network().listen(address, visitor_limits, *this).or_throw();
}

void LoginService::tick() {
  peers_.tick();
  passwords_.tick();
  while (!visitors_.empty() && visitors_.begin()->second.deadline <= host_.now()) {
    dismiss(visitors_.begin()->first, Problem::TOO_SLOW, "a connection to login lasts 30 s");
  }
}

void LoginService::on_message(const Peer& /*peer*/, const wire::ClusterMessage& message) {
  // A world that has just restarted knows no gate yet, while the old ones are still good.
  const auto& gates = message.directory().gates();
  if (!gates.empty()) gates_.assign(gates.begin(), gates.end());
}

void LoginService::on_open(LinkId link, const std::string& /*peer*/) {
  visitors_[link] = {host_.now() + longest_visit};
}

void LoginService::on_frame(LinkId link, std::string_view frame) {
  if (frame.empty() && ++visitors_.at(link).pings <= most_pings) {
    return host_.network().send(link, ping_frame);
  }

  wire::ClientMessage message;
  if (!parse(message, frame)) return dismiss(link, Problem::BAD_MESSAGE, "not a ClientMessage");
  if (++visitors_.at(link).requests > most_requests) {
    return dismiss(link, Problem::TOO_FAST, "too many attempts on one connection");
  }

  const auto answer = [this, link, request = message.request()](const Passwords::Verdict& verdict) {
    host_.network().send(link, reply_frame(request, admit(verdict)));
  };
  if (message.request() != 0) {
    if (message.has_token()) return answer(judge_token(message.token()));
    if (message.has_pass()) {
      return host_.network().send(link, reply_frame(message.request(), readmit(message.pass())));
    }
    if (message.has_log_in()) return passwords_.log_in(message.log_in(), answer);
    if (message.has_create_account()) {
      return passwords_.create_account(message.create_account(), answer);
    }
  }
  dismiss(link, Problem::BAD_MESSAGE,
          "login takes create_account, log_in, token or pass, with a request number");
}

void LoginService::on_close(LinkId link, LinkEnd /*end*/, const std::string& detail) {
  dismiss(link, Problem::BAD_MESSAGE, detail);
}

Passwords::Verdict LoginService::judge_token(const std::string& token) const {
  const auto subject = check_token(settings_.token_secret, token, host_.wall_time());
  if (!subject) return problem(Problem::DENIED, subject.error());
  return "token:" + *subject;
}

wire::Reply LoginService::readmit(const std::string& pass) {
  const auto checked = check_pass(settings_.cluster_secret, pass, host_.wall_time());
  if (!checked) return refusal(Problem::DENIED, checked.error());
  return admit(checked->account, checked->gate);
}

wire::Reply LoginService::admit(const Passwords::Verdict& verdict, uint64_t lost_gate) {
  if (const auto* trouble = std::get_if<Problem>(&verdict)) {
    return refusal(trouble->code(), trouble->text());
  }
  if (gates_.empty()) return refusal(Problem::UNAVAILABLE, "no gate is open; try again");

  // A client may notice that its gate is dead before world does.
  wire::Status& gate = *std::ranges::min_element(gates_, {}, [&](const wire::Status& each) {
    return std::pair(each.incarnation() == lost_gate, each.load());
  });
  // Counted at once, so that a rush between two directories is spread too.
  gate.set_load(gate.load() + 1);

  wire::Reply reply;
  wire::Admission& admission = *reply.mutable_admission();
  admission.set_host(gate.host());
  admission.set_port(gate.port());
  admission.set_ticket(issue_ticket(settings_.cluster_secret, std::get<std::string>(verdict),
                                    gate.incarnation(), host_.random(), host_.wall_time()));
  return reply;
}

void LoginService::dismiss(LinkId link, Problem::Code code, std::string text) {
  host_.network().send(link, close_frame(problem(code, std::move(text))));
  host_.network().close(link);
  visitors_.erase(link);
}

}  // namespace throng
