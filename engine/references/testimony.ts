// Asks the references about the segments that the model is reading.
import type { Surrounded } from '../../core/references/matching';
import { testimonyOn, type Testimony } from '../../core/references/testimony';
import { SHORT_TOKENS } from '../models/pooled';
import type { Pool } from '../pool/pool';
import { sharesOf } from '../pool/shares';
import { References, type Serving } from './references';

/** An index's path, and which of its works serve. */
export interface Consulted extends Serving {
  readonly index: string;
}

export interface TestimonyOrder extends Consulted {
  readonly texts: readonly Surrounded[];
}

/** A testimony for each text, or none where the references could not be asked. */
export type Testifier = (texts: readonly Surrounded[]) => Promise<(Testimony | undefined)[]>;

/** About a tenth of a second's work. */
const SHARE_UNITS = 4000;

/** A worker's task. The index is open no longer than that, so that it can be removed or made again. */
export const testify = ({ index, texts, ...serving }: TestimonyOrder): Promise<Testimony[]> =>
  References.using(index, (references) =>
    references.consult(serving, (shelf) => texts.map((text) => testimonyOn(shelf, text))),
  );

/** The work goes to the pool where the network's does. */
export const testifierOf =
  (consulted: Consulted, pool?: Pool): Testifier =>
  async (texts) => {
    const units = texts.reduce((sum, text) => sum + text.units.length, 0);
    const isShared = pool && (pool.isStarted || (pool.size > 1 && units >= SHORT_TOKENS));
    if (!isShared) return testify({ ...consulted, texts });
    const shares = sharesOf(texts, (text) => text.units.length, SHARE_UNITS);
    const options = { pressing: shares.length === 1 };
    const runs = shares.map((some) => pool.run('testify', { ...consulted, texts: some }, options));
    return (await Promise.all(runs)).flat();
  };
