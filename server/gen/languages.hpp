#pragma once

#include <array>
#include <string>

#include "throng/gen/outline.hpp"

/// Typed names for a game's classes, as one source file: `Player.Level`, `Player.Bag`.
namespace throng::gen {

std::string write_cpp(const Registry& registry, Audience audience);
std::string write_csharp(const Registry& registry, Audience audience);
std::string write_java(const Registry& registry, Audience audience);
std::string write_lua(const Registry& registry, Audience audience);
std::string write_typescript(const Registry& registry, Audience audience);

struct Language {
  std::string_view name;
  std::string_view file;
  Audience usual_audience;
  std::string (*write)(const Registry&, Audience);
};

inline constexpr auto languages = std::to_array<Language>({
    {"cpp", "classes.hpp", Audience::Server, write_cpp},
    {"cs", "Classes.cs", Audience::Client, write_csharp},
    {"java", "Classes.java", Audience::Client, write_java},
    {"lua", "classes.lua", Audience::Server, write_lua},
    {"ts", "classes.ts", Audience::Client, write_typescript},
});

}  // namespace throng::gen
