// A block is the text of up to BLOCK places, as UTF-16: each unit, after the marks of the gap before it.
import { NOTHING, PARAGRAPH_END } from '../../core/references/shelf';
import { TABLES_ALONE } from '../../core/text/folding';
import { MARKS } from '../../core/text/marks';

export const BLOCK = 256;

/** The unit that ends a piece. */
export const END = '\f';
/** They enclose any unit that could not be told by its one code. */
const [OPEN, CLOSE] = ['\x02', '\x03'];

const [UNIT, MARK, ENCLOSING] = [0, 1, 2];
const KINDS = new Uint8Array(2 ** 16);
for (const mark of MARKS.join('') + PARAGRAPH_END) KINDS[mark.charCodeAt(0)] = MARK;
KINDS[OPEN.charCodeAt(0)] = ENCLOSING;

const UNKNOWN = -1;
const KEYS = new Int32Array(2 ** 16).fill(UNKNOWN);
KEYS[END.charCodeAt(0)] = NOTHING;

/** A unit as a block holds it. */
export const stored = (unit: string): string =>
  unit.length === 1 && KINDS[unit.charCodeAt(0)] === UNIT && unit !== END
    ? unit
    : OPEN + unit.replaceAll(CLOSE, '') + CLOSE;

export const encodeBlock = (text: string): Buffer => Buffer.from(text, 'utf16le');

/** Writes a block's keys from `keys[at]` on. `starts` takes where each unit begins among its codes. */
export function readKeys(bytes: Buffer, keys: Int32Array, at: number, starts?: number[]): void {
  for (let byte = 0; byte < bytes.length; byte += 2) {
    const code = bytes[byte]! | (bytes[byte + 1]! << 8);
    if (KINDS[code] === MARK) continue;
    starts?.push(byte / 2);
    if (KINDS[code] === ENCLOSING) {
      const end = bytes.indexOf(CLOSE, byte, 'utf16le');
      keys[at++] = TABLES_ALONE.keyOf(bytes.toString('utf16le', byte + 2, end) || CLOSE);
      byte = Math.max(end, byte);
    } else {
      if (KEYS[code] === UNKNOWN) KEYS[code] = TABLES_ALONE.keyOf(String.fromCharCode(code));
      keys[at++] = KEYS[code]!;
    }
  }
}

export class Block {
  readonly keys = new Int32Array(BLOCK);
  private readonly starts: number[] = [];
  private spelt: string | undefined;

  constructor(private readonly bytes: Buffer) {
    readKeys(bytes, this.keys, 0, this.starts);
  }

  private get text(): string {
    return (this.spelt ??= this.bytes.toString('utf16le'));
  }

  private endOf(nth: number): number {
    const start = this.starts[nth];
    if (start === undefined) return 0;
    return (this.text[start] === OPEN ? this.text.indexOf(CLOSE, start) : start) + 1;
  }

  unitAt(nth: number): string {
    if (this.keys[nth] === NOTHING) return '';
    const unit = this.text.slice(this.starts[nth], this.endOf(nth));
    return unit.length > 1 ? unit.slice(1, -1) : unit;
  }

  marksBefore(nth: number): string {
    return nth < this.starts.length ? this.text.slice(this.endOf(nth - 1), this.starts[nth]) : '';
  }
}
