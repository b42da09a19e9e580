#pragma once

#include <string>
#include <string_view>

#include "trees/booster.hpp"
#include "trees/params.hpp"

namespace opwise {

// A booster with what XGBoost's file says about it besides the trees.
struct XGBoostModel {
  Booster booster;
  Json objective;
  Json featureNames = Json::array();
  Json featureTypes = Json::array();
  Json categories;  // how XGBoost 3.1 and later map a data frame's categories to codes

  [[nodiscard]] std::string objectiveName() const { return objective.at("name"); }
};

XGBoostModel describeForXGBoost(Forest forest, const BoostParams& params);
XGBoostModel readXGBoost(std::string_view text);
std::string writeXGBoost(const XGBoostModel& model);

// XGBoost stores the base score on the scale of its predictions; these convert it to and from a margin.
enum class Link : std::uint8_t { kIdentity, kLogit, kLog };
Link linkOf(const std::string& objective);

}  // namespace opwise
