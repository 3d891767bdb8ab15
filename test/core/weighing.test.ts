import { expect, test } from 'vitest';
import { Witness } from '../../core/scans/familiar';
import { Language } from '../../core/scans/language';
import { DROPPED } from '../../core/scans/page';
import { strandsOf, Weigher } from '../../core/scans/weighing';
import { Processor } from '../../engine/models/processor';
import { Punctuator, SHIPPED_PUNCTUATION } from '../../engine/models/punctuator';
import { LocalRuntime } from '../../engine/models/runtime';
import { scannedPage } from '../support/scanned';

const { network } = await Punctuator.load(
  SHIPPED_PUNCTUATION,
  new Processor(new LocalRuntime(), 1),
);
const newWeigher = () => new Weigher(new Language(network.vocabulary, network.ngrams));
const weighed = (column, others = [], weigher = newWeigher()) =>
  strandsOf(weigher.weigh(scannedPage(1, column), others)).flat();
const textOf = (characters) => characters.map(({ text }) => text).join('');

test('the language settles a doubt, keeps the first guess at hand, and still asks the scholar', () => {
  const characters = weighed('古之欲明明德於[夭天]下者');
  expect(textOf(characters)).toBe('古之欲明明德於天下者');
  expect(characters[7].alternatives[0].text).toBe('夭');
  expect(characters[7].confidence).toBeLessThan(0.9);
});

test('a sure character stays, though the language and a witness are both against it', () => {
  expect(textOf(weighed('明明德於夭下者子日', [[...'明明德於天下者子曰']]))).toBe(
    '明明德於夭下者子日',
  );
});

test('a sure 日 after 子 is put in doubt, with 曰 on offer', () => {
  const [, sun] = weighed('子日學而時習之');
  expect(sun).toMatchObject({ text: '日', alternatives: [{ text: '曰' }] });
  expect(sun.confidence).toBeLessThan(weighed('吾日三省吾身')[1].confidence - 0.3);
});

test('the large characters read on across a note', () => {
  expect(textOf(weighed('明德於(音/烏)[夭天]下者'))).toBe('明德於天下者音烏');
});

test('a name that no table knows is settled by the book so far, or by a witness', () => {
  const [doubtful, right] = ['縣尉臧[琬琰]璩來', '縣尉臧琰璩來'];
  expect(textOf(weighed(doubtful))).not.toBe(right);

  const weigher = newWeigher();
  weigher.learn(scannedPage(1, '初縣尉臧琰璩為吏'));
  expect(textOf(weighed(doubtful, [], weigher))).toBe(right);

  const witness = new Witness([
    ...`${'無關之文'.repeat(20)}是歲大旱${right}${'亦無關'.repeat(20)}`,
  ]);
  const others = witness.stretchesLike([...'是歲大旱縣尉臧琬璩來']);
  expect(textOf(weighed(doubtful, others))).toBe(right);
});

test('a dropped character stays a box', () => {
  expect(textOf(weighed('學而時[□]之'))).toBe(`學而時${DROPPED}之`);
});
