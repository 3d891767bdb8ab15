// Standard input, as the shells of a Chinese Windows write it.
import { isUtf8 } from 'node:buffer';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import iconv from 'iconv-lite';
import { Refusal } from '../core/messages/refusal';

const CODE_PAGES: Partial<Record<string, string>> = {
  936: 'GB18030',
  54936: 'GB18030',
  950: 'Big5',
};

function consoleEncoding(): string | undefined {
  if (process.platform !== 'win32') return undefined;
  const chcp = join(process.env.SystemRoot ?? '', 'System32', 'chcp.com');
  const { stdout } = spawnSync(chcp, { encoding: 'latin1' });
  return CODE_PAGES[/(\d+)\D*$/.exec(stdout ?? '')?.[1] ?? ''];
}

/** One line is too little to tell an encoding by, and `echo` in cmd.exe writes it in the console's. */
export async function readStdin(chosenEncoding?: string): Promise<Buffer> {
  const bytes = await buffer(process.stdin);
  const line = bytes.subarray(0, bytes.indexOf('\n') + 1 || undefined);
  if (chosenEncoding || line.length < bytes.length) return bytes;
  if (/^\?{2,}\s*$/.test(line.toString('latin1')))
    throw new Refusal(
      'the shell turned the text into question marks; give it with --text, or in a file',
    );
  const encoding = isUtf8(line) || line.includes(0) ? undefined : consoleEncoding();
  return encoding ? Buffer.from(iconv.decode(line, encoding)) : bytes;
}
