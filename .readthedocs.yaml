version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.13"
    nodejs: "22"
  jobs:
    post_build:
      # The manual's "Try it" page links to this folder.
      - python docs/try/build.py "$READTHEDOCS_OUTPUT/html/try"

python:
  install:
    - method: pip
      path: .
      extra_requirements: [docs]

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
