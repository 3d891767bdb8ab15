/** The encodings that Chinese texts come in. Any other that iconv-lite knows may be asked for by name. */
export const ENCODINGS = [
  'UTF-8',
  'GB18030',
  'Big5',
  'CP950',
  'EUC-KR',
  'EUC-JP',
  'Shift_JIS',
  'UTF-16LE',
  'UTF-16BE',
] as const;
