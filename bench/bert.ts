// An int8 encoder of BERT-base's shape with random weights, in ONNX Runtime's fused operators.
import { randomFillSync } from 'node:crypto';
import { onnx } from 'onnx-proto';

const [LAYERS, WIDTH, HEADS] = [12, 768, 12];
const { FLOAT, INT8, INT32 } = onnx.TensorProto.DataType;
export const VOCABULARY = 1000;

export function bertBase(): Uint8Array {
  const initializer: onnx.ITensorProto[] = [];
  const node: onnx.INodeProto[] = [];
  const weight = (dataType: number, dims: number[], values: ArrayBufferView): string => {
    initializer.push({
      name: `w${initializer.length}`,
      dataType,
      dims,
      rawData: new Uint8Array(values.buffer),
    });
    return initializer.at(-1)!.name!;
  };
  const floats = (size: number, value: number): string =>
    weight(FLOAT, [size], new Float32Array(size).fill(value));
  const matrix = (rows: number, columns: number): string =>
    weight(
      INT8,
      [rows, columns],
      randomFillSync(new Int8Array(rows * columns)).map((value) => value >> 1),
    );
  const apply = (
    opType: string,
    input: string[],
    more: onnx.INodeProto = { domain: 'com.microsoft' },
  ): string => {
    node.push({ opType, input, output: [`x${node.length}`], ...more });
    return node.at(-1)!.output![0]!;
  };
  const dense = (x: string, from: number, to: number): string =>
    apply('DynamicQuantizeMatMul', [x, matrix(from, to), floats(1, 1e-3), '', floats(to, 0)]);
  const norm = (x: string, skip: string): string =>
    apply('SkipLayerNormalization', [x, skip, floats(WIDTH, 1), floats(WIDTH, 0)]);

  const embeddings = weight(
    FLOAT,
    [VOCABULARY, WIDTH],
    Float32Array.from({ length: VOCABULARY * WIDTH }, () => Math.random() - 0.5),
  );
  let x = apply('Gather', [embeddings, 'ids'], {});
  for (let layer = 0; layer < LAYERS; layer++) {
    const heads = { name: 'num_heads', type: onnx.AttributeProto.AttributeType.INT, i: HEADS };
    const attended = apply(
      'MultiHeadAttention',
      Array.from('qkv', () => dense(x, WIDTH, WIDTH)),
      { domain: 'com.microsoft', attribute: [heads] },
    );
    x = norm(dense(attended, WIDTH, WIDTH), x);
    x = norm(dense(apply('Gelu', [dense(x, WIDTH, 4 * WIDTH)]), 4 * WIDTH, WIDTH), x);
  }
  const port = (name: string, elemType: number): onnx.IValueInfoProto => ({
    name,
    type: { tensorType: { elemType } },
  });
  const graph = {
    name: 'bert-base',
    node,
    initializer,
    input: [port('ids', INT32)],
    output: [port(x, FLOAT)],
  };
  return onnx.ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ version: 17 }, { domain: 'com.microsoft', version: 1 }],
    graph,
  }).finish();
}
