import { unitsOf } from './units';

/** Two units that are one character. The second is the standard one. */
export type FormPair = readonly [form: string, standard: string];

const QUOTED = /([「“][^」”]*[」”])/;

/** Respells a 校勘記. Its quoted readings stay as they are where two would become one: 「後」原作「后」. */
export function respeltNote(note: string, respell: (text: string) => string): string {
  const parts = note.split(QUOTED);
  const quoted = new Set(parts.filter((_, nth) => nth % 2));
  const merges = new Set([...quoted].map(respell)).size < quoted.size;
  return parts.map((part, nth) => (merges && nth % 2 ? part : respell(part))).join('');
}

/** Writes each of some forms as its standard. */
export class Respelling {
  private readonly standards: ReadonlyMap<string, string>;

  constructor(pairs: readonly FormPair[]) {
    this.standards = new Map(pairs);
  }

  get isEmpty(): boolean {
    return this.standards.size === 0;
  }

  readonly unit = (unit: string): string => this.standards.get(unit) ?? unit;

  readonly text = (text: string): string =>
    this.isEmpty ? text : unitsOf(text).map(this.unit).join('');

  /** The text respelt, unless it could then not be told from `other`. */
  apart(text: string, other: string): string {
    return this.text(text) === other ? text : this.text(text);
  }

  /** A remark with its 校勘記 and its lemma respelt. */
  note<T extends object>(remark: T): T {
    if (this.isEmpty || !('collation' in remark)) return remark;
    const { collation, lemma } = remark as { collation: string; lemma?: string };
    return {
      ...remark,
      collation: respeltNote(collation, this.text),
      ...(lemma && { lemma: this.text(lemma) }),
    };
  }
}
