#include "decide/study/inference.hpp"

#include <set>

#include "data/dates.hpp"
#include "data/error.hpp"
#include "data/limits.hpp"
#include "data/numbers.hpp"
#include "data/order.hpp"
#include "data/spelling.hpp"
#include "decide/recipe.hpp"
#include "decide/study/suspects.hpp"

namespace opwise {
namespace {

// What one column holds, across all the sheets that have it.
class Survey {
 public:
  Survey(const Sheets& sheets, const std::string& header) {
    const Schema schema(Json::array({{{"name", header}}}), {});
    for (const Sheet& sheet : sheets) {
      if (const auto index = matchColumns(schema, sheet, {})[0]) add(sheet.column(*index));
    }
  }

  [[nodiscard]] std::size_t filled() const { return filled_; }
  [[nodiscard]] std::size_t distinct() const { return levels_.size(); }
  [[nodiscard]] bool numeric() const {
    return 10 * numbers_.size() >= 8 * filled_ || (distinct() > 20 && 2 * numbers_.size() > filled_);
  }
  [[nodiscard]] bool dates() const { return 2 * dates_ > filled_; }
  [[nodiscard]] bool yesNo() const { return yesNo_ == filled_ && numbers_.size() < filled_; }
  [[nodiscard]] const std::vector<float>& numbers() const { return numbers_; }

  // In a fixed order, whatever that of the rows: no before yes, numbers by size, then by alphabet.
  [[nodiscard]] Json choices() const {
    Json choices = Json::array();
    if (yesNo_ == filled_ && distinct() > 2) return {{{"name", "no"}}, {{"name", "yes"}}};
    std::vector<double> keys;
    for (const auto& [folded, level] : levels_) {
      choices.push_back({{"name", level.spelling}});
      keys.push_back(yesNo_ == filled_ ? static_cast<double>(spelledYesNo(folded).value_or(false)) : level.number);
    }
    return pick(choices.get_ref<const Json::array_t&>(), orderBy(keys));
  }

 private:
  struct Level {
    std::string spelling;
    double number;
  };

  void add(const TextColumn& column) {
    std::vector<std::size_t> counts(column.texts.size());
    for (const auto cell : column.cells) ++counts.at(cell);
    for (std::size_t at = 0; at < counts.size(); ++at) {
      std::string folded = foldValue(column.texts[at]);
      if (counts[at] == 0 || spellsMissing(folded)) continue;
      const NumberReadings reading = readNumber(folded);
      const double number = reading.suffix.empty() ? reading.withPoint.value_or(reading.withComma.value_or(NAN)) : NAN;
      std::string spelling = column.texts[at];
      if (number == std::floor(number) && std::abs(number) < 1e15)
        spelling = folded = std::to_string(static_cast<long long>(number));
      filled_ += counts[at];
      yesNo_ += spelledYesNo(folded) ? counts[at] : 0;
      if (std::isnan(number)) {
        const auto [dayFirst, monthFirst] = readDate(column.texts[at]);
        dates_ += dayFirst || monthFirst ? counts[at] : 0;
      } else {
        numbers_.insert(numbers_.end(), counts[at], static_cast<float>(number));
      }
      if (levels_.size() > limits::kCategories) continue;
      Level& level = levels_.try_emplace(folded, spelling, number).first->second;
      level.spelling = std::min(level.spelling, spelling);
    }
  }

  std::map<std::string, Level> levels_;
  std::vector<float> numbers_;
  std::size_t filled_ = 0;
  std::size_t yesNo_ = 0;
  std::size_t dates_ = 0;
};

class Inference {
 public:
  Inference(const Sheets& sheets, const Json& request) : sheets_(sheets), request_(request) {
    for (const Json& name : member(request, "drop")) taken_.insert(headerNamed(name));
    for (const Json& name : member(request, "keep")) kept_.insert(headerNamed(name));
  }

  Json run() {
    const std::string kind = request_.value("kind", request_.contains("after") ? "triage" : "selection");
    recipe_ = {{"format", "opwise-recipe"}, {"version", kFormatVersion}, {"kind", kind}, {"fields", Json::array()}};
    const std::string outcome = kind == "triage" ? addScores() : addOptions();
    if (kind == "recommendation") addDimensions();
    for (const std::string& header : sheets_[0].headers) {
      if (!taken_.contains(header)) addInput(header);
    }
    recipe_.update({{"name", request_.value("name", outcome)}, {"title", request_.value("name", outcome)}});
    // Rare categories could be names, so the reference case holds no value from the table.
    recipe_["examples"] = {{{"name", "example"}, {"values", example_}}};
    return {{"recipe", recipe_}, {"notes", notes_}};
  }

 private:
  [[nodiscard]] std::string headerNamed(const std::string& name) const {
    const auto& headers = sheets_.at(0).headers;
    auto found = std::ranges::find(headers, name);
    if (found == headers.end()) found = std::ranges::find(headers, foldName(name), foldName);
    if (found == headers.end()) throw Error("no_such_column", {{"name", name}, {"file", sheets_[0].name}});
    return *found;
  }

  std::string take(const char* key) {
    if (!request_.contains(key)) throw Error("parameter_needed", {{"name", key}});
    return *taken_.insert(headerNamed(request_[key])).first;
  }

  std::string addNumber(const char* key, const char* role) {
    const std::string header = take(key);
    const Survey survey(sheets_, header);
    if (survey.numbers().empty() || !survey.numeric()) throw Error("recipe_not_numeric", {{"name", header}});
    const bool whole = std::ranges::all_of(survey.numbers(), [](float value) { return value == std::floor(value); });
    Json& field =
        recipe_["fields"].emplace_back(Json{{"name", header}, {"role", role}, {"type", whole ? "integer" : "number"}});
    if (field["role"] == "input") {
      field["required"] = true;
      example_[header] = std::round(quantileOf({survey.numbers().begin(), survey.numbers().end()}, 0.5));
    }
    return header;
  }

  std::string addScores() {
    Json& method =
        recipe_["triage"] = {{"before", addNumber("before", "input")}, {"after", addNumber("after", "outcome")}};
    method.update({{"better", request_.value("better", "higher")}, {"mcid", request_.value("mcid", Json("half-sd"))}});
    for (const char* end : {"min", "max"}) {
      if (request_.contains(end)) recipe_["fields"][0][end] = recipe_["fields"][1][end] = request_[end];
    }
    return method["after"];
  }

  std::string addOptions() {
    const std::string header = take("label");
    const Survey survey(sheets_, header);
    if (survey.distinct() < 2) throw Error("constant_outcome", {{"field", header}});
    if (survey.distinct() > limits::kClasses)
      throw Error("too_many_classes", {{"field", header}, {"limit", limits::kClasses}});
    recipe_.update({{"chosen", {{"name", header}}}, {"options", survey.choices()}});
    return header;
  }

  // Nothing but the table is known here, so no weight can be assumed and the fit is the paper's plain one.
  void addDimensions() {
    Json dimensions = Json::array();
    if (request_.contains("after")) {
      const std::string before = addNumber("before", "input");
      Json measure = {{"before", before}, {"after", addNumber("after", "outcome")}};
      if (!request_.contains("cure")) throw Error("parameter_needed", {{"name", "cure"}});
      measure[request_.value("better", "higher") == "lower" ? "atMost" : "atLeast"] = request_["cure"];
      dimensions.push_back({{"name", "effectiveness"}, {"type", "cure"}, {"measures", {measure}}});
    }
    if (request_.contains("cost"))
      dimensions.push_back({{"name", "cost"}, {"type", "mean"}, {"field", addNumber("cost", "outcome")}});
    recipe_["recommendation"] = {{"dimensions", dimensions}, {"fit", "plain"}};
  }

  [[nodiscard]] const char* reasonToLeaveOut(const std::string& header, const Survey& survey) const {
    if (survey.distinct() < 2) return "left_out_constant";
    if (survey.dates()) return "left_out_date";
    if (!survey.numeric() && survey.distinct() > limits::kCategories) return "left_out_text";
    if (kept_.contains(header)) return nullptr;
    if (namedLikeId(header) || countsLikeId(survey.numbers())) return "left_out_id";
    if (namedLikeOutcome(header)) return "left_out_outcome";
    return !survey.numeric() && survey.distinct() > 10 && survey.distinct() * limits::kSmallCount > survey.filled()
               ? "left_out_text"
               : nullptr;
  }

  void addInput(const std::string& header) {
    const std::string folded = foldName(header);
    if (folded == "simulated" || folded == "leadingfactor" || folded.starts_with("panel")) return;
    const Survey survey(sheets_, header);
    if (const char* code = reasonToLeaveOut(header, survey)) {
      notes_.push_back(coded(code, {{"name", header}}));
      return;
    }
    Json& field = recipe_["fields"].emplace_back(Json{{"name", header}, {"type", survey.yesNo() ? "yesno" : "number"}});
    if (!survey.yesNo() && !survey.numeric()) field.update({{"type", "choice"}, {"choices", survey.choices()}});
  }

  const Sheets& sheets_;
  const Json& request_;
  std::set<std::string> taken_;
  std::set<std::string> kept_;
  Json recipe_;
  Json example_ = Json::object();
  Json notes_ = Json::array();
};

}  // namespace

Json inferRecipe(const Sheets& sheets, const Json& request) { return Inference(sheets, request).run(); }

}  // namespace opwise
