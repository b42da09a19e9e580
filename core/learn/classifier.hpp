#pragma once

#include <memory>

#include "data/json.hpp"
#include "learn/examples.hpp"

namespace opwise {

class Classifier {
 public:
  Classifier() = default;
  Classifier(const Classifier&) = delete;
  Classifier& operator=(const Classifier&) = delete;
  Classifier(Classifier&&) = delete;
  Classifier& operator=(Classifier&&) = delete;
  virtual ~Classifier() = default;

  // Each row sums to 1. A learner that only votes gives shares of its votes.
  [[nodiscard]] virtual Scores probabilities(const Matrix& x) const = 0;

  // Refused unless overridden: support vectors are patients' rows, and a forest's leaves can hold single patients.
  [[nodiscard]] virtual Json toJson() const;
};

using ClassifierPtr = std::shared_ptr<const Classifier>;

// A learner is {"type": name, ...its settings}; docs/recipes.md lists both.
ClassifierPtr fitClassifier(const Json& learner, const Examples& examples, std::uint64_t seed);
ClassifierPtr classifierFromJson(const Json& json, std::size_t features, std::size_t classes);

// One pair for each learner, defined in its own file.
ClassifierPtr fitLogistic(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr fitNaiveBayes(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr fitDecisionTree(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr fitRandomForest(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr fitNetwork(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr fitSvm(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr fitBoosters(const Json& settings, const Examples& examples, std::uint64_t seed);
ClassifierPtr naiveBayesFromJson(const Json& json, std::size_t features, std::size_t classes);
ClassifierPtr decisionTreeFromJson(const Json& json, std::size_t features, std::size_t classes);
ClassifierPtr networkFromJson(const Json& json, std::size_t features, std::size_t classes);
ClassifierPtr boosterClassifierFromJson(const Json& json, std::size_t features, std::size_t classes);

}  // namespace opwise
