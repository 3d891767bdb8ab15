/** Reviewing. */
export const review = {
  Breaks: ['斷句', '断句'],
  'Choice of stop': ['點號取捨', '点号取舍'],
  'Paired marks': ['成對標號', '成对标号'],
  'Proper names': ['專名', '专名'],
  'Passes of the review': ['覆核輪次', '复核轮次'],
  'Next pass': ['下一輪覆核', '下一轮复核'],
  'Previous pass': ['上一輪覆核', '上一轮复核'],
  'Pass: {0}': ['覆核：{0}', '复核：{0}'],
  '{0} ({1})': ['{0}（{1}）', '{0}（{1}）'],
  '{0}: this pass is done. M goes on to the next. Still to read: {1}.': [
    '{0}已覆核完畢，按 M 進入下一輪。尚待覆核：{1}。',
    '{0}已复核完毕，按 M 进入下一轮。尚待复核：{1}。',
  ],
  'Gaps to read': ['覆核比例', '复核比例'],
  'Break errors expected to remain: about {0}': [
    '覆核後預計尚餘破句約 {0} 處',
    '复核后预计尚余破句约 {0} 处',
  ],
  'A break is doubtful when it is among the riskiest {0} of the gaps, and anything else when the model is less than {1} sure of it. The strip along the book is shaded where the present pass has many doubts, and turns red as you decide.':
    [
      '斷句以最可疑的 {0} 為存疑，其餘以模型把握低於 {1} 者為存疑。書側長條在本輪疑處密集處顏色較深，點定之後轉為朱色。',
      '断句以最可疑的 {0} 为存疑，其余以模型把握低于 {1} 者为存疑。书侧长条在本轮疑处密集处颜色较深，点定之后转为朱色。',
    ],
  'Space accepts this name, and X rejects it.': [
    '按空白鍵接受此專名，按 X 否決。',
    '按空格键接受此专名，按 X 否决。',
  ],
  'Take the other reading': ['採用第二種讀法', '采用第二种读法'],
  'Take the third reading': ['採用第三種讀法', '采用第三种读法'],
  'There is no other reading here.': ['此處沒有別的讀法可選。', '此处没有别的读法可选。'],
  'Make the same fix elsewhere': ['別處照改', '别处照改'],
  'The same fix elsewhere?': ['別處是否照改？', '别处是否照改？'],
  'Fix {0}': ['照改 {0} 處', '照改 {0} 处'],
  'No fix is on offer.': ['沒有可照改之處。', '没有可照改之处。'],
  'Places fixed: {0}.': ['已照改 {0} 處。', '已照改 {0} 处。'],
  'Confirm the character': ['確認此字', '确认此字'],
} as const;
