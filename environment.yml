# The course, and nbval to check it. Run conda from this folder.
name: ridge-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.4.2
  - cloudpickle>=3
  - ipywidgets>=8.1
  - jupyterlab>=4
  - matplotlib-base>=3.10
  - numpy>=2.1
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pillow>=11
  - scikit-learn>=1.6
  - scipy>=1.15
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - nbval>=0.11
  - pip
  - pip:
      - .
