import type { Outstanding } from '../../../engine/api/handing-in';
import { engine, type Result } from '../../shell/engine';
import { lacksGlyph } from '../glyphs';

const AT_ONCE = 20;

/** What stands between a book and its press. Each finding is undefined until it has been read. */
export class Check {
  book = $state.raw<Result<'exportable'>>();
  pairs = $state.raw<Outstanding>();
  variants = $state.raw<Outstanding>();
  emendations = $state.raw<Outstanding>();
  queries = $state.raw<Outstanding>();
  /** The 缺字, and the characters that no font here has. */
  glyphs = $state.raw<Result<'rareUnits'>>();
  /** The one among them whose places are listed. */
  unit = $state<string | null>(null);
  unitPlaces = $state.raw<Outstanding & { unit: string }>();
  /** How many lines each list has at most. */
  most = $state(AT_ONCE);

  constructor(private readonly id: number) {}

  readonly showMore = (): number => (this.most *= 4);

  /** Each finding shows as it comes, since a first collation is slow. */
  async read(): Promise<void> {
    const { id, most, unit } = this;
    await Promise.all([
      engine.exportable(id).then((found) => (this.book = found)),
      engine.unbalancedPairs(id, most).then((found) => (this.pairs = found)),
      engine.unexplainedEmendations(id, most).then((found) => (this.emendations = found)),
      engine.openQueries(id, most).then((found) => (this.queries = found)),
      engine.undecidedVariants(id, most).then((found) => (this.variants = found)),
      unit &&
        engine.unitPlaces(id, unit, most).then((found) => (this.unitPlaces = { ...found, unit })),
      this.readGlyphs(),
    ]);
  }

  private async readGlyphs(): Promise<void> {
    const wanting = [];
    for (const rare of await engine.rareUnits(this.id))
      if (rare.missing || (await lacksGlyph(rare.unit))) wanting.push(rare);
    this.glyphs = wanting;
  }
}
