/** What a parser or a schema finds wrong. */
export const causes = {
  'see the details': ['見詳情', '见详情'],
  'a quote is never closed': ['引號沒有閉合', '引号没有闭合'],
  'a required field is empty': ['必填的欄位不能留空', '必填项不能留空'],
  'the text is over the limit of {0} characters': [
    '文字超過 {0} 字的上限',
    '文字超过 {0} 字的上限',
  ],
  'a value is not valid ({0})': ['有一項資料無效（{0}）', '有一项数据无效（{0}）'],
  'unclosed tag: {0}': ['標籤 <{0}> 沒有閉合', '标签 <{0}> 没有闭合'],
  'unexpected close tag.': ['結束標籤與起始標籤不符', '结束标签与起始标签不符'],
  'undefined entity.': ['用了未定義的實體', '用了未定义的实体'],
  'disallowed character.': ['有不允許的字元', '有不允许的字符'],
  'text data outside of root node.': ['根元素之外還有文字', '根元素之外还有文字'],
  '{0}: the backup is damaged ({1})': ['{0}：備份已損壞（{1}）', '{0}：备份已损坏（{1}）'],
  'a worker process stopped {0} times on the same work, perhaps for lack of memory': [
    '處理程序在同一處中止了 {0} 次，可能是記憶體不足',
    '进程在同一处中止了 {0} 次，可能是内存不足',
  ],
} as const;
