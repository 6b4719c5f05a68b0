# Copy to .github/workflows/ in a repository that holds this suite and your templates.
name: Nightly acceptance

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: nightly-acceptance

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 300
    strategy:
      fail-fast: false
      matrix:
        provider: [aws, gcp]
    env:
      PROVIDER: ${{ matrix.provider }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install -r requirements.txt .

      - name: Write the kubeconfig
        env:
          CONTENT: ${{ secrets.MANAGEMENT_KUBECONFIG }}
        run: |
          umask 077
          printenv CONTENT > "$RUNNER_TEMP/kubeconfig"
          echo "KUBECONFIG=$RUNNER_TEMP/kubeconfig" >> "$GITHUB_ENV"

      - name: Restore the history
        uses: actions/cache/restore@v4
        with:
          path: reports/history
          key: history-${{ matrix.provider }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-${{ matrix.provider }}-

      - name: Remove what cancelled nights left
        run: fleet-acceptance sweep --yes --timeout 40m

      - name: Judge
        run: >-
          exec fleet-acceptance run --label "$PROVIDER" --timeout 50m
          --waivers examples/waivers.yaml --provision templates/"$PROVIDER"/*.yaml

      - name: Publish the summary
        if: always()
        run: |
          cat reports/latest/summary.md >> "$GITHUB_STEP_SUMMARY"
          cp -rL reports/latest "$RUNNER_TEMP/run"

      - name: Keep the history
        if: always()
        uses: actions/cache/save@v4
        with:
          path: reports/history
          key: history-${{ matrix.provider }}-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Upload the reports
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: acceptance-${{ matrix.provider }}
          path: ${{ runner.temp }}/run
