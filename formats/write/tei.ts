import type { Annotated } from '../../core/spans/annotated';
import type { PlacedRemark } from '../../core/spans/placing';
import type { AuthorId } from '../../core/spans/span';
import { marksAt, type Proof } from '../../core/marks/proof';
import {
  changesNothing,
  lineOf,
  typeset,
  type Run,
  type Underline,
} from '../../core/marks/typeset';
import type { Layer } from '../../core/text/layers';
import { Glyphs } from './glyphs';
import { LAYER_NAMES, levelOf, roleOf, withoutSpacing } from './volumes';
import { addsLines, escapeXml, languageIn, published, type Edition, type Writer } from './writer';

const RESPONSIBLE = {
  source: 'Punctuation of the source',
  model: 'Suggested by a Judou model',
  transfer: 'Transferred from another edition',
  scholar: 'Decided by the editor',
};

type Of<Kind extends Run['kind']> = Extract<Run, { kind: Kind }>;

/** The line that is under all of a run's text. */
function lineUnder(run: Run): Underline | undefined {
  if (run.kind === 'emendation') return lineOf(run);
  return run.kind === 'text' ? run.underline : undefined;
}

/** The last run that one element can hold of the line that begins at `start`. */
function endOfLine(runs: readonly Run[], start: number, line: Underline): number {
  let end = start;
  for (let at = start + 1; at < runs.length; at++) {
    const run = runs[at]!;
    if (lineUnder(run) === line) end = at;
    else if (
      run.kind === 'variant' ||
      run.kind === 'text' ||
      (run.kind === 'emendation' && run.runs.length > 0)
    )
      break;
  }
  return end;
}

const unlined = (run: Run): Run =>
  run.kind === 'emendation'
    ? { ...run, runs: run.runs.map(unlined) }
    : run.kind === 'text'
      ? { kind: 'text', text: run.text }
      : run;

/** Where the variant that begins at `start` ends among these runs, or their number if it goes on. */
function endOfVariant(runs: readonly Run[], start: number, { remark }: Of<'variant'>): number {
  let end = start + 1;
  const ends = (run: Run): boolean => run.kind === 'variant' && run.remark === remark;
  while (end < runs.length && !ends(runs[end]!)) end++;
  return end;
}

/** The starts of the variants that do not end among these runs. */
const leftOpen = (runs: readonly Run[]): Run[] =>
  runs.filter(
    (run, at) =>
      run.kind === 'variant' && run.edge === 'start' && endOfVariant(runs, at, run) === runs.length,
  );

/** An entity's name may have a plus sign, as U+2A6D6 does, and an `xml:id` may not. */
const glyphId = (name: string): string => name.replaceAll('+', '_');
const layerId = (layer: Layer): string => `layer-${LAYER_NAMES[layer].toLowerCase()}`;

/** Marks up a book's text, and gathers what its header must declare. */
class Encoder {
  readonly glyphs = new Glyphs();
  /** The id of each witness by its siglum, and of each model by its name. */
  readonly witnesses = new Map<string, string>();
  readonly models = new Map<string, string>();
  readonly layers = new Set<Layer>();
  /** The id of each author who is named, by the name. */
  readonly authors = new Map<string, string>();
  /** For each variant that does not lie within one element, its number and how many parts it has so far. */
  private readonly divided = new Map<object, { number: number; parts: number }>();
  /** Of the paragraph in hand. */
  private model: string | undefined;

  constructor(private readonly edition: Edition) {
    for (const { siglum } of edition.witnesses ?? []) this.pointer(siglum);
  }

  private pointer(siglum: string): string {
    const { witnesses } = this;
    const isName = /^[\u4e00-\u9fa5][\u4e00-\u9fa5\w]*$/.test(siglum);
    if (!witnesses.has(siglum)) witnesses.set(siglum, isName ? siglum : `wit${witnesses.size + 1}`);
    return `#${witnesses.get(siglum)}`;
  }

  private modelId(model: string | undefined): string {
    const { models } = this;
    if (model && !models.has(model))
      models.set(model, `model${models.size > 0 ? models.size + 1 : ''}`);
    return models.get(model ?? '') ?? 'model';
  }

  private resp(author: AuthorId | null | undefined): string {
    const { authors } = this;
    const name = author && this.edition.authors?.get(author);
    if (name && !authors.has(name)) authors.set(name, `editor${authors.size + 1}`);
    return `resp="#${name ? authors.get(name) : 'scholar'}"`;
  }

  /** The paragraph's runs. Each mark of a model's carries that model's name. */
  runsOf(proofs: readonly Proof[]): Run[] {
    this.model = proofs[0]!.suggestion?.model;
    const signed = published(proofs, this.edition.layout).map((proof): Proof => {
      const decisions = new Map(proof.decisions);
      for (const gap of [...(proof.suggestion?.marks.keys() ?? []), ...proof.decisions.keys()]) {
        const decision = proof.decisions.get(gap);
        const model = decision?.answered?.model ?? proof.suggestion?.model;
        const marks = marksAt(proof, gap).map((placed) => ({ ...placed, model }));
        decisions.set(gap, { review: 'unread', answered: null, ...decision, marks });
      }
      return { ...proof, decisions };
    });
    return withoutSpacing(typeset(signed, this.edition.style), proofs[0]!.passage.verse);
  }

  /** The attribute that puts an element in a layer. */
  ana(layer: Layer | undefined): string {
    if (layer) this.layers.add(layer);
    return layer ? ` ana="#${layerId(layer)}"` : '';
  }

  text(text: string): string {
    return text
      .split(/(&[A-Za-z][\w.+-]*\d;)/)
      .map((part, nth) =>
        nth % 2
          ? this.glyphs.set(
              part,
              null,
              ({ name, printed }) => `<g ref="#${glyphId(name)}">${printed}</g>`,
            )
          : escapeXml(part),
      )
      .join('');
  }

  private readings({ readings = [] }: Annotated, adopted?: string): string {
    return readings
      .filter(({ text }) => text !== adopted)
      .map(
        ({ text, kind, sigla }) =>
          `<rdg wit="${sigla.map((siglum) => this.pointer(siglum)).join(' ')}" type="${kind}">${this.text(text)}</rdg>`,
      )
      .join('');
  }

  private note({ collation, lemma, stored }: Annotated & Pick<PlacedRemark, 'stored'>): string {
    const label = lemma ? `<label>${this.text(lemma)}</label>` : '';
    return (
      collation &&
      `<note place="foot" type="collation" ${this.resp(stored.author)}>${label}${this.text(collation)}</note>`
    );
  }

  /** The base, and the witnesses that agree with it. */
  private withBase({ readings = [], agreeing = [] }: Annotated): string {
    const others = readings.length > 0 ? agreeing : [];
    return ['#base', ...others.map((siglum) => this.pointer(siglum))].join(' ');
  }

  private emendation(run: Of<'emendation'>): string {
    const { remark, runs } = run;
    const [old, reading] = [this.text(remark.replaced ?? ''), this.markUp(runs)];
    if (changesNothing(run)) return reading + this.note(remark);
    if (!remark.readings?.length || remark.unfinished)
      return `<choice><sic>${old}</sic><corr ${this.resp(remark.stored.author)}>${reading}</corr></choice>${this.note(remark)}`;
    // As it was adopted, before any regularising.
    const adopted = remark.stored.kind === 'emendation' ? remark.stored.reading : remark.reading;
    const sigla = remark.readings.find(({ text }) => text === adopted)?.sigla ?? [];
    const wit =
      sigla.length > 0 ? ` wit="${sigla.map((siglum) => this.pointer(siglum)).join(' ')}"` : '';
    return `<app><lem${wit} ${this.resp(remark.stored.author)}>${reading}</lem><rdg wit="${this.withBase(remark)}">${old}</rdg>${this.readings(remark, adopted)}</app>${this.note(remark)}`;
  }

  /**
   * A variant that runs across other markup has an `<app>` in each element, which points to the one
   * before. The witnesses' words are all in the last.
   */
  private variant({ remark }: Of<'variant'>, lemma: string, isLast: boolean): string {
    const note = isLast ? this.note(remark) : '';
    const { divided } = this;
    if (!remark.readings?.length || (!isLast && !lemma)) return lemma + note;
    let links = '';
    if (!isLast || divided.has(remark.stored)) {
      const { number, parts } = divided.get(remark.stored) ?? {
        number: divided.size + 1,
        parts: 0,
      };
      divided.set(remark.stored, { number, parts: parts + 1 });
      links = ` xml:id="app${number}-${parts + 1}"${parts > 0 ? ` prev="#app${number}-${parts}"` : ''}`;
    }
    const readings = isLast
      ? remark.readings
      : remark.readings.map((one) => ({ ...one, text: '' }));
    return `<app${links}><lem wit="${this.withBase(remark)}">${lemma}</lem>${this.readings({ ...remark, readings })}</app>${note}`;
  }

  markUp(all: readonly Run[]): string {
    const runs = [...all];
    let xml = '';
    for (let at = 0; at < runs.length; at++) {
      const run = runs[at]!;
      const line = addsLines(this.edition.layout) && lineUnder(run);
      if (line) {
        const last = endOfLine(runs, at, line);
        xml += this.line(line, this.markUp(runs.slice(at, last + 1).map(unlined)));
        at = last;
      } else if (run.kind !== 'variant') xml += this.one(run);
      else {
        const end = endOfVariant(runs, at, run);
        const inside = runs.slice(at + 1, end);
        const isLast = end < runs.length && !run.remark.unfinished;
        xml += this.variant(run, this.markUp(inside), isLast);
        // A variant that began inside this one, and outlasts it, begins again.
        if (end < runs.length) runs.splice(end + 1, 0, ...leftOpen(inside));
        at = end;
      }
    }
    return xml;
  }

  /** A name that nobody has confirmed says whose it is, and how sure. */
  private line({ line, stored, confidence }: Underline, xml: string): string {
    const signature =
      stored.state === 'suggested'
        ? ` resp="#${this.modelId(this.model)}" cert="${confidence ?? 1}"`
        : '';
    return `<${line}${signature}>${xml}</${line}>`;
  }

  private comment({
    remark: { text, query, resolved, replies = [], stored },
  }: Of<'comment'>): string {
    const type = `type="${query ? 'query' : 'comment'}"${resolved ? ' subtype="resolved"' : ''}`;
    const resp = this.resp(stored.author);
    const answers = replies.map(
      (reply) => `<note type="reply" ${this.resp(reply.author)}>${this.text(reply.text)}</note>`,
    );
    return `<note place="foot" ${type} ${resp}>${this.text(text)}${answers.join('')}</note>`;
  }

  private one(run: Exclude<Run, Of<'variant'>>): string {
    switch (run.kind) {
      case 'text':
        return run.underline ? this.line(run.underline, this.text(run.text)) : this.text(run.text);
      case 'mark': {
        const { origin, confidence, model } = run.placed as typeof run.placed & { model?: string };
        return `<pc resp="#${origin === 'model' ? this.modelId(model) : origin}" cert="${confidence}">${escapeXml(run.spelling)}</pc>`;
      }
      case 'page':
        return `<pb n="${escapeXml(run.label)}"/>`;
      case 'pause':
        return run.pause === 'caesura' ? '<caesura/>' : '';
      case 'note':
        return `<note place="inline"${this.ana(run.layer)}>${this.markUp(run.runs)}</note>`;
      case 'comment':
        return run.edge === 'end' ? this.comment(run) : '';
      case 'emendation':
        return this.emendation(run);
      case 'reference':
        return '';
    }
  }

  verse(runs: readonly Run[], type: string, layer?: Layer): string {
    const stanzas: Run[][][] = [[[]]];
    for (const run of runs)
      if (run.kind === 'pause' && run.pause === 'stanza') stanzas.push([[]]);
      else if (run.kind === 'pause' && run.pause === 'line') stanzas.at(-1)!.push([]);
      else stanzas.at(-1)!.at(-1)!.push(run);
    let open: Run[] = [];
    const markUpLine = (own: readonly Run[]): string => {
      const line = [...open, ...own];
      open = leftOpen(line);
      return `<l>${this.markUp(line)}</l>`;
    };
    const groups = stanzas.map((lines) => lines.map(markUpLine).join(''));
    return `<lg type="${type}"${this.ana(layer)}>${groups.length > 1 ? groups.map((lines) => `<lg>${lines}</lg>`).join('') : groups[0]}</lg>`;
  }
}

function headerOf(
  edition: Edition,
  { models, witnesses, glyphs, layers, authors }: Encoder,
): string {
  const statement = (id: string, what: string, name: string): string =>
    `<respStmt xml:id="${id}"><resp>${what}</resp><name>${escapeXml(name)}</name></respStmt>\n`;
  const statements = Object.entries(RESPONSIBLE).flatMap(([id, what]) =>
    id === 'model' && models.size > 0
      ? [...models].map(([model, own]) => statement(own, what, model))
      : statement(id, what, id),
  );
  for (const [name, id] of authors) statements.push(statement(id, 'Editor', name));
  const files = escapeXml(edition.files.map(({ name }) => name).join(', '));
  const listed = [...witnesses].map(([siglum, id]) => {
    const name = edition.witnesses?.find((witness) => witness.siglum === siglum)?.name ?? '';
    return `<witness xml:id="${id}"><abbr type="siglum">${escapeXml(siglum)}</abbr> ${escapeXml(name)}</witness>\n`;
  });
  const sources =
    listed.length > 0
      ? `<listWit>\n<witness xml:id="base">${files}</witness>\n${listed.join('')}</listWit>`
      : `<p>${files}</p>`;
  const declared = glyphs.all.map(
    ({ name, printed, description, need }) =>
      `<glyph xml:id="${glyphId(name)}">${description ? `<desc>${escapeXml(description)}</desc>` : ''}${need === 'missing' ? '' : `<mapping type="${need === 'rare' ? 'exact' : 'standard'}">${printed}</mapping>`}</glyph>\n`,
  );
  const categories = [...layers].map(
    (layer) => `<category xml:id="${layerId(layer)}"><catDesc>${layer}</catDesc></category>\n`,
  );
  const encoding =
    (categories.length > 0
      ? `<classDecl><taxonomy xml:id="layers">\n${categories.join('')}</taxonomy></classDecl>`
      : '') +
    (declared.length > 0 ? `<charDecl>\n${declared.join('')}</charDecl>` : '') +
    (listed.length > 0
      ? '<variantEncoding method="parallel-segmentation" location="internal"/>'
      : '');
  return `<teiHeader><fileDesc>
<titleStmt><title>${escapeXml(new Glyphs().set(edition.title))}</title>
${statements.join('')}</titleStmt>
<publicationStmt><p>Exported from Judou</p></publicationStmt>
<sourceDesc>${sources}</sourceDesc>
</fileDesc>${encoding && `\n<encodingDesc>${encoding}</encodingDesc>`}</teiHeader>`;
}

/** The header declares what the text uses, so nothing is written until the text is whole. */
export const writeTei: Writer = async function* (edition) {
  const encoder = new Encoder(edition);
  const body: string[] = [];
  /** The level of each open division's heading. Text before any heading is in one that nothing nests in. */
  const open: number[] = [];
  let atTop = false;
  const begin = (level: number): void => {
    for (; open.length > 0 && open.at(-1)! >= level; open.pop()) body.push('</div>\n');
    if (level > 0) body.push('<div>\n');
    open.push(level);
    atTop = true;
  };
  for await (const proofs of edition.paragraphs) {
    const { passage } = proofs[0]!;
    const role = roleOf(passage);
    const runs = encoder.runsOf(proofs);
    if (levelOf(role) || open.length === 0) begin(passage.level ?? Infinity);
    if (levelOf(role)) body.push(`<head>${encoder.markUp(runs)}</head>\n`);
    // A byline may only open or close a division.
    else if (role === 'byline')
      body.push(
        atTop
          ? `<byline>${encoder.markUp(runs)}</byline>\n`
          : `<ab type="byline">${encoder.markUp(runs)}</ab>\n`,
      );
    else
      body.push(
        role === 'body'
          ? `<p${encoder.ana(passage.layer)}>${encoder.markUp(runs)}</p>\n`
          : `${encoder.verse(runs, role, passage.layer)}\n`,
      );
    atTop &&= passage.kind === 'heading';
  }
  begin(0);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0">\n${headerOf(edition, encoder)}\n<text xml:lang="${languageIn(edition)}"><body>\n`;
  yield* body;
  yield '</body></text>\n</TEI>\n';
};
