#include "learn/classifier.hpp"

#include "data/error.hpp"

namespace opwise {

Json Classifier::toJson() const { throw Error("private_model"); }

ClassifierPtr fitClassifier(const Json& learner, const Examples& examples, std::uint64_t seed) {
  const std::string type = learner.at("type");
  if (type == "logistic") return fitLogistic(learner, examples, seed);
  if (type == "naive_bayes") return fitNaiveBayes(learner, examples, seed);
  if (type == "tree") return fitDecisionTree(learner, examples, seed);
  if (type == "forest") return fitRandomForest(learner, examples, seed);
  if (type == "network") return fitNetwork(learner, examples, seed);
  if (type == "svm_ovr" || type == "svm_ovo" || type == "svm_dag") return fitSvm(learner, examples, seed);
  if (type == "booster" || type == "booster_ovr" || type == "booster_ovo") return fitBoosters(learner, examples, seed);
  throw Error("unsupported", {{"name", type}});
}

ClassifierPtr classifierFromJson(const Json& json, std::size_t features, std::size_t classes) {
  const std::string type = json.at("type");
  if (type == "layers") return networkFromJson(json, features, classes);
  if (type == "naive_bayes") return naiveBayesFromJson(json, features, classes);
  if (type == "tree") return decisionTreeFromJson(json, features, classes);
  if (type == "booster") return boosterClassifierFromJson(json, features, classes);
  throw Error("unsupported", {{"name", type}});
}

double settingOf(const Json& settings, const char* name, double fallback, double low, double high) {
  const Json& given = member(settings, name);
  if (given.is_null()) return fallback;
  if (!given.is_number() || given < low || given > high) {
    throw Error("parameter_range", {{"name", name}, {"value", given.dump()}, {"min", low}, {"max", high}});
  }
  return given.get<double>();
}

std::size_t countOf(const Json& settings, const char* name, std::size_t fallback, std::size_t low, std::size_t high) {
  return static_cast<std::size_t>(
      settingOf(settings, name, static_cast<double>(fallback), static_cast<double>(low), static_cast<double>(high)));
}

}  // namespace opwise
