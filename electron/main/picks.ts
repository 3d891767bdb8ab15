import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { BrowserWindow } from 'electron';
import { z } from 'zod';
import { PICKS, type PickedFile } from '../../rpc/bridge';
import { choosePaths } from './dialogs';

/** The files that the scholar has picked. The page reads one by its ticket, and never names a path. */
export class Picks {
  private readonly paths: string[] = [];

  /** Like a browser, it passes over links inside a folder. Hidden files are no use to anyone here. */
  private async filesAt(path: string, relative: string): Promise<PickedFile[]> {
    const about = await stat(path);
    if (!about.isDirectory())
      return [{ relative, size: about.size, ticket: this.paths.push(path) - 1 }];
    const files = [];
    for (const entry of await readdir(path, { withFileTypes: true }))
      if (!entry.name.startsWith('.') && (entry.isFile() || entry.isDirectory()))
        files.push(await this.filesAt(join(path, entry.name), `${relative}/${entry.name}`));
    return files.flat();
  }

  async pick(window: BrowserWindow, what: unknown): Promise<PickedFile[] | null> {
    const chosen = await choosePaths(window, z.enum(PICKS).parse(what));
    if (chosen.length === 0) return null;
    return (await Promise.all(chosen.map((path) => this.filesAt(path, basename(path))))).flat();
  }

  pathOf(ticket: unknown): string {
    return z.string().parse(this.paths[z.int().parse(ticket)]);
  }

  read(ticket: unknown): Promise<Uint8Array> {
    return readFile(this.pathOf(ticket));
  }
}
