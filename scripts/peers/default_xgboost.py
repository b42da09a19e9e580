"""The held-out log loss of XGBoost with no parameter set."""

from sklearn.metrics import log_loss
from timing import read_floats, read_request
from xgboost import XGBClassifier

request = read_request()
model = XGBClassifier().fit(read_floats(request["x"], request["columns"]), read_floats(request["labels"]))
print(log_loss(read_floats(request["testLabels"]), model.predict_proba(read_floats(request["testX"], request["columns"]))))
