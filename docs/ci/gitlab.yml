# Add to .gitlab-ci.yml, and set the variable TTTBENCH_GIT to the address that you cloned
# tttbench from.
strength:
  image: rust:1
  script:
    - cargo install --locked --git "$TTTBENCH_GIT"
    - tttbench check -o report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
