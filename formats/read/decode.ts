import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type * as Detector from 'jschardet';
import { phrase, type Phrase, type Value } from '../../core/messages/phrase';
import { Refusal } from '../../core/messages/refusal';
import { lineOfUserCode } from './big5';

/**
 * What the detector may answer, with our name for each. UTF-16 is here only with its byte-order
 * mark: without one, the detector takes any few zero bytes for it.
 */
const DETECTED: Partial<Record<string, string>> = {
  ascii: 'UTF-8',
  'utf-8': 'UTF-8',
  'utf-8-sig': 'UTF-8',
  'utf-16': 'UTF-16',
  gb18030: 'GB18030',
  big5: 'Big5',
  cp949: 'EUC-KR',
  'euc-jp': 'EUC-JP',
  cp932: 'Shift_JIS',
};

/** The file's encoding cannot be told, so the user is to choose among `candidates`, likeliest first. */
export class UnknownEncoding extends Refusal {
  constructor(
    { code, values }: Phrase,
    readonly candidates: readonly string[],
    /** Where they first differ, if that is known. From 1. */
    readonly line = 1,
  ) {
    super(code, ...values);
  }
}

export const DECLARED_ENCODING = /^(\ufeff?<\?xml[^<>]*encoding=["'])([\w.-]+)/;
export const DECLARED_CHARSET = /^(\ufeff?\s*<[^]{0,2000}?<meta\s[^<>]*charset=["']?)([\w.-]+)/i;

/**
 * The encoding that an XML declaration or a web page names. A page's GB2312 means all of GB18030,
 * and one that was saved again as UTF-8 often still names its old encoding.
 */
export const declaredEncoding = (head: string, bytes: Uint8Array): string | undefined =>
  DECLARED_ENCODING.exec(head)?.[2] ??
  (isUtf8(bytes)
    ? undefined
    : DECLARED_CHARSET.exec(head)?.[2]?.replace(/^(x-)?gb(k|_?2312)$/i, 'GB18030'));

export interface Decoded {
  readonly source: string;
  readonly encoding: string;
}

export const lineAt = (source: string, offset: number): number =>
  source.slice(0, offset).split(/\r\n?|\n/).length;

/**
 * The detector lists the encodings that it is confident of or, failing any, all that fit the bytes.
 * So it is sure only when it lists one.
 */
function detected(name: string, bytes: Uint8Array): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- It is large, and UTF-8 never needs it.
  const { chardet } = require('jschardet') as typeof Detector;
  const answers = chardet.detectAll(bytes, {
    // It answers cp1252 where nothing fits.
    includeEncodings: [...Object.keys(DETECTED), 'cp1252'],
    // A saved web page may have a long script before its first Han character.
    maxBytes: Number.MAX_SAFE_INTEGER,
  });
  const found = answers.flatMap(({ encoding }) => DETECTED[encoding?.toLowerCase() ?? ''] ?? []);
  if (answers.length === 1 && found[0]) return found[0] === 'Big5' ? big5Of(name, bytes) : found[0];
  const candidates = [...new Set([...found, 'UTF-16LE', 'UTF-16BE', 'GB18030'])];
  throw new UnknownEncoding(
    phrase(
      '{0}: the text could be {1}, or the file is binary; name its encoding, or save it as UTF-8',
      name,
      candidates.reduce<Value>(
        (list, next) => (list ? phrase('{0} or {1}', list, next) : next),
        '',
      ),
    ),
    candidates,
  );
}

/** Where Windows's Big5 and Hong Kong's both fit and read differently, only the user can tell. */
function big5Of(name: string, bytes: Uint8Array): string {
  const line = lineOfUserCode(bytes);
  const fitting = ['CP950', 'Big5'].filter((one) => !iconv.decode(bytes, one).includes('\ufffd'));
  if (line === undefined || fitting.length < 2) return fitting.at(-1) ?? 'Big5';
  throw new UnknownEncoding(
    phrase(
      '{0}: line {1} has a character that is user-defined in Windows’s Big5, and another in Hong Kong’s; name the encoding: CP950 for Windows’s, or Big5',
      name,
      line,
    ),
    fitting,
    line,
  );
}

/** Refuses what would not come through whole. A UTF-8 byte-order mark stays in the source. */
export function decode(name: string, bytes: Uint8Array, chosen?: string): Decoded {
  const encoding =
    chosen ?? (isUtf8(bytes) && !bytes.includes(0) ? 'UTF-8' : detected(name, bytes));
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
