# Checks a game's frames on two machines, and merges their reports. Save it as .gitlab-ci.yml, and
# fill in the git URL of gnista and the whole hash of a commit.
variables:
  GNISTA_URL: ""
  GNISTA_COMMIT: ""
  GNISTA: gnista
  GIT_DEPTH: "0" # For the expected pictures, an older commit is built.

default:
  image: debian:12
  cache:
    key: gnista-$GNISTA_COMMIT
    paths: [.gnista/]
    when: always
  before_script:
    - command -v git make || { apt-get -qq update && apt-get -qq install -y git make ca-certificates; }
    - |
      if [ ! -x .gnista/bin/gnista ]; then
        git init -q .gnista/source
        git -C .gnista/source fetch -q --depth 1 -- "${GNISTA_URL:?}" "${GNISTA_COMMIT:?}"
        git -C .gnista/source checkout -q FETCH_HEAD
        make -C .gnista/source deps install PREFIX="$PWD/.gnista"
        make -C .gnista/source clean
      fi
    - make -C .gnista/source deps
    - export PATH="$PWD/.gnista/bin:$PATH"

check:
  stage: test
  parallel: 2
  script:
    - make
    - gnista check --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --baseline-auto --out "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards/]

report:
  stage: .post
  when: always
  script:
    - gnista report shards/*
  artifacts:
    when: always
    paths: [gnista-out/]
    reports:
      junit: gnista-out/junit.xml
