import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { Refusal } from '../../core/messages/refusal';

/** The encodings that Chinese texts come in. Any that iconv-lite knows may be asked for by name. */
export const ENCODINGS = [
  'UTF-8',
  'GB18030',
  'Big5',
  'EUC-KR',
  'EUC-JP',
  'Shift_JIS',
  'UTF-16LE',
  'UTF-16BE',
] as const;

/** The file's encoding cannot be told, so the user is to choose among `candidates`, likeliest first. */
export class UnknownEncoding extends Refusal {
  constructor(
    readonly file: string,
    readonly candidates: readonly string[],
  ) {
    super(
      '{0}: the text could be {1}, or the file is binary; name its encoding, or save it as UTF-8',
      file,
      candidates.join(' or '),
    );
  }
}

const SAMPLE_BYTES = 1 << 16;
/** Of the detector's 100 points of confidence, the lead that settles an encoding. */
const LEAD = 12;

export const DECLARED_ENCODING = /^(\ufeff?<\?xml[^<>]*encoding=["'])([\w.-]+)/;
export const DECLARED_CHARSET = /^(\ufeff?\s*<[^]{0,2000}?<meta\s[^<>]*charset=["']?)([\w.-]+)/i;

/** The encoding that an XML declaration or a web page names. A page's GB2312 means all of GB18030. */
export const declaredEncoding = (head: string): string | undefined =>
  DECLARED_ENCODING.exec(head)?.[2] ??
  DECLARED_CHARSET.exec(head)?.[2]?.replace(/^(x-)?gb(k|_?2312)$/i, 'GB18030');

export interface Decoded {
  readonly source: string;
  readonly encoding: string;
}

export const lineAt = (source: string, offset: number): number =>
  source.slice(0, offset).split(/\r\n?|\n/).length;

function detected(name: string, bytes: Uint8Array): string {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const found = new Map<string, number>(analyse(sample).map((one) => [one.name, one.confidence]));
  const confidence = (encoding: string): number => found.get(encoding) ?? 0;
  const ranked = [...ENCODINGS].sort((a, b) => confidence(b) - confidence(a));
  if (ranked[0]!.startsWith('UTF') && confidence(ranked[0]!) >= 80) return ranked[0]!;
  if (sample.every((byte) => byte > 0 && byte < 0x80)) return 'UTF-8';
  // The sample may end within a character.
  const candidates = ranked.filter(
    (encoding) => !/\0|\ufffd(?!$)|^\ufffd/.test(iconv.decode(sample, encoding)),
  );
  const [best = ranked[0]!, next = ''] = candidates;
  if (best === 'UTF-8' || confidence(best) >= confidence(next) + LEAD) return best;
  if (confidence(ranked[0]!) >= 50 && confidence(best) < 50) return ranked[0]!;
  throw new UnknownEncoding(name, candidates.length > 0 ? candidates : ranked);
}

/** Refuses what would not come through whole. A UTF-8 byte-order mark stays in the source. */
export function decode(name: string, bytes: Uint8Array, chosen?: string): Decoded {
  const encoding = chosen ?? detected(name, bytes);
  if (!iconv.encodingExists(encoding))
    throw new Refusal('{0}: there is no encoding called {1}', name, String(encoding));

  const source = iconv.decode(bytes, encoding, { stripBOM: !/^utf-?8$/i.test(encoding) });
  if (source.includes('\0'))
    throw new Refusal(
      '{0}: the file is binary, or is text in an encoding other than {1}',
      name,
      encoding,
    );
  // A source may print U+FFFD itself, for a lost character.
  const lost = source.indexOf('\ufffd');
  if (
    lost >= 0 &&
    !iconv
      .encode(source, encoding)
      .equals(bytes.subarray(/^utf-?16/i.test(encoding) && bytes[0]! >= 0xfe ? 2 : 0))
  )
    throw new Refusal(
      '{0}: line {1} is not valid {2}; the file is damaged, binary or in another encoding',
      name,
      lineAt(source, lost),
      encoding,
    );
  return { source, encoding };
}
