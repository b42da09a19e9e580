"""Prints what scikit-learn and SciPy make of one simulated table."""

import json

import numpy as np
from scipy import stats
from sklearn import metrics
from sklearn.base import BaseEstimator
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

random = np.random.default_rng(0)
x = (random.normal(size=(400, 5)) @ (np.eye(5) + 0.4) * [1, 2, 5, 1, 3] + [0, 10, 60, 0, -4]).round(2)
standard = (x - x.mean(axis=0)) / x.std(axis=0)
labels = (standard @ random.normal(size=(5, 3)) + random.gumbel(size=(400, 3))).argmax(axis=1)
events = (labels == 0).astype(int)
gappy = np.where(random.random(x.shape) < 0.1, np.nan, x)
fit, new = slice(0, 300), slice(300, 400)


def chances(target: np.ndarray, *steps: BaseEstimator) -> np.ndarray:
    return np.array(make_pipeline(*steps).fit(x[fit], target[fit]).predict_proba(x[new]))


logistic = chances(labels, StandardScaler(), LogisticRegression(tol=1e-10, max_iter=1000))
binary = chances(events, StandardScaler(), LogisticRegression(tol=1e-10, max_iter=1000))
# Rounded, so that the ranking metrics meet ties.
risks = binary[:, 1].round(1).clip(0.05, 0.95)
called = logistic.argmax(axis=1)
imputer = IterativeImputer().fit(gappy[fit])
table = [[12, 30, 8], [25, 14, 11]]
reference = {
    "x": x.tolist(),
    "gappy": [[None if np.isnan(value) else value for value in row] for row in gappy.tolist()],
    "labels": labels.tolist(),
    "logistic": logistic.tolist(),
    "binaryLogistic": binary.tolist(),
    "naive_bayes": chances(labels, GaussianNB()).tolist(),
    "tree": chances(labels, DecisionTreeClassifier(max_depth=4, min_samples_leaf=12, random_state=0)).tolist(),
    "svm": make_pipeline(StandardScaler(), SVC(C=10, gamma=0.1)).fit(x[fit], events[fit]).predict(x[new]).tolist(),
    "imputed": imputer.transform(gappy).round(5).tolist(),
    "risks": risks.tolist(),
    "binaryMetrics": {
        "auroc": metrics.roc_auc_score(events[new], risks),
        "auprc": metrics.average_precision_score(events[new], risks),
        "brier": metrics.brier_score_loss(events[new], risks),
        "logLoss": metrics.log_loss(events[new], risks),
    },
    "classMetrics": {
        "accuracy": metrics.accuracy_score(labels[new], called),
        "top2": metrics.top_k_accuracy_score(labels[new], logistic, k=2),
        "kappa": metrics.cohen_kappa_score(labels[new], called),
        "rci": metrics.homogeneity_score(labels[new], called),
        "logLoss": metrics.log_loss(labels[new], logistic),
    },
    "tests": {
        "anova": [stats.f_oneway(*(x[labels == k, column] for k in range(3))).pvalue for column in range(5)],
        "table": table[0] + table[1],
        "chiSquared": stats.chi2_contingency(table).pvalue,
        "chiSquaredOdd": stats.chi2.sf(7.3, 5),
        "paired": stats.binomtest(21, 59).pvalue,
        "logTail": stats.norm.logcdf(-45),
        "wilson": list(stats.binomtest(7, 40).proportion_ci(method="wilson")),
    },
}
print(json.dumps(reference))
