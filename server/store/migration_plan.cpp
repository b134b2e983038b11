#include "throng/store/migration_plan.hpp"

#include <set>

#include "throng/core/spelling.hpp"

namespace throng {
namespace {

bool is_record(const PartName& name) {
  return name.path.ends_with("[]");
}

/// Whether every value that fits the form `narrow` also fits `wide`.
bool covers(const std::string& wide, const std::string& narrow) {
  if (wide == narrow || narrow == Part::no_values || wide == to_string(Type::String)) return true;
  const auto wide_rows = parse_value(wide, Type::Int);
  const auto narrow_rows = parse_value(narrow, Type::Int);
  return wide_rows && narrow_rows &&
         std::get<int64_t>(*wide_rows) > std::get<int64_t>(*narrow_rows);
}

std::string form_for_both(const std::string& first, const std::string& second) {
  if (covers(first, second)) return first;
  return covers(second, first) ? second : std::string(Part::mixed);
}

class Planner {
 public:
  Planner(Shape known, const Registry& registry) : known_(std::move(known)), registry_(registry) {}

  MigrationPlan plan() && {
    const std::vector<DeclaredPart> parts = declared_parts(registry_);
    plan_.fingerprint = fingerprint_of(parts);
    for (const DeclaredPart& declared : parts) {
      declared_.insert(declared.name);
      old_names_.insert({declared.name.class_name, declared.old_path});
    }

    for (const DeclaredPart& declared : parts) {
      check_is_not_outdated(declared);
      rename(declared);
      compare(declared);
    }
    for (const auto& [name, part] : known_) {
      if (!declared_.contains(name)) leave_behind(name, part);
    }
    return std::move(plan_);
  }

 private:
  void note(const PartName& name, std::string_view effect) {
    plan_.effects.push_back(fmt::format("{}: {}", name.text(), effect));
  }

  Refit& refit_for(const DeclaredPart& declared) {
    const std::string& name =
        registry_.class_named(declared.name.class_name).member_name(declared.member);
    return plan_.refits[declared.name.class_name].try_emplace(declared.member, name).first->second;
  }

  /// Classes from before a rename would show every player a default in place of what is theirs.
  void check_is_not_outdated(const DeclaredPart& declared) {
    const auto found = known_.find(declared.name);
    if (found == known_.end() || found->second.renamed_to.empty()) return;

    PartName latest = declared.name;
    for (size_t hops = known_.size(); hops > 0 && known_.contains(latest); --hops) {
      if (!known_.at(latest).renamed_to.empty()) latest.path = known_.at(latest).renamed_to;
    }
    known_.erase(found);
    const bool is_in_use = known_.contains(latest) && !known_.at(latest).tier.empty();
    if (!is_in_use || declared_.contains(latest) || declared.old_path == latest.path) return;
    plan_.refusals.push_back(fmt::format(
        "{} has been renamed to {} in the database, so these classes are out of date; {}",
        declared.name.text(), latest.text(), "to go back, name that in RenamedFrom"));
  }

  void rename(const DeclaredPart& declared) {
    const PartName old_name{declared.name.class_name, declared.old_path};
    const auto old = declared.old_path.empty() ? known_.end() : known_.find(old_name);
    if (old == known_.end()) return check_rename_is_no_slip(declared);
    if (!old->second.renamed_to.empty()) return;

    const bool has_values = old->second.form != Part::no_values;
    note(declared.name,
         fmt::format("renamed from {}{}", declared.old_path,
                     old->second.tier == "Cache"
                         ? "; keep RenamedFrom, as cached values move only when they load"
                         : ""));
    move(old_name, declared.name.path);
    if (is_record(old_name)) {
      for (const auto& [name, part] : Shape(known_)) {
        if (name.class_name != old_name.class_name || !name.path.starts_with(old_name.path))
          continue;
        move(name, declared.name.path + name.path.substr(old_name.path.size()));
      }
    }
    if (!has_values) return;

    known_[old_name] = {.renamed_to = declared.name.path};
    plan_.renames.push_back(fmt::format("{} to {}", old_name.text(), declared.name.path));
    Refit& refit = refit_for(declared);
    if (declared.column) {
      refit.renamed_columns.push_back(declared.column);
    } else {
      refit.stored_name = declared.old_path.substr(0, declared.old_path.find('['));
    }
  }

  /// A RenamedFrom that matches nothing would leave the values behind under their real name.
  void check_rename_is_no_slip(const DeclaredPart& declared) {
    if (declared.old_path.empty() || known_.contains(declared.name)) return;

    for (const auto& [name, part] : known_) {
      const bool is_left = name.class_name == declared.name.class_name && part.tier == "Save" &&
                           !declared_.contains(name) && !old_names_.contains(name);
      if (!is_left || slip_size(declared.old_path, name.path) == too_far) continue;
      plan_.refusals.push_back(
          fmt::format("{}: nothing is stored as {}; did you mean {} in RenamedFrom?",
                      declared.name.text(), declared.old_path, name.path));
    }
  }

  void move(const PartName& from, const std::string& path) {
    const Part part = known_.extract(from).mapped();
    if (!part.renamed_to.empty()) return;
    const auto [entry, is_new] = known_.try_emplace({from.class_name, path}, part);
    if (!is_new) entry->second.form = form_for_both(entry->second.form, part.form);
  }

  void compare(const DeclaredPart& declared) {
    const auto& [name, now] = std::tie(declared.name, declared.part);
    const auto found = known_.find(name);
    if (found == known_.end()) {
      // What is new with its class or its record goes without saying.
      const PartName whole{name.class_name,
                           declared.column ? name.path.substr(0, name.path.find('.')) : ""};
      if (known_.contains(whole)) note(name, "added; it starts at its default");
      plan_.if_alone[name] = plan_.if_shared[name] = now;
      return;
    }

    const Part& before = found->second;
    if (before.tier != now.tier && !declared.column) note(name, change_of_tier(before, now));
    const bool is_saved = now.form != Part::no_values;
    if (is_saved && before.form != now.form && before.form != Part::no_values) {
      note(name, change_of_form(name, before.form, now.form));
      if (!covers(now.form, before.form)) refit_for(declared);
    }
    compare_cached(name, before.cached_form, now);
    plan_.if_alone[name] = {is_saved ? now.form : before.form, now.tier, now.cached_form};
    plan_.if_shared[name] = {form_for_both(now.form, before.form), now.tier, now.cached_form};
  }

  void compare_cached(const PartName& name, const std::string& cached_form, const Part& now) {
    const std::string& form = now.cached_form.empty() ? now.form : now.cached_form;
    if (cached_form.empty() || covers(form, cached_form)) return;

    const std::string effect =
        change_of_form(name, cached_form, form) + "; cached values that do not fit are dropped";
    now.tier == "Save" ? plan_.cache_losses.push_back(name.text() + ": " + effect)
                       : note(name, effect);
  }

  static std::string_view change_of_tier(const Part& before, const Part& now) {
    if (now.tier == "Cache") return "now Cache; what SQL has of it is kept, and not loaded";
    if (before.form != Part::no_values)
      return "Save again; the values that SQL kept come back, in place of any cached since";
    return "now Save; each cached value is taken over when its object next loads";
  }

  static std::string change_of_form(const PartName& name, const std::string& before,
                                    const std::string& now) {
    const std::string wanted = now + (is_record(name) ? " rows" : "");
    if (before == Part::mixed) return wanted + ", though games with other classes have written it";
    return fmt::format("changed from {} to {}", before, wanted);
  }

  void leave_behind(const PartName& name, const Part& part) {
    plan_.if_shared[name] = part;
    if (name.path.empty()) {
      note(name, "the class is removed");
      plan_.dropped_classes.push_back(name.class_name);
      return;
    }
    if (!registry_.find_class(name.class_name)) return;

    const PartName record{name.class_name, name.path.substr(0, name.path.find('.'))};
    if (!part.tier.empty() && (record == name || declared_.contains(record))) {
      note(name, part.form == Part::no_values
                     ? "no longer cached; its values are dropped"
                     : "no longer stored; its values are kept, and not loaded");
    }
    if (part.form != Part::no_values)
      plan_.if_alone[name] = {.form = part.form, .renamed_to = part.renamed_to};
  }

  Shape known_;
  const Registry& registry_;
  std::set<PartName> declared_;
  std::set<PartName> old_names_;
  MigrationPlan plan_;
};

}  // namespace

MigrationPlan MigrationPlan::between(const Shape& known, const Registry& registry) {
  return Planner(known, registry).plan();
}

}  // namespace throng
