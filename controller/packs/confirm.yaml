# Runs a trial that fails once more, with a new seed. It goes before other packs.
rules:
  - name: run a failure again
    select: >
      log[last]/verdict = "fail" and tc/id = log[last]/name
      and count({log/name = log[last]/name}:log) < 2
