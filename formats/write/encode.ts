import iconv from 'iconv-lite';
import { Refusal } from '../../core/messages/refusal';
import { DECLARED_CHARSET, DECLARED_ENCODING } from '../read/decode';

/**
 * Turns a writer's output into bytes: in the encoding asked for, else the one that an XML
 * declaration names, else the `usual` one. A character that the encoding lacks is refused.
 */
export async function* encoded(
  name: string,
  pieces: AsyncIterable<string | Uint8Array>,
  asked?: string,
  usual = 'UTF-8',
): AsyncGenerator<Uint8Array> {
  let encoding: string | undefined;
  for await (const piece of pieces) {
    if (typeof piece !== 'string') yield piece;
    if (typeof piece !== 'string' || !piece) continue;
    let text = piece;
    const first = encoding === undefined;
    encoding ??= asked ?? DECLARED_ENCODING.exec(text)?.[2] ?? usual;
    if (first && asked)
      text = text
        .replace(DECLARED_ENCODING, `$1${asked}`)
        .replace(/^(\ufeff?<\?xml version=["'][\d.]+["'])\s*\?>/, `$1 encoding="${asked}"?>`)
        .replace(DECLARED_CHARSET, `$1${asked}`);
    if (/^utf-?8$/i.test(encoding)) {
      yield Buffer.from(text);
      continue;
    }
    if (first) text = text.replace(/^\ufeff?/, /^utf/i.test(encoding) ? '\ufeff' : '');
    // Plain "UTF-16" would put a byte-order mark before every piece.
    const exact = encoding.replace(/^utf-?16$/i, 'UTF-16LE');
    const survives = (part: string): boolean =>
      iconv.decode(iconv.encode(part, exact), exact, { stripBOM: false }) === part;
    if (!survives(text)) {
      const lost = Array.from(text).find((character) => !survives(character))!;
      const code = lost.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
      throw new Refusal(
        '{0}: {1} cannot hold the character {2} (U+{3})',
        name,
        encoding,
        lost,
        code,
      );
    }
    yield iconv.encode(text, exact);
  }
}
