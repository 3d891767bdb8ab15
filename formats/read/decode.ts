import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { Refusal } from '../../core/messages/refusal';

/** The encodings that Chinese texts come in. Any that iconv-lite knows may be asked for by name. */
export const ENCODINGS = ['UTF-8', 'UTF-16LE', 'UTF-16BE', 'GB18030', 'Big5'] as const;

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

export interface Decoded {
  readonly source: string;
  readonly encoding: string;
}

export const lineAt = (source: string, offset: number): number =>
  source.slice(0, offset).split(/\r\n?|\n/).length;

/** Refuses what would not come through whole. A UTF-8 byte-order mark stays in the source. */
export function decode(name: string, bytes: Uint8Array, chosen?: string): Decoded {
  const [best, next] = chosen
    ? []
    : analyse(bytes.subarray(0, SAMPLE_BYTES)).filter(({ name }) =>
        ENCODINGS.some((known) => known === name),
      );
  const encoding = chosen ?? best?.name ?? 'UTF-8';
  if (!iconv.encodingExists(encoding))
    throw new Refusal(`${name}: there is no encoding called ${String(encoding)}`);

  const source = iconv.decode(bytes, encoding, { stripBOM: !/^utf-?8$/i.test(encoding) });
  if (source.includes('\0'))
    throw new Refusal(
      `${name}: the file is binary, or is text in an encoding other than ${encoding}`,
    );
  if (
    !encoding.startsWith('UTF') &&
    best &&
    best.confidence === next?.confidence &&
    bytes.some((byte) => byte > 0x7f)
  )
    throw new UnknownEncoding(name, [best.name, next.name]);
  // A source may print U+FFFD itself, for a lost character.
  const lost = source.indexOf('\ufffd');
  if (
    lost >= 0 &&
    !iconv
      .encode(source, encoding)
      .equals(bytes.subarray(/^utf-?16/i.test(encoding) && bytes[0]! >= 0xfe ? 2 : 0))
  )
    throw new Refusal(
      `${name}: line ${lineAt(source, lost)} is not valid ${encoding}; the file is damaged, binary or in another encoding`,
    );
  return { source, encoding };
}
