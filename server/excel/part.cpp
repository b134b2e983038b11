#include "throng/excel/part.hpp"

namespace throng::excel {

Part::Part(std::string xml, const std::string& path) : bytes_(std::move(xml)) {
  constexpr auto options =
      pugi::parse_default | pugi::parse_ws_pcdata_single | pugi::parse_embed_pcdata;
  const auto parsed = document_.load_buffer_inplace(bytes_.data(), bytes_.size(), options);
  if (!parsed) throw Error("{} is damaged: {}", path, parsed.description());
}

std::map<std::string, Relation> relations_of(Archive& archive, const std::filesystem::path& part) {
  const auto folder = part.parent_path();
  const Part list(archive, folder / "_rels" / (part.filename().string() + ".rels"));
  std::map<std::string, Relation> all;
  for (const Node each : list.root()) {
    const auto target = folder / each.attribute("Target").value();
    all[each.attribute("Id").value()] = {
        std::filesystem::path(each.attribute("Type").value()).filename(),
        target.lexically_normal().relative_path()};
  }
  return all;
}

}  // namespace throng::excel
