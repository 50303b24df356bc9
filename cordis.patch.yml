- insert:
    - id: subagent-channel
      name: dsh-subagent-channel
