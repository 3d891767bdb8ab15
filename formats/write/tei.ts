import type { Annotated } from '../../core/spans/annotated';
import { marksAt, type Proof } from '../../core/marks/proof';
import { lineOf, typeset, type Run, type Underline } from '../../core/marks/typeset';
import { Glyphs } from './glyphs';
import { levelOf, roleOf, withoutSpacing } from './volumes';
import { addsLines, escapeXml, languageIn, lined, type Edition, type Writer } from './writer';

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

/** Marks up a book's text, and gathers what its header must declare. */
class Encoder {
  readonly glyphs = new Glyphs();
  /** The id of each witness by its siglum, and of each model by its name. */
  readonly witnesses = new Map<string, string>();
  readonly models = new Map<string, string>();
  /** The anchor at which each variant began that does not lie within one element. */
  private readonly anchors = new Map<object, string>();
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

  /** The paragraph's runs. Each mark of a model's carries that model's name. */
  runsOf(proofs: readonly Proof[]): Run[] {
    this.model = proofs[0]!.suggestion?.model;
    const signed = lined(proofs, this.edition.layout).map((proof): Proof => {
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

  text(text: string): string {
    return text
      .split(/(&[A-Za-z][\w.+-]*\d;)/)
      .map((part, nth) =>
        nth % 2
          ? this.glyphs.set(part, null, ({ name, printed }) => `<g ref="#${name}">${printed}</g>`)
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

  private note({ collation, lemma }: Annotated): string {
    const label = lemma ? `<label>${this.text(lemma)}</label>` : '';
    return (
      collation &&
      `<note place="foot" type="collation" resp="#scholar">${label}${this.text(collation)}</note>`
    );
  }

  /** The base, and the witnesses that agree with it. */
  private withBase({ readings = [], agreeing = [] }: Annotated): string {
    const others = readings.length > 0 ? agreeing : [];
    return ['#base', ...others.map((siglum) => this.pointer(siglum))].join(' ');
  }

  private emendation({ remark, runs }: Of<'emendation'>): string {
    const [old, reading] = [this.text(remark.replaced ?? ''), this.markUp(runs)];
    if (!remark.readings?.length || remark.unfinished)
      return `<choice><sic>${old}</sic><corr resp="#scholar">${reading}</corr></choice>${this.note(remark)}`;
    // As it was adopted, before any regularising.
    const adopted = remark.stored.kind === 'emendation' ? remark.stored.reading : remark.reading;
    const sigla = remark.readings.find(({ text }) => text === adopted)?.sigla ?? [];
    const wit =
      sigla.length > 0 ? ` wit="${sigla.map((siglum) => this.pointer(siglum)).join(' ')}"` : '';
    return `<app><lem${wit} resp="#scholar">${reading}</lem><rdg wit="${this.withBase(remark)}">${old}</rdg>${this.readings(remark, adopted)}</app>${this.note(remark)}`;
  }

  /** An edge of a variant that runs across other markup, which TEI attaches by an anchor. */
  private edge({ remark, edge }: Of<'variant'>): string {
    const { anchors } = this;
    if (edge === 'start') {
      if (anchors.has(remark.stored)) return '';
      anchors.set(remark.stored, `app${anchors.size + 1}`);
      return `<anchor xml:id="${anchors.get(remark.stored)}"/>`;
    }
    if (remark.unfinished) return '';
    const readings = this.readings(remark);
    return (
      (readings && `<app from="#${anchors.get(remark.stored)}">${readings}</app>`) +
      this.note(remark)
    );
  }

  markUp(runs: readonly Run[]): string {
    let xml = '';
    for (let at = 0; at < runs.length; at++) {
      const run = runs[at]!;
      const end = run.kind === 'variant' && run.edge === 'start' ? this.endOf(runs, at, run) : -1;
      const line = addsLines(this.edition.layout) && lineUnder(run);
      if (line) {
        const last = endOfLine(runs, at, line);
        xml += this.line(line, this.markUp(runs.slice(at, last + 1).map(unlined)));
        at = last;
      } else if (run.kind !== 'variant' || end < 0) xml += this.one(run);
      else {
        const { remark } = run;
        const [lemma, readings] = [this.markUp(runs.slice(at + 1, end)), this.readings(remark)];
        xml += readings
          ? `<app><lem wit="${this.withBase(remark)}">${lemma}</lem>${readings}</app>`
          : lemma;
        [xml, at] = [xml + this.note(remark), end];
      }
    }
    return xml;
  }

  /** Where a variant ends that is whole among these runs, or -1. */
  private endOf(runs: readonly Run[], start: number, { remark }: Of<'variant'>): number {
    if (remark.unfinished || this.anchors.has(remark.stored)) return -1;
    for (let at = start + 1; at < runs.length; at++) {
      const run = runs[at]!;
      if (run.kind === 'variant' && run.remark === remark) return at;
    }
    return -1;
  }

  /** A name that nobody has confirmed says whose it is, and how sure. */
  private line({ line, stored, confidence }: Underline, xml: string): string {
    const signature =
      stored.state === 'suggested'
        ? ` resp="#${this.modelId(this.model)}" cert="${confidence ?? 1}"`
        : '';
    return `<${line}${signature}>${xml}</${line}>`;
  }

  private one(run: Run): string {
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
        return `<note place="inline">${this.markUp(run.runs)}</note>`;
      case 'comment': {
        const { text, query } = run.remark;
        return run.edge === 'end'
          ? `<note place="foot" type="${query ? 'query' : 'comment'}" resp="#scholar">${this.text(text)}</note>`
          : '';
      }
      case 'emendation':
        return this.emendation(run);
      case 'variant':
        return this.edge(run);
    }
  }

  verse(runs: readonly Run[], type: string): string {
    const stanzas: Run[][][] = [[[]]];
    for (const run of runs)
      if (run.kind === 'pause' && run.pause === 'stanza') stanzas.push([[]]);
      else if (run.kind === 'pause' && run.pause === 'line') stanzas.at(-1)!.push([]);
      else stanzas.at(-1)!.at(-1)!.push(run);
    const groups = stanzas.map((lines) =>
      lines.map((line) => `<l>${this.markUp(line)}</l>`).join(''),
    );
    return `<lg type="${type}">${groups.length > 1 ? groups.map((lines) => `<lg>${lines}</lg>`).join('') : groups[0]}</lg>`;
  }
}

function headerOf(edition: Edition, { models, witnesses, glyphs }: Encoder): string {
  const statement = (id: string, what: string, name: string): string =>
    `<respStmt xml:id="${id}"><resp>${what}</resp><name>${escapeXml(name)}</name></respStmt>\n`;
  const statements = Object.entries(RESPONSIBLE).flatMap(([id, what]) =>
    id === 'model' && models.size > 0
      ? [...models].map(([model, own]) => statement(own, what, model))
      : statement(id, what, id),
  );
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
      `<glyph xml:id="${name}">${description ? `<desc>${escapeXml(description)}</desc>` : ''}${need === 'missing' ? '' : `<mapping type="${need === 'rare' ? 'exact' : 'standard'}">${printed}</mapping>`}</glyph>\n`,
  );
  const encoding =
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
        role === 'body' ? `<p>${encoder.markUp(runs)}</p>\n` : `${encoder.verse(runs, role)}\n`,
      );
    atTop &&= passage.kind === 'heading';
  }
  begin(0);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0">\n${headerOf(edition, encoder)}\n<text xml:lang="${languageIn(edition)}"><body>\n`;
  yield* body;
  yield '</body></text>\n</TEI>\n';
};
