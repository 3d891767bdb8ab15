// A batch's record of itself, in its output folder. `docs/commands.md` describes both files.
import { appendFile, mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../core/messages/refusal';
import { csvLines } from '../../../formats/write/csv';
import { jsonLines } from '../../../formats/write/jsonl';
import { naming, writeWhole } from '../../files';
import type { Selection } from './walk';

/** All that a file's result depends on but the file. */
export interface Circumstance {
  readonly version: string;
  readonly model: string;
  readonly modelHash: string;
  readonly device: string;
  readonly options: object;
}

export interface FileRecord extends Circumstance {
  readonly file: string;
  readonly sha256: string;
  readonly output: string;
  readonly characters: number;
  readonly doubtful: number;
}

export const doubtShare = ({ characters, doubtful }: FileRecord): number =>
  doubtful / (characters || 1);

const unwritable =
  (folder: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code ?? '')) return naming(folder)(error);
    throw new Refusal('{0}: the folder is read-only; choose another for the output', folder);
  };

/** Gains a line as each file is done, so a killed run loses only the file that it was on. */
export class BatchManifest {
  private constructor(
    private readonly folder: string,
    private readonly suffix: string,
    private readonly earlier: ReadonlyMap<string, string>,
  ) {}

  /** Reads every shard's manifest, since the number of shards may change between runs. */
  static async open(folder: string, shard: Selection['shard']): Promise<BatchManifest> {
    await mkdir(folder, { recursive: true }).catch(unwritable(folder));
    const suffix = shard ? `-${shard.index}-of-${shard.count}` : '';
    const earlier = new Map<string, { line: string; time: string }>();
    for (const name of (await readdir(folder)).filter((found) =>
      /^judou-manifest.*\.jsonl$/.test(found),
    ))
      for (const line of (await readFile(join(folder, name), 'utf8')).split('\n'))
        try {
          const { output, time } = JSON.parse(line) as FileRecord & { time: string };
          if (time >= (earlier.get(output)?.time ?? '')) earlier.set(output, { line, time });
        } catch {
          // A kill may have cut a line short. That file is simply done again.
        }
    const manifest = new BatchManifest(
      folder,
      suffix,
      new Map([...earlier].map(([output, { line }]) => [output, line])),
    );
    await appendFile(manifest.path, '\n').catch(unwritable(folder));
    return manifest;
  }

  private get path(): string {
    return join(this.folder, `judou-manifest${this.suffix}.jsonl`);
  }

  /** How an output was last written. */
  entryFor(output: string): FileRecord | undefined {
    const line = this.earlier.get(output);
    return line === undefined ? undefined : (JSON.parse(line) as FileRecord);
  }

  async add(entry: FileRecord): Promise<FileRecord> {
    const timed = { ...entry, time: new Date().toISOString() };
    await appendFile(this.path, jsonLines([timed])).catch(naming(this.path));
    return timed;
  }

  /** Leaves one line for each output, and the summary with the most doubtful file first. */
  async finish(entries: readonly FileRecord[]): Promise<void> {
    const own = (await readFile(this.path, 'utf8'))
      .split('\n')
      .flatMap((line) => /"output":("(?:[^"\\]|\\.)*").*"time":".*"\}$/.exec(line)?.[1] ?? []);
    const outputs = new Set(entries.map(({ output }) => output));
    const others = [...new Set(own)].flatMap((quoted) =>
      outputs.has(JSON.parse(quoted) as string)
        ? []
        : (this.entryFor(JSON.parse(quoted) as string) ?? []),
    );
    const all = [...others, ...entries];
    await writeWhole(this.path, [jsonLines(all)]);
    const rows = all
      .sort((a, b) => doubtShare(b) - doubtShare(a))
      .map((entry) => [
        entry.file,
        entry.characters,
        entry.doubtful,
        (100 * doubtShare(entry)).toFixed(2),
      ]);
    await writeWhole(join(this.folder, `judou-summary${this.suffix}.csv`), [
      '\ufefffile,characters,doubtful,doubtful_percent\n',
      csvLines(rows),
    ]);
  }
}
