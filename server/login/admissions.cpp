#include "throng/login/admissions.hpp"

#include "throng/net/messages.hpp"

namespace throng {
namespace {

constexpr size_t longest_queue = 50'000;
constexpr Duration time_to_be_counted = 1s;
constexpr Duration announcement_period = 2s;

}  // namespace

Admissions::Admissions(Host& host, const Settings& settings)
    : host_(host),
      settings_(settings),
      admitted_(host.metrics.counter("logins_total", "Tickets given to clients.")) {
  host.metrics.queue("login", [this] { return queue_.size(); });
}

void Admissions::take_directory(const wire::Directory& directory) {
  if (directory.has_maintenance()) maintenance_ = directory.maintenance();

  // A world that has just restarted knows no gate yet, while the old ones are still good.
  if (directory.gates().empty()) return;
  gates_.assign(directory.gates().begin(), directory.gates().end());
  clients_at_gates_ = 0;
  for (const wire::Status& gate : gates_) clients_at_gates_ += gate.load();
}

bool Admissions::has_room() const {
  return clients_at_gates_ + recent_.size() < static_cast<size_t>(settings_.capacity);
}

void Admissions::refuse(LinkId link, uint32_t request, const wire::Problem& why) {
  host_.metrics.count_refusal(wire::Problem::Code_Name(why.code()));
  host_.network().send(link, reply_frame(request, refusal(why.code(), why.text())));
}

void Admissions::admit(LinkId link, uint32_t request, const Login& login) {
  const auto later = [&](const std::string& why) {
    refuse(link, request, problem(wire::Problem::UNAVAILABLE, why));
  };
  if (maintenance_ != "") return later(maintenance_.value_or("the realm is starting; try again"));
  if (queue_.empty() && has_room()) return send_to_gate(link, request, {login});
  if (queue_.size() == longest_queue) return later("the realm and its queue are full; try again");
  if (!places_.emplace(link, ++arrivals_).second)
    return later("this connection is waiting already");

  queue_[arrivals_] = {link, request, login};
  tell_place(link, queue_.size());
}

void Admissions::readmit(LinkId link, uint32_t request, const Pass& pass) {
  send_to_gate(link, request, {{pass.login.account, pass.login.since, true}, pass.gate});
}

void Admissions::forget(LinkId link) {
  if (const auto place = places_.extract(link)) queue_.erase(place.mapped());
}

void Admissions::tick() {
  const Time now = host_.now();
  while (!recent_.empty() && now - recent_.front() >= time_to_be_counted) recent_.pop_front();

  while (!queue_.empty() && maintenance_ == "" && has_room()) {
    const Waiter first = queue_.begin()->second;
    forget(first.link);
    send_to_gate(first.link, first.request, {first.login});
  }

  if (now < next_announcement_) return;
  next_announcement_ = now + announcement_period;
  size_t place = 0;
  for (const auto& [arrival, waiter] : queue_) tell_place(waiter.link, ++place);
}

void Admissions::tell_place(LinkId link, size_t place) {
  wire::ServerMessage message;
  message.set_queue_place(place);
  host_.network().send(link, framed(message));
}

void Admissions::send_to_gate(LinkId link, uint32_t request, const Pass& pass) {
  if (gates_.empty()) {
    return refuse(link, request, problem(wire::Problem::UNAVAILABLE, "no gate is open; try again"));
  }

  // A client may notice that its gate is dead before world does.
  wire::Status& gate = *std::ranges::min_element(gates_, {}, [&](const wire::Status& each) {
    return std::pair(each.incarnation() == pass.gate, each.load());
  });
  // Counted at once, so that a rush between two directories is spread too.
  gate.set_load(gate.load() + 1);
  recent_.push_back(host_.now());
  admitted_.add();

  wire::Reply reply;
  wire::Admission& admission = *reply.mutable_admission();
  admission.set_host(gate.host());
  admission.set_port(gate.port());
  admission.set_ticket(issue_ticket(settings_.cluster_secret, pass.login, gate.incarnation(),
                                    host_.random(), host_.wall_time()));
  host_.network().send(link, reply_frame(request, std::move(reply)));
}

}  // namespace throng
