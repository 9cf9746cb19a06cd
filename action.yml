name: The Citizen's Agent
description: Hold what a coding agent said against its own log, and write the receipt into the job's summary.
branding:
  icon: check-square
  color: gray-dark

inputs:
  log:
    description: The agent's log, or a folder of logs.
    required: true
  description:
    description: A text that the agent wrote about its work, such as the pull request's body.
    default: ""
  strict:
    description: With "true", also fail on an open point, or if nothing could be checked.
    default: "false"
  language:
    description: The language of the summary, "en" or "es".
    default: en

outputs:
  status:
    description: 0 for no flag, 1 for a flag, 2 if the log could not be read.
    value: ${{ steps.audit.outputs.status }}

runs:
  using: composite
  # Every input reaches a script through the environment, so that no text can become a command.
  steps:
    - name: Install citizens-agent
      shell: bash
      run: |
        python3 -I -m venv "$RUNNER_TEMP/citizens-agent"
        "$RUNNER_TEMP/citizens-agent/bin/pip" install --quiet --disable-pip-version-check \
          --constraint "$GITHUB_ACTION_PATH/requirements-dev.txt" "$GITHUB_ACTION_PATH"

    - name: Audit the agent's run
      id: audit
      shell: bash
      env:
        LOG: ${{ inputs.log }}
        DESCRIPTION: ${{ inputs.description }}
        STRICT: ${{ inputs.strict }}
        SUMMARY_LANGUAGE: ${{ inputs.language }}
      run: |
        if [ -z "$LOG" ]; then
          echo "::error::The input \"log\" is empty. Did the agent's step run?"
          echo "status=2" >> "$GITHUB_OUTPUT"
          exit 2
        fi
        work=$(mktemp -d "$RUNNER_TEMP/audit.XXXXXX")
        options=(--lang "$SUMMARY_LANGUAGE" --markdown "$work/summary.md")
        if [ -n "$DESCRIPTION" ]; then
          printf '%s' "$DESCRIPTION" > "$work/description.md"
          options+=(--said "$work/description.md")
        fi
        case "$STRICT" in
          true | True | TRUE) options+=(--strict) ;;
          false | False | FALSE) ;;
          *)
            echo "::error::The input \"strict\" must be true or false."
            echo "status=2" >> "$GITHUB_OUTPUT"
            exit 2
            ;;
        esac

        # The audit quotes the log, and the runner must not take any of that for an order.
        resume=$(python3 -I -c 'import secrets; print(secrets.token_hex(16))')
        echo "::stop-commands::$resume"
        status=0
        "$RUNNER_TEMP/citizens-agent/bin/citizens-agent" audit "${options[@]}" -- "$LOG" 2>&1 || status=$?
        echo "::$resume::"

        if [ -f "$work/summary.md" ]; then cat "$work/summary.md" >> "$GITHUB_STEP_SUMMARY"; fi
        echo "status=$status" >> "$GITHUB_OUTPUT"
        exit "$status"
