
#include "data/error.hpp"
#include "data/limits.hpp"
#include "data/settings.hpp"
#include "learn/classifier.hpp"
#include "learn/contrasts.hpp"
#include "learn/information.hpp"
#include "learn/radial_kernel.hpp"
#include "learn/standardiser.hpp"
#include "learn/svm_solver.hpp"

namespace opwise {
namespace {

class Svm : public Classifier {
 public:
  Svm(const Json& settings, Examples examples)
      : scheme_(schemeOf(settings.at("type").get<std::string>())),
        classes_(examples.classes),
        columns_(mostInformativeColumns(examples, countOf(settings, "features", 20, 1, limits::kColumns))),
        standardiser_(examples.x.pickColumns(columns_), false) {
    const auto cost = static_cast<float>(settingOf(settings, "c", 10, 1e-6, 1e6));
    const auto gamma = static_cast<float>(settingOf(settings, "gamma", 0.1, 1e-9, 1e6));
    examples.x = standardiser_.apply(examples.x.pickColumns(columns_));
    for (const auto& [first, second] : contrastsOf(scheme_, classes_)) {
      const Examples pair = examples.contrast(first, second);
      const auto [multipliers, bias] = solveSvm(pair.x, pair.labels, cost, gamma);
      Rows support = allRows(pair.rows());
      std::erase_if(support, [&](auto row) { return multipliers[row] == 0; });
      machines_.push_back({RadialKernel(pair.x.pickRows(support), gamma), pick(multipliers, support), bias});
    }
  }

  [[nodiscard]] Scores probabilities(const Matrix& x) const override {
    const Matrix points = standardiser_.apply(x.pickColumns(columns_));
    Scores margins(x.rows, machines_.size());
    for (std::size_t at = 0; at < machines_.size(); ++at) {
      const auto& [kernel, multipliers, bias] = machines_[at];
      std::vector<float> similarities(kernel.paddedSize());
      for (std::size_t row = 0; row < x.rows; ++row) {
        kernel.evaluate(points.row(row), similarities.data());
        margins(row, at) = std::inner_product(multipliers.begin(), multipliers.end(), similarities.begin(), bias);
      }
    }
    return combineContrasts(scheme_, margins, classes_);
  }

 private:
  struct Machine {
    RadialKernel kernel;
    std::vector<float> multipliers;
    float bias;
  };

  Scheme scheme_;
  std::size_t classes_;
  Rows columns_;
  Standardiser standardiser_;
  std::vector<Machine> machines_;
};

}  // namespace

ClassifierPtr fitSvm(const Json& settings, const Examples& examples, std::uint64_t /*seed*/) {
  requireAtMost("svm", examples.rows(), limits::kSvmRows);
  return std::make_shared<Svm>(settings, examples);
}

}  // namespace opwise
