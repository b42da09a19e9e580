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

}  // namespace opwise
