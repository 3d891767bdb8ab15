/** Searching, and comparing the book with itself and with other editions. */
export const comparing = {
  'Marks before and after the phrase, and quotation marks, change only where you type them.': [
    '詞句前後的點號和引號，不寫出則不改動。',
    '词句前后的点号和引号，不写出则不改动。',
  ],
  'The other edition covers only {0}.': ['他本僅存{0}，其餘不論。', '他本仅存{0}，其余不论。'],
  'Covers only {0}.': ['僅存{0}，其餘不出校。', '仅存{0}，其余不出校。'],
  'Places changed: {0}.': ['已改動 {0} 處。', '已改动 {0} 处。'],
  'Already so, and now confirmed: {0}.': [
    '{0} 處本已如此，今予點定。',
    '{0} 处本已如此，今予点定。',
  ],
  'Passed over, as part of a longer title or in the way of other work: {0}.': [
    '{0} 處屬於更長的書名，或與已有的標點、標線相礙，未作改動。',
    '{0} 处属于更长的书名，或与已有的标点、标线相碍，未作改动。',
  ],
  'Back to the inconsistent phrases': ['回到標點不一致的詞句', '回到标点不一致的词句'],
  'Confirmed in different ways': ['已點定而前後不一', '已点定而前后不一'],
  'Suggested or printed in different ways': [
    '建議或原有的標點前後不一',
    '建议或原有的标点前后不一',
  ],
  'Places punctuated differently: {0}.': ['標點不同者 {0} 處。', '标点不同者 {0} 处。'],
  'The other edition': ['別本', '别本'],
  'The model gives this book’s punctuation here a chance of {0}.': [
    '依模型估計，本書此處的標點有 {0} 的可能是對的。',
    '依模型估计，本书此处的标点有 {0} 的可能是对的。',
  ],
  Confirmed: ['已點定', '已点定'],
  New: ['新出', '新出'],
  'This difference arose after the comparison began, so it comes last.': [
    '此處是開始比對之後才出現的差異，故列在最後。',
    '此处是开始比对之后才出现的差异，故列在最后。',
  ],
  '(nothing)': ['（無）', '（无）'],
  'Rename {0}': ['更改簡稱「{0}」', '更改简称“{0}”'],
  '{0} is now {1}. Notes reworded: {2}.': [
    '「{0}」已改稱「{1}」，校勘記隨改 {2} 條。',
    '“{0}”已改称“{1}”，校勘记随改 {2} 条。',
  ],
  'Notes that still say {0}, perhaps of another edition: {1}.': [
    '尚有 {1} 條提到「{0}」，或指別本，未作改動，請核對。',
    '尚有 {1} 条提到“{0}”，或指别本，未作改动，请核对。',
  ],
  'More places follow.': ['其後尚有。', '其后尚有。'],
  'Show the next places': ['看下一批', '看下一批'],
  'Marks accepted unread that the house style now forbids: {0}.': [
    '未讀而接受的標點，有 {0} 處不合現在的凡例。',
    '未读而接受的标点，有 {0} 处不合现在的凡例。',
  ],
  'Names accepted unread that you have rejected elsewhere: {0}.': [
    '未讀而接受的專名，有 {0} 處已在別處否決。',
    '未读而接受的专名，有 {0} 处已在别处否决。',
  ],
  'Redo what was accepted unread': ['重訂未讀而接受之處', '重订未读而接受之处'],
  'Redo them': ['一併重訂', '一并重订'],
  'Leave them': ['暫不改動', '暂不改动'],
  'Places redone: {0}. One Undo takes them all back.': [
    '已重訂 {0} 處，復原一次即可全部撤回。',
    '已重订 {0} 处，撤销一次即可全部撤回。',
  ],
} as const;
