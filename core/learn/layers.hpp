#pragma once

#include "learn/classifier.hpp"
#include "learn/standardiser.hpp"

namespace opwise {

// A fitted network that ends in a softmax. With one layer, it is multinomial logistic regression.
class Layers : public Classifier {
 public:
  // Each layer has a row for each of its units: the weights of its inputs, then its bias.
  Layers(Standardiser standardiser, std::vector<Matrix> layers, bool sigmoidUnits)
      : standardiser_(std::move(standardiser)), layers_(std::move(layers)), sigmoidUnits_(sigmoidUnits) {}

  [[nodiscard]] Scores probabilities(const Matrix& x) const override;
  [[nodiscard]] Json toJson() const override;

 private:
  Standardiser standardiser_;
  std::vector<Matrix> layers_;
  bool sigmoidUnits_;
};

}  // namespace opwise
