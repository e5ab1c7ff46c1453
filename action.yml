name: glogc
description: Check GLOG homebrew, and point out each mistake on the pull request.
branding:
  icon: book-open
  color: red

inputs:
  path:
    description: A pack, a file or a folder of packs.
    default: .
  deny-warnings:
    description: '"true" fails on warnings too.'
    default: "false"

runs:
  using: composite
  steps:
    - name: Tell which glogc this is
      id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        hash=$(find Cargo.toml Cargo.lock build.rs src content templates -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
        echo "key=glogc-$RUNNER_OS-$RUNNER_ARCH-$hash" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/glogc/bin" >> "$GITHUB_PATH"

    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/glogc
        key: ${{ steps.source.outputs.key }}

    # In the action's own folder, where no setting from a pull request reaches cargo.
    - name: Build glogc
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --no-default-features --path . --root "$RUNNER_TEMP/glogc"

    # Saved now, since a job that finds a mistake fails and would save nothing.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/glogc
        key: ${{ steps.source.outputs.key }}

    - name: Check
      shell: bash
      env:
        PACKS: ${{ inputs.path }}
        DENY: ${{ inputs.deny-warnings == 'true' && '--deny-warnings' || '' }}
      run: glogc check --format github ${DENY:+"$DENY"} -- "$PACKS"
