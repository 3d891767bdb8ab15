// Windows keeps each user's own characters in the codes of Big5 that Hong Kong's extension also took.
// "Big5" reads those codes as Hong Kong's. "CP950" reads them as Windows does, for private use.
import iconv from 'iconv-lite';

/** In the order in which Windows numbers them from U+E000. */
const USER_ROWS = [
  [0xfa, 0xfe],
  [0x8e, 0xa0],
  [0x81, 0x8d],
  [0xc6, 0xc8],
] as const;

/** Each is a first code, the character that it has, and how many more follow both in order. */
function* userRuns(): Generator<[string, string, number]> {
  let next = 0xe000;
  for (const [first, last] of USER_ROWS)
    for (let row = first; row <= last; row++)
      for (const [column, count] of [
        [0x40, 63],
        [0xa1, 94],
      ] as const) {
        // The first half of this row holds standard characters.
        if (row === 0xc6 && column === 0x40) continue;
        yield [(row * 256 + column).toString(16), String.fromCharCode(next), count - 1];
        next += count;
      }
}

// iconv-lite's own CP950 lacks them. It loads its list of encodings when it is first asked for one.
iconv.encodingExists('UTF-8');
const windows = iconv.encodings!.cp950 as { type: string; table: () => unknown[] };
iconv.encodings!.cp950 = { ...windows, table: () => [...windows.table(), ...userRuns()] };

/**
 * The first line, from 1, of a text in Big5 that has one of those codes. The last rows do not count,
 * since texts use them as ETEN did, for kana and circled numbers.
 */
export function lineOfUserCode(bytes: Uint8Array): number | undefined {
  const before = iconv.decode(bytes, 'CP950').split(/[\ue000-\uf6b0]/, 2);
  return before.length > 1 ? before[0]!.split(/\r\n?|\n/).length : undefined;
}
