"""Times scikit-learn's twins of our other learners, on one thread."""

import json

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from timing import best_seconds, read_floats, read_request

request = read_request()
x, test_x, gappy = (read_floats(request[name], request["columns"]) for name in ("x", "testX", "gappy"))
labels = read_floats(request["labels"])
risks = read_floats(request["chances"], 2)[:, 1]


def seconds_to_classify(*steps: BaseEstimator) -> float:
    return best_seconds(lambda: make_pipeline(*steps).fit(x, labels).predict(test_x))


def bootstrap() -> None:
    random = np.random.default_rng(0)
    for _ in range(200):
        rows = random.integers(len(risks), size=len(risks))
        for metric in (roc_auc_score, average_precision_score, brier_score_loss):
            metric(labels[rows] == 0, risks[rows])


times = {
    "forest": seconds_to_classify(RandomForestClassifier(100, max_features=3)),
    "svm": seconds_to_classify(StandardScaler(), SVC(C=10, gamma=0.02)),
    "network": seconds_to_classify(StandardScaler(), MLPClassifier((32,), max_iter=30)),
    "logistic": seconds_to_classify(StandardScaler(), LogisticRegression(max_iter=500)),
    "imputation": best_seconds(lambda: IterativeImputer().fit_transform(gappy)),
    "bootstrap": best_seconds(bootstrap),
}
print(json.dumps(times))
