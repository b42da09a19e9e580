#pragma once

#include <memory>

#include "trees/forest.hpp"

namespace opwise {

class Explainer;

// A fitted forest, ready to score and explain. Copies share it, and the tables that each kernel builds on first use.
class Booster {
 public:
  Booster() = default;
  explicit Booster(Forest forest);

  [[nodiscard]] const Forest& forest() const;
  [[nodiscard]] Matrix margins(const Matrix& x) const;

  // A row's values have the same bits alone and in any cohort. quickShap gives that up, for speed on one row.
  [[nodiscard]] Matrix shap(const Matrix& x) const;
  [[nodiscard]] Matrix quickShap(const Matrix& x) const;

 private:
  struct State;
  [[nodiscard]] const Explainer& explainer() const;
  void check(const Matrix& x) const;

  std::shared_ptr<State> state_;
};

// From a pack, which knows the shape that the model must have.
Booster boosterFromJson(const Json& json, std::size_t features, std::size_t outputs);

}  // namespace opwise
