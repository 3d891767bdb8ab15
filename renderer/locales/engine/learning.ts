export const learning = {
  'there is no model called {0}': ['沒有名為 {0} 的模型', '没有名为 {0} 的模型'],
  '{0}: it has no {1}, so it is not a model': [
    '{0}：其中沒有 {1}，所以不是模型',
    '{0}：其中没有 {1}，所以不是模型',
  ],
  '{0}: a shipped model cannot be removed': ['{0}：內建的模型不能移除', '{0}：内置的模型不能移除'],
  '{0}: the folder holds something other than an adapted model; name an empty or new one': [
    '{0}：資料夾中已有別的內容，請指定空的或新的資料夾',
    '{0}：文件夹中已有别的内容，请指定空的或新的文件夹',
  ],
  '{0}: this model takes no book counts, so it cannot be adapted': [
    '{0}：這個模型不接受書內統計，無法學習',
    '{0}：这个模型不接受书内统计，无法学习',
  ],
  'there is too little to learn from: {0} characters are confirmed, and {1} more are needed': [
    '可供學習的材料太少：已確認 {0} 字，還需 {1} 字',
    '可供学习的材料太少：已确认 {0} 字，还需 {1} 字',
  ],
  'the default model changed while it was being compared; learn again': [
    '比較期間預設模型已經更換，請重新學習',
    '比较期间预设模型已经更换，请重新学习',
  ],
} as const;
