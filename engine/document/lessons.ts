import type { SegmentRef } from '../../core/edits/runs';
import { confirmedLesson } from '../../core/learning/lessons';
import { BookCounts, type Lesson } from '../../core/model/book-counts';
import type { Vocabulary } from '../../core/model/vocabulary';
import { segmentOf } from '../../core/structure/segments';
import type { Address } from '../../core/text/address';
import { sha256 } from '../files';

const hashOf = ({ tokens, labels }: Lesson): bigint =>
  BigInt(`0x${sha256(new Uint8Array(tokens.buffer), labels).slice(0, 24)}`);

/** The confirmed gaps of an open book, which its suggestions follow. */
export class BookLessons {
  readonly counts = new BookCounts();
  readonly bySegment = new Map<Address, Lesson>();
  /** Rises with every change, even one that is later taken back. */
  changes = 0;
  private sum = 0n;

  constructor(private readonly vocabulary: Vocabulary) {}

  /** The same for the same lessons, in whatever order they were learned. */
  get stamp(): string {
    return this.sum.toString(36);
  }

  private count(lesson: Lesson, times: 1 | -1): void {
    this.counts.add(lesson, times);
    this.sum += BigInt(times) * hashOf(lesson);
    this.changes++;
  }

  forget(key: Address): void {
    const old = this.bySegment.get(key);
    if (old) this.count(old, -1);
    this.bySegment.delete(key);
  }

  learn({ key, block, cut }: SegmentRef): void {
    if (block.proofs[cut.passage]!.decisions.size === 0) return this.forget(key);
    const [old, lesson] = [
      this.bySegment.get(key),
      confirmedLesson(this.vocabulary, segmentOf(block.proofs, cut)),
    ];
    if (old && lesson && hashOf(old) === hashOf(lesson)) return;
    this.forget(key);
    if (!lesson) return;
    this.bySegment.set(key, lesson);
    this.count(lesson, 1);
  }
}
