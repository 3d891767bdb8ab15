/** The window loads only its own files. `connect` is what it may reach besides. */
export const contentPolicy = (connect = ''): string =>
  [
    "default-src 'none'",
    // pdf.js decodes JPEG 2000 in WebAssembly. This does not allow `eval`.
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' blob:",
    "worker-src 'self'",
    `connect-src ${connect || "'none'"}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
