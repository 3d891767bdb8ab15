// A batch's record of itself, in its output folder. `docs/reference/command.md` describes both files.
import { appendFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../../core/messages/refusal';
import type { SetAside } from '../../../core/text/set-aside';
import { csvLines } from '../../../formats/write/csv';
import { jsonLines } from '../../../formats/write/jsonl';
import { hashOfFile, makeFolder, naming, writeWhole } from '../../files';
import type { Selection } from './walk';

export interface FileRecord {
  readonly file: string;
  readonly sha256: string;
  readonly output: string;
  /** Release 0.1 recorded none. */
  readonly outputSha256?: string;
  readonly characters: number;
  readonly doubtful: number;
  /** The source's Han characters that the output lacks, since they are not its text. */
  readonly setAside?: SetAside;
  readonly version: string;
  readonly model: string;
  readonly modelHash: string;
  readonly device: string;
  readonly options: object;
  readonly time: string;
}

export const doubtShare = ({ characters, doubtful }: FileRecord): number =>
  doubtful / (characters || 1);

const unwritable =
  (folder: string) =>
  (error: NodeJS.ErrnoException): never => {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code ?? '')) return naming(folder)(error);
    throw new Refusal('{0}: the folder is read-only; choose another for the output', folder);
  };

/** By output, the last line first. */
function recordsIn(text: string): Map<string, FileRecord[]> {
  const records = new Map<string, FileRecord[]>();
  for (const line of text.split('\n').filter(Boolean))
    try {
      const record = JSON.parse(line) as FileRecord;
      records.set(record.output, [record, ...(records.get(record.output) ?? [])]);
    } catch {
      // A kill may have cut a line short. That file is simply done again.
    }
  return records;
}

/** Another run added to the manifest while this one was tidying it. */
class Overtaken extends Error {}

/**
 * Gains a line just before each output is put in place, so a run that is killed leaves no output
 * without one. A line is believed only while the output has the hash that it records.
 */
export class BatchManifest {
  private records = new Map<string, FileRecord[]>();

  private constructor(
    private readonly folder: string,
    private readonly suffix: string,
  ) {}

  static async open(folder: string, shard: Selection['shard']): Promise<BatchManifest> {
    await makeFolder(folder).catch(unwritable(folder));
    const manifest = new BatchManifest(folder, shard ? `-${shard.index}-of-${shard.count}` : '');
    await appendFile(manifest.path, '\n').catch(unwritable(folder));
    await manifest.refresh();
    return manifest;
  }

  get path(): string {
    return join(this.folder, `judou-manifest${this.suffix}.jsonl`);
  }

  /** Reads every shard's manifest, since the number of shards may change between runs. */
  async refresh(): Promise<void> {
    const paths = (await readdir(this.folder))
      .filter((name) => /^judou-manifest.*\.jsonl$/.test(name))
      .map((name) => join(this.folder, name));
    const texts = await Promise.all(
      paths.map((path) => readFile(path, 'utf8').catch(naming(path))),
    );
    this.records = recordsIn(texts.join('\n'));
  }

  /** Each time that an output was written, the latest first. */
  recordsFor(output: string): FileRecord[] {
    return [...(this.records.get(output) ?? [])].sort(
      (a, b) => Date.parse(b.time) - Date.parse(a.time),
    );
  }

  async add(record: FileRecord): Promise<void> {
    await appendFile(this.path, jsonLines([record])).catch(naming(this.path));
    this.records.set(record.output, [record, ...this.recordsFor(record.output)]);
  }

  /** Of an output's lines, the one that describes the file as it is, or else the last. */
  private async current(output: string, records: readonly FileRecord[]): Promise<FileRecord> {
    if (records.every(({ outputSha256 }) => outputSha256 === records[0]!.outputSha256))
      return records[0]!;
    const hash = await hashOfFile(join(this.folder, output)).catch(() => null);
    return records.find(({ outputSha256 }) => outputSha256 === hash) ?? records[0]!;
  }

  /** Leaves one line for each output, and the summary with the most doubtful file first. */
  async finish(entries: readonly FileRecord[]): Promise<void> {
    const read = (): Promise<string> => readFile(this.path, 'utf8').catch(naming(this.path));
    const text = await read();
    const all: FileRecord[] = [];
    for (const [output, records] of recordsIn(`${text}\n${jsonLines(entries)}`))
      all.push(await this.current(output, records));
    // Lines were added as workers finished, in no fixed order.
    const places = new Map(entries.map(({ output }, nth) => [output, nth]));
    all.sort((a, b) => (places.get(a.output) ?? -1) - (places.get(b.output) ?? -1));
    await writeWhole(this.path, [jsonLines(all)], async () => {
      if ((await read()) !== text) throw new Overtaken();
    }).catch((error: unknown) => {
      if (!(error instanceof Overtaken)) throw error;
    });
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
