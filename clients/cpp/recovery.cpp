// The part of Client that notices a lost connection, and resumes play through a new one.

#include "throng/client/client.hpp"
#include "throng/net/messages.hpp"

namespace throng {
namespace {

using wire::Problem;

// Counted in turns of a timer, so an application that stops polling for a while loses nothing.
constexpr int seconds_before_ping = 3;
constexpr int seconds_before_loss = 7;
constexpr int seconds_between_pings = 15;

}  // namespace

void Client::later(Duration delay, void (Client::*action)()) {
  network_.after(delay, [action, timers = std::weak_ptr(timers_)] {
    if (const auto client = timers.lock()) ((*client)->*action)();
  });
}

void Client::watch() {
  later(1s, &Client::watch);
  if (resuming()) resuming_for_ += 1s;
  if (link_ == LinkId{}) return;

  if (!reads_lazily_) ++silent_seconds_;
  if (silent_seconds_ == seconds_before_ping || ++quiet_seconds_ == seconds_between_pings) {
    quiet_seconds_ = 0;
    network_.send(link_, ping_frame);
  }
  if (silent_seconds_ == seconds_before_loss) {
    end(problem(Problem::UNAVAILABLE, fmt::format("{}: no answer", to_string(dialled_))));
  }
}

void Client::resume() {
  wire::ClientMessage to_login;
  to_login.set_pass(pass_);
  reach_gate(to_login, [this](const wire::Reply& greeting) {
    if (greeting.has_problem()) {
      return on_resume_failed(greeting.problem(), dialled_ == options_.login);
    }

    resume_.mutable_seat()->set_turn(resume_.seat().turn() + 1);
    wire::ClientMessage to_game;
    *to_game.mutable_resume() = resume_;
    transmit(to_game, [this](const wire::Reply& reply) {
      if (reply.has_problem()) return on_resume_failed(reply.problem(), false);
      stage_ = Stage::Playing;
      if (on_resumed) on_resumed();
    });
  });
}

void Client::on_resume_failed(const Problem& why, bool at_login) {
  if (!resuming()) return;

  // A gate denies a ticket that was meant for its previous run.
  const bool is_final = why.code() == Problem::REPLACED || why.code() == Problem::REFUSED ||
                        (why.code() == Problem::DENIED && at_login);
  if (is_final || resuming_for_ >= options_.resume_for) {
    disconnect();
    if (on_disconnect) on_disconnect(why);
    return;
  }

  // The key is random, which spreads out the clients of one lost server.
  network_.close(std::exchange(link_, {}));
  later(250ms + (1ms * static_cast<int>(resume_.seat().key() % 500)), &Client::resume);
}

}  // namespace throng
