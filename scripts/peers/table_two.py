"""The accuracy of each learner's scikit-learn or XGBoost twin, under 10-fold cross-validation."""

import json

from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.base import BaseEstimator
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest, mutual_info_classif
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from timing import read_floats, read_request
from xgboost import XGBClassifier

request = read_request()
x = read_floats(request["x"], request["columns"])
labels = read_floats(request["labels"])


def accuracy(*steps: BaseEstimator) -> float:
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    return float(cross_val_score(make_pipeline(*steps), x, labels, cv=folds, n_jobs=2).mean())


booster = XGBClassifier(learning_rate=0.3, max_depth=5, gamma=0.01, n_jobs=1)
machine = SVC(C=10, gamma=0.1)
selected = (SelectKBest(mutual_info_classif, k=20), StandardScaler())
boosters = {"booster": booster, "booster_ovr": OneVsRestClassifier(booster), "booster_ovo": OneVsOneClassifier(booster)}
twins: dict[str, tuple[BaseEstimator, ...]] = {
    **{name: (twin,) for name, twin in boosters.items()},
    "forest": (RandomForestClassifier(1000, max_features=3, random_state=0),),
    "svm_ovr": (*selected, OneVsRestClassifier(machine)),
    "svm_ovo": (*selected, machine),
    # scikit-learn has no DAG. It uses the same pairwise machines as voting does.
    "svm_dag": (*selected, machine),
    "network": (StandardScaler(), MLPClassifier((32,), random_state=0)),
}
figures = {f"{name}+smote": accuracy(SMOTE(random_state=0), *steps) for name, steps in twins.items()}
print(json.dumps(figures | {name: accuracy(twin) for name, twin in boosters.items()}))
