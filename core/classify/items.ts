/** Something to classify. */
export interface Item {
  readonly id: string;
  readonly text: string;
  /** The second text of a pair. */
  readonly pair?: string;
  readonly before?: string;
  readonly after?: string;
  /** The file's own labels, by group. A model with one group calls it "". */
  readonly gold?: Readonly<Record<string, string>>;
}

export interface Labelled {
  /** Null for an empty text. */
  readonly label: string | null;
  readonly scores: Readonly<Record<string, number>>;
}

export interface Aspect {
  readonly mentioned: number;
  readonly label: string | null;
}

/** A line of `classify --to jsonl`. Which fields it has depends on the model's head. */
export interface Verdict extends Partial<Labelled> {
  readonly id: string;
  readonly text: string;
  readonly lines?: readonly (Labelled & { readonly text: string })[];
  readonly aspects?: Readonly<Record<string, Aspect>>;
  /** Of a multi-label model: those that apply. */
  readonly labels?: readonly string[];
  /** Of a per-token model: one for each character. */
  readonly tags?: readonly string[];
}
