// Merges two copies of a book. The cells in which they differ are tied into groups, and each group goes
// whole to the side with the better claim. Where both have changed it, a confirmed decision beats an
// unread one, and otherwise ours stands and theirs becomes a conflict. Every rule treats the two sides
// alike, so without conflicts either order gives the same book.
import type { BookState } from '../edits/book-state';
import type { Action, Patch } from '../edits/edit';
import { joinedComments } from '../spans/comments';
import { isEmendation, keyOf, type Comment } from '../spans/span';
import {
  CONFIRMED,
  isDecision,
  isSame,
  isSpan,
  patchOf,
  rankOf,
  readAlike,
  replyKeyOf,
  type Key,
  type Value,
} from './cells';
import { Claim, Claims, jointClaim } from './claims';
import { cellIn, type Copy } from './copy';
import type { Cell, Conflict, Exchange, Intake, Stamp, Stamped } from './exchange';
import { replacedBy } from './extents';
import { Groups } from './groups';

/** Edits that may decide a gap without anyone reading it. */
const IN_BULK: readonly Action[] = [
  ...(['accept', 'acceptSentence', 'acceptPassage', 'acceptAbove'] as const),
  ...(['redoUnread', 'transfer', 'concordance', 'stage'] as const),
];

type Reading = Conflict['cells'];

export interface Options extends Pick<Intake, 'file' | 'sender'> {
  /** Cells of ours that changed after the other side's text was printed, where its history cannot say so. */
  readonly contested?: ReadonlySet<Key>;
  /** Cells in which any change of theirs is to be a conflict. */
  readonly isGuarded?: (key: Key) => boolean;
}

export interface Merged {
  readonly patch: Patch & { readonly exchange: Required<Omit<Exchange, 'decided'>> };
  /** Ours with the patch. */
  readonly state: BookState;
  /** All that are then undecided, whether this merge raised them or an earlier one. */
  readonly conflicts: readonly Conflict[];
}

const isEarlier = (a: Stamp | null, b: Stamp | null): boolean =>
  `${a?.madeAt} ${a?.uid}` < `${b?.madeAt} ${b?.uid}`;

const isComment = (value: Value | null): value is Comment =>
  isSpan(value) && value.kind === 'comment';

/** A merge is our edit, so a decision that it takes must say whose it is. */
const credited = ({ value, by }: Cell): Value | null =>
  isDecision(value) && !value.author && by?.author ? { ...value, author: by.author } : value;

class Merger {
  private readonly claims: { readonly ours: Claims; readonly theirs: Claims };
  private readonly differing = new Set<Key>();
  /** The edits that are news to us. */
  private readonly heard: Intake['heard'];
  private readonly renewed: Reading[number][] = [];
  /** What the comments that both sides made on the same words add to ours. */
  private readonly joined: Reading[] = [];

  constructor(
    private readonly ours: Copy,
    private readonly theirs: Copy,
    private readonly options: Options,
  ) {
    this.claims = { ours: new Claims(ours, theirs), theirs: new Claims(theirs, ours) };
    this.heard = [...theirs.heard].filter(([uid, turns]) => turns > (ours.heard.get(uid) ?? -1));
    for (const key of theirs.cells.keys()) this.compare(key);
    for (const key of ours.cells.keys()) if (!theirs.cells.has(key)) this.compare(key);
  }

  private ourClaim(key: Key): Claim {
    return this.options.contested?.has(key) ? Claim.new : this.claims.ours.of(key);
  }

  private compare(key: Key): void {
    const [own, other] = [cellIn(this.ours, key), cellIn(this.theirs, key)];
    if (own === other) return;
    if (!isSame(own.value, other.value)) {
      if (!this.joinComments(key, own, other)) this.differing.add(key);
    } else if (own.by?.uid !== other.by?.uid) {
      const claim = this.ourClaim(key);
      if (claim <= Claim.replaced && claim < this.claims.theirs.of(key))
        this.renewed.push({ key, ...other });
    }
  }

  /** Of two people's comments on the same words, the later becomes a reply to the earlier. */
  private joinComments(key: Key, own: Cell, other: Cell): boolean {
    if (!isComment(own.value) || !isComment(other.value)) return false;
    if (own.value.author === other.value.author) return false;
    if (this.ourClaim(key) !== Claim.new || this.claims.theirs.of(key) !== Claim.new) return false;
    const [first, second] = isEarlier(own.by, other.by) ? [own, other] : [other, own];
    const { replies = [], query } = joinedComments(first.value as Comment, second.value as Comment);
    const comment = { ...(first.value as Comment), query };
    this.joined.push([
      ...(isSame(comment, own.value) ? [] : [{ key, value: comment, by: first.by }]),
      ...replies.map((reply) => ({
        ...{ key: replyKeyOf(comment, reply), value: { reply }, by: second.by },
      })),
    ]);
    return true;
  }

  private isAlike(key: Key): boolean {
    return readAlike(cellIn(this.ours, key).value, cellIn(this.theirs, key).value);
  }

  /** Of two decisions that read alike, whether theirs was read further. */
  private outranks(key: Key): boolean {
    const [own, other] = [cellIn(this.ours, key), cellIn(this.theirs, key)];
    const lead = rankOf(other.value) - rankOf(own.value);
    return lead === 0 ? isEarlier(own.by, other.by) : lead > 0;
  }

  /** The cells of a group that are taken from theirs, or a conflict. */
  private judge(keys: readonly Key[]): { taken?: readonly Key[]; conflict?: Reading } {
    const changed = keys.filter((key) => this.differing.has(key));
    // The equal half of a gap counts only if someone decided it unknown to the other.
    const claimsOf = (of: (key: Key) => Claim): Claim[] =>
      keys.map((key) =>
        this.differing.has(key) || of(key) >= Claim.contested ? of(key) : Claim.none,
      );
    const each = [
      claimsOf((key) => this.ourClaim(key)),
      claimsOf((key) => this.claims.theirs.of(key)),
    ];
    const [own, other] = each.map(jointClaim) as [Claim, Claim];
    const conflict = () => ({
      conflict: keys.map((key, nth) => {
        const { value, by } = cellIn(this.theirs, key);
        return { key, value, by: each[1]![nth]! >= Math.min(other, Claim.contested) ? by : null };
      }),
    });
    const take = () =>
      changed.some((key) => this.options.isGuarded?.(key) && !this.isAlike(key))
        ? conflict()
        : { taken: changed };

    const isTie = own === other || Math.min(own, other) >= Claim.contested;
    if (!isTie && own > other) return {};
    // What we hold in a conflict waits for the scholar, unless our own reading has been withdrawn.
    if (!isTie) return other === Claim.contested && own > Claim.none ? conflict() : take();
    if (changed.every((key) => this.isAlike(key)))
      return { taken: changed.filter((key) => this.outranks(key)) };
    const [isOursRead, isTheirsRead] = [this.ours, this.theirs].map((copy, side) =>
      keys.some((key, nth) => {
        const { value, by } = cellIn(copy, key);
        const isRead = rankOf(value) === CONFIRMED || (by && !IN_BULK.includes(by.action));
        return each[side]![nth]! >= Claim.contested && isRead;
      }),
    );
    if (isOursRead === isTheirsRead) return conflict();
    return isTheirsRead ? take() : {};
  }

  /** Whether the other copy, which `claims` asks, has yet to decide a conflict. */
  private isUndecided(cells: Reading, claims: Claims): boolean {
    const each = cells.filter(({ by }) => by).map(({ key, by }) => claims.of(key, by));
    return (
      each.includes(Claim.new) || !(each.includes(Claim.replaced) || each.includes(Claim.withdrawn))
    );
  }

  /** Ours, the new ones and theirs, less those that were decided or that say nothing further. */
  private conflictsAfter(found: readonly Reading[], taken: ReadonlyMap<Key, Cell>) {
    const { ours, theirs, claims } = this;
    const shownAt = (key: Key): Cell => taken.get(key) ?? cellIn(ours, key);
    const unlikeIn = (cells: Reading) =>
      cells.filter(({ key, value }) => !readAlike(value, shownAt(key).value));
    const byKey = new Map<Key, Reading[]>();
    const admits = (cells: Reading): boolean => {
      const unlike = unlikeIn(cells);
      const repeats = (other: Reading): boolean => {
        const held = new Map(other.map(({ key, value }) => [key, value]));
        return unlike.every(({ key, value }) => held.has(key) && readAlike(value, held.get(key)!));
      };
      if (unlike.length === 0 || byKey.get(unlike[0]!.key)?.some(repeats)) return false;
      for (const { key } of cells) if (!byKey.get(key)?.push(cells)) byKey.set(key, [cells]);
      return true;
    };
    // Our own later edits may have left one with nothing to say, but a file with no news changes nothing.
    const isIdle = this.heard.length + taken.size === 0;
    const kept = ours.conflicts.filter(
      ({ cells }) => this.isUndecided(cells, claims.ours) && (admits(cells) || isIdle),
    );
    const passedOn = theirs.conflicts
      .map(({ cells }) => cells)
      .filter((cells) => this.isUndecided(cells, claims.theirs));
    const raised = [...found, ...passedOn].filter(admits).map((cells, nth) => {
      const stamps = [...unlikeIn(cells), ...cells].flatMap(({ key }) => shownAt(key).by ?? []);
      return { id: ours.nextId + nth, against: stamps[0]?.author ?? null, cells };
    });
    const stays = new Set(kept);
    const closed = ours.conflicts.filter((one) => !stays.has(one)).map(({ id }) => id);
    return { kept, raised, closed };
  }

  private intakeOf(taken: readonly Reading[]): Intake {
    const [stamps, places] = [[] as Stamp[], new Map<string, number>()];
    const stamped = ({ key, by }: Reading[number]): Stamped => {
      if (by && !places.has(by.uid)) places.set(by.uid, stamps.push(by) - 1);
      return [key, by ? places.get(by.uid)! : -1];
    };
    const { file, sender } = this.options;
    return {
      ...{ file, sender, stamps },
      heard: this.heard,
      taken: taken.map((group) => group.map(stamped)),
      renewed: this.renewed.map(stamped),
    };
  }

  private attempt(groups: Groups) {
    const verdicts = groups.all().map((keys) => this.judge(keys));
    const taken = [
      ...verdicts.map(({ taken = [] }) =>
        taken.map((key) => ({ key, ...cellIn(this.theirs, key) })),
      ),
      ...this.joined,
    ].filter((group) => group.length > 0);
    const values = new Map(taken.flat().map((cell) => [cell.key, credited(cell)]));
    const patch: Patch = { action: 'merge', ...patchOf(this.ours.state, values) };
    const found = verdicts.flatMap(({ conflict }) => (conflict ? [conflict] : []));
    return { taken, patch, found, state: this.ours.state.trying(patch) };
  }

  /** The emendations of one side that, among the other's divisions, would replace other words. */
  private misplacedIn(merged: BookState) {
    const states = [this.ours.state, this.theirs.state];
    return merged.spans.all.filter(
      (span) =>
        isEmendation(span) &&
        this.differing.has(keyOf(span)) &&
        !states.some(
          (state) => state.spans.find(span) && replacedBy(state, span) === replacedBy(merged, span),
        ),
    );
  }

  /**
   * A division can change how marks pair, and what an emendation replaces. Where it does, all around
   * that place goes together.
   */
  merged(): Merged {
    const groups = new Groups(this.ours, this.theirs, this.differing);
    const known = new Set([this.ours, this.theirs].flatMap(({ state }) => state.pairs.flagged()));
    for (;;) {
      const { taken, patch, found, state } = this.attempt(groups);
      const broken = [
        ...state.pairs.flagged().filter((address) => !known.has(address)),
        ...this.misplacedIn(state).map(({ from }) => from),
      ];
      if (broken.filter((address) => groups.tieAround(address, state)).length > 0) continue;
      const cells = new Map(taken.flat().map((cell) => [cell.key, cell]));
      const { kept, raised, closed } = this.conflictsAfter(found, cells);
      const exchange = { intake: this.intakeOf(taken), raised, closed };
      return { patch: { ...patch, exchange }, state, conflicts: [...kept, ...raised] };
    }
  }
}

/** Both copies are of the same base text. */
export const merge = (ours: Copy, theirs: Copy, options: Options): Merged =>
  new Merger(ours, theirs, options).merged();

/** Whether saving a merge would make any difference, even to later ones. */
export function bringsNews({ patch: { exchange } }: Merged): boolean {
  const { intake, raised, closed } = exchange;
  return [intake.heard, intake.taken, intake.renewed, raised, closed].some(({ length }) => length);
}
