// Marks Word documents up in LibreOffice, as a reader would, by a Basic macro in a profile of its own.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { escapeXml } from '../../formats/write/writer';
import { read, scratch } from './files';

/** `pattern` is a regular expression, and its first match is changed. */
const MACROS = `
Dim doc, reader, sought

Function Prop(key, value)
  Dim made As New com.sun.star.beans.PropertyValue
  made.Name = key : made.Value = value : Prop = made
End Function

Sub OpenDocument(url)
  doc = StarDesktop.loadComponentFromURL(url, "_blank", 0, Array(Prop("Hidden", True)))
End Sub

Sub Save(url)
  doc.storeToURL(url, Array(Prop("FilterName", "MS Word 2007 XML")))
  doc.close(True)
End Sub

Sub SignIn(who)
  provider = createUnoService("com.sun.star.configuration.ConfigurationProvider")
  user = provider.createInstanceWithArguments("com.sun.star.configuration.ConfigurationUpdateAccess", Array(Prop("nodepath", "/org.openoffice.UserProfile/Data")))
  user.givenname = who : user.commitChanges() : reader = who
End Sub

Sub Track(state)
  doc.RecordChanges = (state = "on")
End Sub

Function Find(pattern)
  search = doc.createSearchDescriptor()
  search.SearchString = pattern : search.SearchRegularExpression = True
  sought = pattern
  Find = doc.findFirst(search)
End Function

Sub Change(pattern, words)
  Find(pattern).setString(words)
End Sub

Sub TypeAfter(pattern, words)
  found = Find(pattern)
  found.Text.insertString(found.End, words, False)
End Sub

Sub AddToFootnote(words)
  note = doc.Footnotes.getByIndex(0)
  note.insertString(note.End, words, False)
End Sub

Sub Divide(pattern)
  found = Find(pattern)
  found.Text.insertControlCharacter(found.End, 0, False)
End Sub

Sub Embolden(pattern)
  found = Find(pattern)
  found.CharWeight = 150
End Sub

Sub Remark(pattern, words)
  note = doc.createInstance("com.sun.star.text.textfield.Annotation")
  note.Author = reader : note.Content = words
  found = Find(pattern)
  found.Text.insertTextContent(found, note, True)
End Sub
`;

const SETTINGS = `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted"><value>true</value></prop></item>
</oor:items>`;
const LIBRARY = 'xmlns:library="http://openoffice.org/2000/library"';

/** Each document is opened, taken through its steps, such as `['Change', '，', '。']`, and saved. */
export async function inLibreOffice(documents: { bytes: Uint8Array; steps: string[][] }[]) {
  const folder = scratch(
    Object.fromEntries(documents.map(({ bytes }, at) => [`${at}.docx`, bytes])),
  );
  const url = (name) => pathToFileURL(join(folder, name)).href;
  const calls = documents
    .flatMap(({ steps }, at) => [
      ['OpenDocument', url(`${at}.docx`)],
      ...steps,
      ['Save', url(`${at}-saved.docx`)],
    ])
    .map(([name, ...values]) => `${name}(${values.map((value) => `"${value}"`).join(', ')})`);
  const main = `Sub Main
    On Error GoTo Done
    ${calls.join('\n')}
    Done:
    Open "${url('error')}" For Output As #1 : Print #1, sought & Chr(10) & Error$ : Close #1
    StarDesktop.terminate()
  End Sub`;
  const profile = scratch({
    'user/registrymodifications.xcu': SETTINGS,
    'user/basic/script.xlc': `<library:libraries ${LIBRARY}><library:library library:name="Standard"/></library:libraries>`,
    'user/basic/Standard/script.xlb': `<library:library ${LIBRARY} library:name="Standard"><library:element library:name="Reader"/></library:library>`,
    'user/basic/Standard/Reader.xba': `<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Reader" script:language="StarBasic">${escapeXml(MACROS + main)}</script:module>`,
  });
  await promisify(execFile)(
    'soffice',
    [
      `-env:UserInstallation=${pathToFileURL(profile)}`,
      '--headless',
      'macro:///Standard.Reader.Main',
    ],
    { timeout: 240_000 },
  );
  const [sought, error] = read(folder, 'error').split('\n');
  if (error.trim()) throw new Error(`the macro failed at ${sought}: ${error}`);
  return documents.map((_, at) => readFileSync(join(folder, `${at}-saved.docx`)));
}
