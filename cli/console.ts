// The console of a Chinese Windows, which takes and gives bytes in GBK or Big5.
import { spawnSync } from 'node:child_process';
import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import iconv from 'iconv-lite';

const CODE_PAGES: Partial<Record<string, string>> = { 936: 'GBK', 54936: 'GB18030', 950: 'CP950' };

function askChcp(): string {
  if (process.platform !== 'win32') return '';
  const chcp = join(process.env.SystemRoot ?? '', 'System32', 'chcp.com');
  return spawnSync(chcp, { encoding: 'latin1' }).stdout ?? '';
}

/** `judou.cmd` passes on what `chcp` said, since a child of Electron may have another console. */
export const consoleEncoding = (): string | undefined =>
  CODE_PAGES[/(\d+)\D*$/.exec(process.env.JUDOU_CODE_PAGE ?? askChcp())?.[1] ?? ''];

/** A character that the console lacks is shown by its number, not as a question mark. */
function inCodePage(text: string, encoding: string): Buffer {
  const shown = text.replace(/[^\0-\x7f]/gu, (character) =>
    iconv.decode(iconv.encode(character, encoding), encoding) === character
      ? character
      : `<U+${character.codePointAt(0)!.toString(16).toUpperCase()}>`,
  );
  return iconv.encode(shown, encoding);
}

/** Makes a stream that is given UTF-8 write in a code page. */
export function reencode(stream: NodeJS.WritableStream, encoding: string): void {
  const write = stream.write.bind(stream) as (bytes: Buffer, ...rest: unknown[]) => boolean;
  const decoder = new StringDecoder('utf8');
  stream.write = (piece: string | Uint8Array, ...rest: unknown[]) =>
    write(inCodePage(decoder.write(Buffer.from(piece)), encoding), ...rest);
}

/**
 * Electron, run as Node, does not take a console for a terminal, and so writes it raw bytes. Files
 * and pipes still get UTF-8.
 */
export function fitToConsole(): void {
  const encoding = process.env.JUDOU_CODE_PAGE && consoleEncoding();
  if (!encoding) return;
  for (const stream of [process.stdout, process.stderr])
    if (!stream.isTTY && fstatSync(stream.fd).isCharacterDevice()) reencode(stream, encoding);
}
