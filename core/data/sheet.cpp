#include "data/sheet.hpp"

#include "data/error.hpp"
#include "data/spelling.hpp"

namespace opwise {
namespace {

using HeaderIndex = std::multimap<std::string, std::size_t, std::less<>>;

std::optional<std::size_t> findHeader(const Field& field, const Sheet& sheet, const HeaderIndex& index) {
  std::vector<std::string> spellings = field.headers;
  for (const std::string& header : field.headers) {
    for (const std::string& unit : field.unitSpellings) spellings.push_back(header + foldName(unit));
  }
  for (const std::string& spelling : spellings) {
    std::vector<std::size_t> found;
    for (auto [at, end] = index.equal_range(spelling); at != end; ++at) found.push_back(at->second);
    if (found.empty()) continue;
    // "x+" and "x-" fold alike, yet are different columns.
    if (found.size() > 1)
      std::erase_if(found, [&](auto column) { return foldValue(sheet.headers[column]) != foldValue(field.name); });
    if (found.size() == 1) return found[0];
    if (field.role != Role::kRecord) throw Error("repeated_column", {{"field", field.name}, {"file", sheet.name}});
  }
  return std::nullopt;
}

}  // namespace

ColumnMatch matchColumns(const Schema& schema, const Sheet& sheet, const Json& overrides) {
  HeaderIndex index;
  for (std::size_t column = 0; column < sheet.headers.size(); ++column)
    index.emplace(foldName(sheet.headers[column]), column);
  for (const auto& [name, header] : overrides.items())
    requireRecipe(schema.find(name).has_value(), "unknown_field", name);
  ColumnMatch match(schema.size());
  for (std::size_t slot = 0; slot < schema.size(); ++slot) {
    const Field& field = schema[slot];
    if (field.derived()) continue;
    if (!overrides.contains(field.name)) {
      match[slot] = findHeader(field, sheet, index);
    } else if (const Json& header = overrides[field.name]; !header.is_null()) {
      match[slot] = findHeader({.name = header, .headers = {foldName(header.get<std::string>())}}, sheet, index);
      if (!match[slot]) throw Error("no_such_column", {{"name", header}, {"file", sheet.name}});
    }
  }
  return match;
}

Json describeMatch(const Schema& schema, const Sheets& sheets, const Json& overrides) {
  const ColumnMatch match = matchColumns(schema, sheets.at(0), overrides);
  Json json = Json::array();
  for (std::size_t slot = 0; slot < match.size(); ++slot) {
    const auto& column = match[slot];
    if (!schema[slot].derived())
      json.push_back({{"field", schema[slot].name}, {"header", column ? Json(sheets[0].headers[*column]) : Json()}});
  }
  return json;
}

}  // namespace opwise
