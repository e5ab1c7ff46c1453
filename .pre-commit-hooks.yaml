# A change to any file can break an entry in another, so both hooks check every pack.
- id: glogc
  name: glogc check
  description: Check GLOG homebrew. The first run builds glogc.
  language: rust
  entry: glogc check --format short
  args: ["."]
  pass_filenames: false
  always_run: true

- id: glogc-system
  name: glogc check
  description: Check GLOG homebrew with the glogc that is installed already.
  language: system
  entry: glogc check --format short
  args: ["."]
  pass_filenames: false
  always_run: true
