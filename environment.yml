name: regularization-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.13 # conda takes the newest that these libraries are built for
  - anywidget>=0.9.18
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - numpy>=2.1.3
  # Lesson 13 reads your own table with these.
  - charset-normalizer>=3.4
  - pandas>=2.2.3
  - python-calamine>=0.6.1
  # Lesson 14 uses these.
  - scikit-learn>=1.6
  - threadpoolctl>=3.5
  # These build the project, for an install that fetches nothing.
  - editables
  - hatchling>=1.27
  - pip
  # `pytest notebooks` checks that the lessons run.
  - nbval>=0.11
  - pytest>=8.3
  - pytest-xdist>=3.6
