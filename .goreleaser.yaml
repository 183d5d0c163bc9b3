version: 2
project_name: skilllint

before:
  hooks:
    - sh -c 'mkdir -p .completions && for shell in bash zsh fish; do go run . completion $shell > .completions/skilllint.$shell || exit; done'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # It leaves out a man page generator that costs a millisecond on every start.
    tags: [urfave_cli_no_docs]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    # internal/action/download.sh asks for these names, and for checksums.txt.
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - docs/*
      - src: .completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb, rpm, apk]
    maintainer: The skilllint authors
    description: A linter for Agent Skills.
    homepage: https://github.com/skilllint/skilllint
    license: MIT
    section: devel
    contents:
      - src: LICENSE
        dst: /usr/share/doc/skilllint/copyright
      - src: .completions/skilllint.bash
        dst: /usr/share/bash-completion/completions/skilllint
      - src: .completions/skilllint.fish
        dst: /usr/share/fish/vendor_completions.d/skilllint.fish
      - src: .completions/skilllint.zsh
        dst: /usr/share/zsh/vendor-completions/_skilllint
        packager: deb
      - src: .completions/skilllint.zsh
        dst: /usr/share/zsh/site-functions/_skilllint
        packager: rpm
      - src: .completions/skilllint.zsh
        dst: /usr/share/zsh/site-functions/_skilllint
        packager: apk

homebrew_casks:
  - description: A linter for Agent Skills
    homepage: https://github.com/skilllint/skilllint
    repository:
      owner: skilllint
      name: homebrew-tap
      token: "{{ .Env.HOMEBREW_TAP_TOKEN }}"
    # Without a token for the tap, the cask is still written to dist/.
    skip_upload: '{{ if envOrDefault "HOMEBREW_TAP_TOKEN" "" }}auto{{ else }}true{{ end }}'
    completions:
      bash: completions/skilllint.bash
      zsh: completions/skilllint.zsh
      fish: completions/skilllint.fish
    hooks:
      post:
        # The binary is not signed, so macOS would refuse to run it.
        install: |
          system_command "/usr/bin/xattr", args: ["-dr", "com.apple.quarantine", "#{staged_path}/skilllint"] if OS.mac?

release:
  github:
    owner: skilllint
    name: skilllint
  prerelease: auto
