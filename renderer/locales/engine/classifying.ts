export const classifying = {
  '{0} has no label {1}': ['{0} 沒有「{1}」這個標籤', '{0} 没有“{1}”这个标签'],
  '{0}: it is not a classifier': ['{0}：這不是分類模型', '{0}：这不是分类模型'],
  '{0}: the XML has no <Doc> of <Sentence> elements, so it is not in the ECISA format': [
    '{0}：XML 中沒有包含 <Sentence> 的 <Doc> 元素，不是 ECISA 格式',
    '{0}：XML 中没有包含 <Sentence> 的 <Doc> 元素，不是 ECISA 格式',
  ],
  '{0}: a Word document cannot be classified; save it as text or CSV': [
    '{0}：Word 文件不能分類，請另存為純文字或 CSV',
    '{0}：Word 文档不能分类，请另存为纯文本或 CSV',
  ],
  '{0}: a file of this kind cannot be classified; save it as text or CSV': [
    '{0}：這類檔案不能分類，請另存為純文字或 CSV',
    '{0}：这类文件不能分类，请另存为纯文本或 CSV',
  ],
} as const;
