#include "throng/store/mailroom.hpp"

#include "throng/store/named_ids.hpp"

namespace throng {
namespace {

constexpr Duration sweep_period = 2s;
constexpr Duration shortest_sweep_period = 200ms;
constexpr Duration letter_retry_pause = 5s;
constexpr Duration pause_per_stuck_letter = 5ms;
constexpr Duration read_retry_pause = 250ms;
constexpr size_t pages_per_read = 64;
constexpr size_t bytes_per_read = size_t{1} << 20;
constexpr size_t most_uncut_bytes = size_t{64} << 20;

}  // namespace

bool Mailroom::congested() const {
  return !saver_.next().sent.empty() && uncut_bytes_ > most_uncut_bytes;
}

void Mailroom::send(Letter letter) {
  if (saver_.next().sent.empty()) {
    uncut_bytes_ = 0;
    recipients_ = std::make_shared<std::set<ObjectId>>();
    saver_.after_next([this, recipients = recipients_] { announce(*recipients); });
  }
  uncut_bytes_ += sizeof(Letter) + letter.type.size() + letter.body.size();
  recipients_->insert(letter.recipient);
  saver_.next().sent.push_back(std::move(letter));
}

void Mailroom::announce(const std::set<ObjectId>& recipients) {
  std::vector<ObjectId> away;
  for (const ObjectId recipient : recipients) {
    check(recipient);
    if (boxes_.contains(recipient)) continue;

    away.push_back(recipient);
    sweeps_soon_ |= named_ids::is_object(recipient);
  }
  if (!away.empty()) on_sent_away(away);
}

void Mailroom::open(ObjectId root) {
  boxes_.try_emplace(root, ++openings_);
  check(root);
}

void Mailroom::check(ObjectId root) {
  const auto found = boxes_.find(root);
  if (found == boxes_.end()) return;

  Box& box = found->second;
  box.pass_again = box.in_pass;
  if (box.in_pass) return;

  const Duration pause =
      std::max(letter_retry_pause, pause_per_stuck_letter * static_cast<int>(box.stuck));
  if (box.stuck == 0 || host_.now() - box.last_restart >= pause) {
    box = {.opening = box.opening, .last_restart = host_.now()};
  }
  box.in_pass = true;
  due_.emplace_back(root, box.opening);
}

void Mailroom::tick() {
  if (!lane_.idle()) return;
  const bool is_due = sweeps_soon_ || host_.now() >= next_full_sweep_;
  if (is_due && host_.now() >= next_sweep_) return sweep();
  if (!due_.empty() && host_.now() >= next_read_) read();
}

void Mailroom::sweep() {
  using Ids = std::vector<ObjectId>;
  sweeps_soon_ = false;
  const bool is_full = host_.now() >= next_full_sweep_;
  if (is_full) next_full_sweep_ = host_.now() + sweep_period;

  lane_.run(
      [game = game_, after = sweep_after_, is_full](Sql& sql) {
        Ids owned = is_full ? mail::owned_with_mail(sql, game) : Ids();
        return std::pair(std::move(owned), mail::asleep_with_mail(sql, after));
      },
      [this](const Result<std::pair<Ids, Ids>>& found) {
        next_sweep_ = host_.now() + shortest_sweep_period;
        if (!found) return;

        const auto& [owned, asleep] = *found;
        const bool has_more = asleep.size() == mail::most_asleep;
        sweep_after_ = has_more ? asleep.back() : ObjectId();
        sweeps_soon_ |= has_more;
        for (const ObjectId root : owned) check(root);
        for (const ObjectId root : asleep) on_asleep(root);
        tick();
      });
}

Mailroom::Box* Mailroom::box_of(const Page& page) {
  const auto found = boxes_.find(page.root);
  return found != boxes_.end() && found->second.opening == page.opening ? &found->second : nullptr;
}

void Mailroom::read() {
  // Only now: a read that began before their deletion committed could still have found them.
  for (const int64_t id : std::exchange(deleted_, {})) consumed_.erase(id);

  std::vector<Page> pages;
  for (; !due_.empty() && pages.size() < pages_per_read; due_.pop_front()) {
    Page page{due_.front().first, due_.front().second};
    const Box* box = box_of(page);
    if (!box) continue;
    page.after = box->after;
    pages.push_back(page);
  }

  const auto fill = [pages](Sql& sql) mutable {
    size_t bytes = 0;
    for (auto page = pages.begin(); page != pages.end() && bytes < bytes_per_read; ++page) {
      page->letters = mail::read(sql, page->root, page->after);
      for (const Letter& letter : *page->letters) bytes += letter.body.size();
    }
    return pages;
  };
  lane_.run(fill, [this, pages](const Result<std::vector<Page>>& filled) {
    if (!filled) next_read_ = host_.now() + read_retry_pause;
    for (const Page& page : filled ? *filled : pages) take(page);
    tick();
  });
}

void Mailroom::take(const Page& page) {
  if (page.letters) {
    for (const Letter& letter : *page.letters) try_letter(page, letter);
  }

  Box* box = box_of(page);
  if (!box) return;
  if (!page.letters || page.letters->size() == mail::page_size) {
    due_.emplace_back(page.root, page.opening);
    return;
  }
  box->in_pass = false;
  if (box->pass_again) check(page.root);
}

void Mailroom::try_letter(const Page& page, const Letter& letter) {
  Box* box = box_of(page);
  if (!box) return;
  box->after = letter.id;
  if (consumed_.contains(letter.id)) return;

  // A letter that fails has changed nothing, so its box is still there.
  if (!deliver(letter)) {
    ++box->stuck;
    return;
  }
  consumed_.insert(letter.id);
  saver_.next().consumed.push_back(letter.id);
  saver_.after_next([this, id = letter.id] { deleted_.push_back(id); });
}

}  // namespace throng
