#include "decide/recipe.hpp"

#include "data/error.hpp"
#include "data/limits.hpp"

namespace opwise {
namespace {

Kind kindOf(const Json& json) {
  requireFormat(json, "opwise-recipe");
  const std::string kind = json.at("kind");
  if (kind == "triage") return Kind::kTriage;
  if (kind == "recommendation") return Kind::kRecommendation;
  if (kind == "selection") return Kind::kSelection;
  throw Error("unsupported", {{"name", kind}});
}

bool eraseWhere(Json& owner, const char* key, const std::function<bool(const Json&)>& unwanted) {
  return owner.contains(key) && std::erase_if(owner[key].get_ref<Json::array_t&>(), unwanted) > 0;
}

/** A field that the rest of the recipe mentions, in a rule for instance, is still asked for, but not modelled. */
bool leaveOutField(Json& recipe, const std::string& name) {
  const auto isNamed = [&](const Json& field) { return member(field, "name") == name; };
  Json rest = recipe;
  if (!eraseWhere(rest, "fields", isNamed)) return false;
  if (rest.dump().contains(name)) {
    (*std::ranges::find_if(recipe["fields"], isNamed))["model"] = false;
  } else {
    recipe = std::move(rest);
  }
  return true;
}

}  // namespace

void requireFormat(const Json& json, const std::string& format) {
  if (member(json, "format") != format) throw Error("wrong_format", {{"expected", format}});
  const Json& version = member(json, "version");
  if (version.is_number() && version > kFormatVersion)
    throw Error("newer_format", {{"version", version}, {"supported", kFormatVersion}});
  requireIntact(version == kFormatVersion, "its format version is missing or invalid");
}

Recipe::Recipe(Json source, const Json& extraFields) : json(std::move(source)), kind(kindOf(json)) {
  Json fields = json.at("fields");
  for (const Json& field : extraFields) fields.push_back(field);
  if (kind == Kind::kTriage) {
    requireRecipe(member(json, "rules").empty(), "not_for_kind", "rules");
    schema = Schema(fields, member(json, "sides"));
    options = {"benefit", "miss"};
    return;
  }
  requireAtMost("classes", json.at("options").size(), limits::kClasses);
  requireRecipe(json["options"].size() >= 2, "no_choices", "options");
  Json received = json.at("chosen");
  received.update({{"type", "choice"}, {"role", "outcome"}, {"choices", json["options"]}});
  fields.push_back(received);
  schema = Schema(fields, member(json, "sides"));
  chosen = schema.slot(received.at("name"));
  options = schema[chosen].choiceNames();
  rules = rulesFromJson(member(json, "rules"), schema, options);
  for (const Rule& entry : rules) {
    requireRecipe(kind == Kind::kRecommendation || (entry.effect != Effect::kCap && entry.effect != Effect::kIgnore),
                  "not_for_kind", entry.name);
  }
}

std::size_t Recipe::optionIndex(const std::string& name) const {
  const auto found = std::ranges::find(options, name);
  requireRecipe(found != options.end(), "unknown_option", name);
  return static_cast<std::size_t>(found - options.begin());
}

Json recipeWithout(Json recipe, const Json& names) {
  for (const Json& name : names) {
    const auto isNamed = [&](const Json& entry) { return member(entry, "name") == name; };
    bool found = eraseWhere(recipe, "options", isNamed);
    if (recipe.contains("rules")) {
      eraseWhere(recipe, "rules", [&](const Json& rule) { return member(rule, "options") == Json::array({name}); });
      for (Json& rule : recipe["rules"])
        eraseWhere(rule, "options", [&](const Json& option) { return option == name; });
    }
    if (recipe.contains("recommendation") && eraseWhere(recipe["recommendation"], "dimensions", isNamed)) {
      eraseWhere(recipe, "rules", [&](const Json& rule) { return member(rule, "dimension") == name; });
      found = true;
    }
    if (Json* method = recipe.contains("recommendation") ? &recipe["recommendation"] : nullptr) {
      for (const auto& [list, part] :
           {std::pair{"profiles", "weights"}, {"dimensions", "values"}, {"dimensions", "regions"}}) {
        if (!method->contains(list)) continue;
        for (Json& entry : (*method)[list]) {
          if (entry.contains(part)) entry[part].erase(name.get<std::string>());
        }
      }
    }
    found = leaveOutField(recipe, name) || found;
    requireRecipe(found, "unknown_field", name);
  }
  return recipe;
}

}  // namespace opwise
