export const books = {
  '{0}: {1}': ['{0}：{1}', '{0}：{1}'],
  'the book has no gap at address {0}': ['書中沒有位址為 {0} 的字間', '书中没有地址为 {0} 的字间'],
  'the process stopped': ['處理程序已停止', '进程已停止'],
  'permission denied': ['沒有權限', '没有权限'],
  'resource busy or locked': ['正被佔用或已鎖定', '正被占用或已锁定'],
  'file already exists': ['檔案已存在', '文件已存在'],
  'file too large': ['檔案過大', '文件过大'],
  'i/o error': ['讀寫出錯', '读写出错'],
  'illegal operation on a directory': ['這是資料夾，不是檔案', '这是文件夹，不是文件'],
  'too many symbolic links encountered': ['符號連結層數過多', '符号链接层数过多'],
  'too many open files': ['同時開啟的檔案過多', '同时打开的文件过多'],
  'name too long': ['名稱過長', '名称过长'],
  'no such file or directory': ['找不到這個檔案或資料夾', '找不到这个文件或文件夹'],
  'no space left on device': ['磁碟已滿', '磁盘已满'],
  'not a directory': ['不是資料夾', '不是文件夹'],
  'directory not empty': ['資料夾不是空的', '文件夹不是空的'],
  'operation not permitted': ['系統不允許這項操作', '系统不允许这项操作'],
  'read-only file system': ['磁碟是唯讀的', '磁盘是只读的'],
  'database is locked': ['書庫正被其他程式佔用', '书库正被其他程序占用'],
  'unable to open database file': ['無法開啟書庫檔案', '无法打开书库文件'],
  'database disk image is malformed': ['檔案內容已毀損', '文件内容已毁损'],
  'database or disk is full': ['磁碟已滿', '磁盘已满'],
  'disk I/O error': ['磁碟讀寫出錯', '磁盘读写出错'],
  'file is not a database': ['檔案格式無法辨認', '文件格式无法识别'],
  'attempt to write a readonly database': ['書庫是唯讀的，無法寫入', '书库是只读的，无法写入'],
  'Processor (CPU)': ['處理器（CPU）', '处理器（CPU）'],
  'Graphics card (WebGPU)': ['顯示卡（WebGPU）', '显卡（WebGPU）'],
  'NVIDIA graphics card (CUDA)': ['NVIDIA 顯示卡（CUDA）', 'NVIDIA 显卡（CUDA）'],
  'Graphics card (DirectML)': ['顯示卡（DirectML）', '显卡（DirectML）'],
  'Apple silicon (Core ML)': ['Apple 晶片（Core ML）', 'Apple 芯片（Core ML）'],
  'unexpected error: {0}': ['發生意外的錯誤：{0}', '发生意外的错误：{0}'],
  '{0}: there is no such backup': ['{0}：沒有這份備份', '{0}：没有这份备份'],
  '{0}: backups are kept there already; choose another folder': [
    '{0}：備份本來就存在這裡，請另選一個資料夾',
    '{0}：备份本来就存在这里，请另选一个文件夹',
  ],
  '{0}: choose the folder in the dialog first': [
    '{0}：請先在對話方塊中選擇這個資料夾',
    '{0}：请先在对话框中选择这个文件夹',
  ],
  'that batch has no such result': ['該批次沒有這項結果', '该批次没有这项结果'],
  '{0}: the folder holds no books': ['{0}：資料夾中沒有可讀的書', '{0}：文件夹中没有可读的书'],
  cancelled: ['已取消', '已取消'],
  '{0}: the new order must have each of the book’s files once': [
    '{0}：新的順序須包含本書的每個檔案，且各只一次',
    '{0}：新的顺序须包含本书的每个文件，且各只一次',
  ],
  'PDF needs the desktop app; export HTML and print it from the browser': [
    '匯出 PDF 須用桌面版；請匯出 HTML，再從瀏覽器列印',
    '导出 PDF 须用桌面版；请导出 HTML，再从浏览器打印',
  ],
  '{0}: it is not the phrase that was searched for; change only its marks': [
    '{0}：這與所搜尋的詞句不同，只可改動標點',
    '{0}：这与所搜索的词句不同，只可改动标点',
  ],
  'the source’s own format leaves out {0} 校勘記, emendations, underlines or divisions; Word keeps them':
    [
      '底本格式不含 {0} 處校勘記、校改、專名線或分段；Word 可以保留',
      '底本格式不含 {0} 处校勘记、校改、专名线或分段；Word 可以保留',
    ],
  'CSV leaves out {0} 校勘記; Word keeps them': [
    'CSV 不含 {0} 則校勘記；Word 可以保留',
    'CSV 不含 {0} 则校勘记；Word 可以保留',
  ],
  '{0}: an unsaved edit was not made, because it clashes with an earlier one': [
    '{0}：有一項未儲存的修改與先前的修改衝突，未能套用',
    '{0}：有一项未保存的修改与先前的修改冲突，未能应用',
  ],
  '{0}: some edits are not saved; retry or discard them first': [
    '{0}：尚有修改未儲存，請先重試或捨棄',
    '{0}：尚有修改未保存，请先重试或放弃',
  ],
  '{0}: it is a folder, and a file is wanted here': [
    '{0}：這是資料夾，此處需要檔案',
    '{0}：这是文件夹，此处需要文件',
  ],
  '{0}: it is open in another program, or is read-only': [
    '{0}：檔案正被其他程式開啟，或是唯讀的',
    '{0}：文件正被其他程序打开，或是只读的',
  ],
  '{0}: it is an input, and Judou never overwrites its input': [
    '{0}：這是輸入的檔案，句讀不會覆寫輸入',
    '{0}：这是输入的文件，句读不会覆盖输入',
  ],
  '{0}: the book is too large for a book file, whose limit is {1}': [
    '{0}：本書過大，無法存為書檔，上限是 {1}',
    '{0}：本书过大，无法存为书档，上限是 {1}',
  ],
  'book file': ['書檔', '书档'],
  '{0}: the book file is damaged: its {1} is missing or malformed': [
    '{0}：書檔已損壞，其中的 {1} 缺失或格式有誤',
    '{0}：书档已损坏，其中的 {1} 缺失或格式有误',
  ],
  '{0}: the book was saved by a newer release of Judou': [
    '{0}：本書由較新版的句讀儲存',
    '{0}：本书由较新版的句读保存',
  ],
  '{0}: the book file is damaged: it lacks {1}': [
    '{0}：書檔已損壞，缺少 {1}',
    '{0}：书档已损坏，缺少 {1}',
  ],
  '{0}: there is no book {1}': ['{0}：沒有編號為 {1} 的書', '{0}：没有编号为 {1} 的书'],
  '{0}: the library was made by a newer release of Judou (format {1}; this one reads up to {2})': [
    '{0}：書庫由較新版的句讀建立（格式 {1}；本版最高可讀格式 {2}）',
    '{0}：书库由较新版的句读创建（格式 {1}；本版最高可读格式 {2}）',
  ],
  '{0}: there is no library here yet': ['{0}：這裡還沒有書庫', '{0}：这里还没有书库'],
  '{0}: the book was changed in another window': [
    '{0}：本書已在另一個視窗中改動',
    '{0}：本书已在另一个窗口中改动',
  ],
  '{0}: the backup is empty': ['{0}：備份是空的', '{0}：备份是空的'],
  'nothing was restored: {0}': ['未能還原，書庫保持原樣。{0}', '未能还原，书库保持原样。{0}'],
  '{0}: the library is damaged ({1})': ['{0}：書庫已損壞（{1}）', '{0}：书库已损坏（{1}）'],
  'the library needs Node 22 or later, and this is Node {0}': [
    '書庫需要 Node 22 或更新版本，目前是 Node {0}',
    '书库需要 Node 22 或更新版本，目前是 Node {0}',
  ],
  '{0}: another program is using the library': [
    '{0}：另一個程式正在使用書庫',
    '{0}：另一个程序正在使用书库',
  ],
  'it does not exist on {0}': ['本系統（{0}）沒有這種裝置', '本系统（{0}）没有这种设备'],
  "its answers differ from the CPU's": ['運算結果與 CPU 不符', '运算结果与 CPU 不符'],
  'the CUDA libraries are not installed (see docs/reference/command.md)': [
    '未安裝 CUDA 程式庫（見 docs/reference/command.md）',
    '未安装 CUDA 运行库（见 docs/reference/command.md）',
  ],
  'there is no WebGPU adapter': ['沒有支援 WebGPU 的顯示卡', '没有支持 WebGPU 的显卡'],
  'the device {0} cannot be used: {1}': ['無法使用裝置 {0}：{1}', '无法使用设备 {0}：{1}'],
  "{0}: the model's manifest is damaged ({1})": [
    '{0}：模型的清單已損壞（{1}）',
    '{0}：模型的清单已损坏（{1}）',
  ],
  '{0}: the model was made for a newer release of Judou': [
    '{0}：這個模型須用較新版的句讀',
    '{0}：这个模型须用较新版的句读',
  ],
  "{0}: the model file is damaged: its checksum is not the manifest's": [
    '{0}：模型檔案已損壞，校驗碼與清單不符',
    '{0}：模型文件已损坏，校验码与清单不符',
  ],
  'ONNX Runtime does not load; install the latest Microsoft Visual C++ Redistributable ({0})': [
    '無法載入 ONNX Runtime，請安裝最新的 Microsoft Visual C++ 可轉散發套件（{0}）',
    '无法加载 ONNX Runtime，请安装最新的 Microsoft Visual C++ 可再发行程序包（{0}）',
  ],
  'its answers are not numbers': ['運算結果不是有效的數值', '运算结果不是有效的数值'],
  '{0}: it is not a punctuation model': ['{0}：這不是標點模型', '{0}：这不是标点模型'],
  "{0}: it was adapted from another base model than this release's {1}; learn again from the same corrections":
    [
      '{0}：它所依據的基礎模型不是本版的 {1}；請用同樣的更正重新學習',
      '{0}：它所依据的基础模型不是本版的 {1}；请用同样的更正重新学习',
    ],
  archive: ['壓縮檔', '压缩包'],
  '{0}: the model does not load ({1})': ['{0}：無法載入模型（{1}）', '{0}：无法加载模型（{1}）'],
  'it gave no answer in {0} s': ['{0} 秒內沒有回應', '{0} 秒内没有响应'],
  '{0}: the folder is read-only; choose another for the output': [
    '{0}：資料夾是唯讀的，請另選輸出位置',
    '{0}：文件夹是只读的，请另选输出位置',
  ],
  '{0}: no books were found ({1} other files were skipped)': [
    '{0}：找不到可讀的書（已略過 {1} 個其他檔案）',
    '{0}：找不到可读的书（已跳过 {1} 个其他文件）',
  ],
  '{0}: its output {1} is already that of {2}': [
    '{0}：輸出檔案 {1} 與 {2} 的輸出同名',
    '{0}：输出文件 {1} 与 {2} 的输出同名',
  ],
  '{0}: the book already has a witness called {1}': [
    '{0}：本書已有簡稱為「{1}」的校本',
    '{0}：本书已有简称为“{1}”的校本',
  ],
  'the source’s own format keeps its own characters; the other formats show them regularised': [
    '原檔格式保留原字；其他格式會呈現統一後的字',
    '原文件格式保留原字；其他格式会呈现统一后的字',
  ],
  '{0} and {1} look unrelated: only {2}% of the shorter text is in both': [
    '{0} 與 {1} 似乎不是同一部書：較短的一方只有 {2}% 見於另一方',
    '{0} 与 {1} 似乎不是同一部书：较短的一方只有 {2}% 见于另一方',
  ],
  '{0}: the text has no punctuation marks': ['{0}：文本沒有標點', '{0}：文本没有标点'],
  '{0}: line {1} is not a run of labelled blocks': [
    '{0}：第 {1} 行不是一組帶標籤的段落',
    '{0}：第 {1} 行不是一组带标签的段落',
  ],
  '{0}: no punctuated passage has the {1} characters that scoring needs': [
    '{0}：有標點的段落都不足 {1} 字，無法評分',
    '{0}：有标点的段落都不足 {1} 字，无法评分',
  ],
  '{0}: "spans" must list [from, to, type], each within the text': [
    '{0}："spans" 須列出 [from, to, type]，且都在文本範圍之內',
    '{0}："spans" 须列出 [from, to, type]，且都在文本范围之内',
  ],
  '{0}: the xz file is damaged ({1})': ['{0}：xz 檔案已損壞（{1}）', '{0}：xz 文件已损坏（{1}）'],
  '{0}: the text has no punctuation marks, so it cannot serve as gold': [
    '{0}：文本沒有標點，不能作為標準答案',
    '{0}：文本没有标点，不能作为标准答案',
  ],
  '{0} holds only {1}% of the text of {2}, so it cannot take its place': [
    '{0} 只含 {2} 文字的 {1}%，不能用來取代',
    '{0} 只含 {2} 文字的 {1}%，不能用来取代',
  ],
  '{0} and {1} look unrelated: it revises none of the book’s files': [
    '{0} 與 {1} 似乎無關，不是本書任何一個檔案的修訂本',
    '{0} 与 {1} 似乎无关，不是本书任何一个文件的修订本',
  ],
  '{0} failed ({1}); going on with the CPU': [
    '{0}出錯（{1}），改用 CPU 繼續',
    '{0}出错（{1}），改用 CPU 继续',
  ],
  'no backup could be made: {0}': ['未能備份。{0}', '未能备份。{0}'],
  'a backup is being restored': ['正在還原備份', '正在还原备份'],
  none: ['無', '无'],
  'The engine stopped, and was started again. Your edits are saved.': [
    '引擎曾停止，現已重新啟動。你的修改都已儲存。',
    '引擎曾停止，现已重新启动。你的修改都已保存。',
  ],
  '{0}: the file is over the limit of 256 MB': [
    '{0}：檔案超過 256 MB 的上限',
    '{0}：文件超过 256 MB 的上限',
  ],
  '{0}: the file cannot be read': ['{0}：無法讀取檔案', '{0}：无法读取文件'],
  '{0}: the export lacks {1} edits that are not saved': [
    '{0}：有 {1} 項修改尚未儲存，匯出的檔案中沒有它們',
    '{0}：有 {1} 项修改尚未保存，导出的文件中没有它们',
  ],
  '{0}: the archive lacks a part that its book was read from': [
    '{0}：壓縮檔缺少本書據以讀取的部分',
    '{0}：压缩包缺少本书据以读取的部分',
  ],
} as const;
