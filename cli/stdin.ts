// Standard input, as the shells of a Chinese Windows write it.
import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { Refusal } from '../core/messages/refusal';
import { readStream } from '../engine/files';
import { consoleEncoding } from './console';

/** One line is too little to tell an encoding by, and `echo` in cmd.exe writes it in the console's. */
export async function readStdin(chosenEncoding?: string): Promise<Buffer> {
  const bytes = await readStream('standard input', process.stdin);
  const line = bytes.subarray(0, bytes.indexOf('\n') + 1 || undefined);
  if (chosenEncoding || line.length < bytes.length) return bytes;
  if (/^\?{2,}\s*$/.test(line.toString('latin1')))
    throw new Refusal(
      'the shell turned the text into question marks; give it with --text, or in a file',
    );
  const encoding = isUtf8(line) || line.includes(0) ? undefined : consoleEncoding();
  return encoding ? Buffer.from(iconv.decode(line, encoding)) : bytes;
}
