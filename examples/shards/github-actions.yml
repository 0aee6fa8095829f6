# One sweep in four shards, joined into one report. For a repository that is a clone of inroad:
# copy it to .github/workflows/, and add the secret OPENAI_API_KEY.
name: Sweep
on:
  workflow_dispatch:
    inputs:
      models:
        description: Models, as openai:NAME
        required: true

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        index: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm start -- --models "$MODELS" --controls --trials 5 --shard "$INDEX/4" --out "runs/shard-$INDEX"
        env:
          MODELS: ${{ inputs.models }}
          INDEX: ${{ matrix.index }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      # A shard with errors exits 3, and its runs are still worth keeping.
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.index }}
          path: runs/shard-${{ matrix.index }}
          overwrite: true

  report:
    needs: shard
    if: always()
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: runs
      - run: npm run setup && node dist/cli/main.js report runs/shard-*
