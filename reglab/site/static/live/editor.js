// prism-code-editor, set up for Python. It is a real textarea, which a phone's keyboard understands.
import { createEditor } from "./editor/index.js";
import { defaultKeymap, editHistory, editorCommands } from "./editor/extensions/commands/index.js";
import "./editor/languages/python.js";
import "./editor/prism/languages/python.js";

export const styled = new Promise((onload, onerror) => {
  const href = new URL("editor/layout.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
});

export function addEditor(holder, { value, label, edited, run, leave }) {
  // Tab goes on through the page, and indents only once the student has begun to work here.
  let working = false;
  const whileWorking = (command) => (editor) => working && command(editor);
  const keys = {
    ...defaultKeymap,
    Tab: whileWorking(defaultKeymap.Tab),
    "8+Tab": whileWorking(defaultKeymap["8+Tab"]),
    "8+Enter": () => [run()],
    "Mod+Enter": () => [run()],
  };
  const options = { language: "python", value, tabSize: 4, wordWrap: true };
  const editor = createEditor(null, options, editorCommands(keys, []), editHistory());
  const { textarea } = editor;
  textarea.setAttribute("aria-label", label);
  textarea.setAttribute("aria-describedby", "keys");
  textarea.setAttribute("autocorrect", "off");
  for (const type of ["input", "pointerdown"]) textarea.addEventListener(type, () => (working = true));
  textarea.addEventListener("blur", () => (working = false));
  // Python refuses a mixture of tabs and the spaces that we indent with.
  textarea.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!text.includes("\t")) return;
    event.preventDefault();
    document.execCommand("insertText", false, text.replaceAll("\t", "    "));
  });
  editor.keyCommandMap.Escape = leave;
  editor.on("update", (text) => text !== value && edited((value = text)));
  holder.replaceChildren(editor.container);
  return {
    show(text) {
      if (text !== value) editor.setOptions({ value: (value = text) });
    },
  };
}
