# An agent works on an issue, and the audit holds what it said against its log.
name: Agent

on:
  issues:
    types: [labeled]

permissions:
  contents: write
  id-token: write

jobs:
  work:
    if: github.event.label.name == 'agent'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - id: agent
        uses: anthropics/claude-code-action@v1
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }}
          prompt: Resolve issue ${{ github.event.issue.number }}, and run the tests.
      # In your own repository, name this one instead: `uses: OWNER/REPOSITORY@TAG`.
      - uses: ./
        if: ${{ !cancelled() }}
        with:
          log: ${{ steps.agent.outputs.execution_file }}
