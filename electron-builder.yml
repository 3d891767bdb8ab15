appId: org.judou.app
artifactName: judou-${version}-${os}-${arch}.${ext}
directories: { output: release, buildResources: resources }
icon: resources/icon.png

# Both native modules ship Node-API binaries, which serve Electron as they are.
npmRebuild: false
files:
  - dist/*.{cjs,md,wasm}
  - dist/renderer
  - models
  - ocr-model/*/inference.{onnx,yml}
  - resources/*.{png,txt}
  - NOTICE.md
  - LICENSE
  - '!node_modules/better-sqlite3/{deps,src}'
  - '!node_modules/better-sqlite3/prebuilds/!(${platform}-${arch}).node'
  - '!node_modules/onnxruntime-node/bin/*/!(${platform})/**'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch})/**'
afterPack: scripts/windows/after-pack.mjs
asarUnpack:
  - models
  - ocr-model
  # The LGPL's parts of magick.wasm must be replaceable, and the archive is sealed.
  - dist/*.wasm
  - '**/*.{node,so,so.*,dll,dylib}'

electronFuses:
  # The `judou` command is this same binary, run as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  # There are no cookies, and on macOS it would ask for the keychain.
  enableCookieEncryption: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true

fileAssociations:
  - { ext: judou, name: Judou book, mimeType: application/x-judou, role: Editor }

linux:
  executableName: judou-app
  target: [AppImage, deb]
  category: Education
  maintainer: The Judou project
  mimeTypes:
    [
      text/plain,
      text/markdown,
      application/xml,
      application/vnd.openxmlformats-officedocument.wordprocessingml.document,
    ]
  extraFiles: [{ from: resources/command/judou, to: judou }]
deb:
  recommends: [fonts-hanazono]
  fpm: [resources/command/judou=/usr/bin/judou]

mac:
  # Setting the fuses breaks Electron's signature, and Apple silicon runs nothing unsigned.
  identity: '-'
  # It would refuse libraries that are signed ad hoc.
  hardenedRuntime: false
  # ONNX Runtime needs this version, and has no binary for Intel Macs.
  minimumSystemVersion: '14.0'
  target: [{ target: dmg, arch: arm64 }]
  category: public.app-category.education
  extraResources: [{ from: resources/command/judou, to: judou }]
  fileAssociations: [{ ext: [txt, md, xml, docx], role: Viewer, rank: Alternate }]

win:
  executableName: judou-app
  target: [{ target: nsis, arch: x64 }]
  extraFiles: [{ from: resources/command/judou.cmd, to: judou.cmd }]
nsis:
  oneClick: false
  perMachine: true
  allowToChangeInstallationDirectory: true
