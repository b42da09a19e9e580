name: opwise-xgboost-2.1
channels:
  - conda-forge
dependencies:
  - python=3.12
  - py-xgboost=2.1.*=cpu*
