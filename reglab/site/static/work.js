// Keeps a student's answers and predictions in this browser: one item for each cell, so that two
// tabs never overwrite each other's. The 1 is the format, which docs/website.md describes.
const WORK = `regularization-lab/1/${new URL(".", location).pathname}|`;

const work = (() => {
  const unsaved = new Map(), nameOf = (lesson, cell) => `${WORK}${lesson}|${cell}`;
  function stored() {
    try {
      return Object.entries(localStorage).filter(([name]) => name.startsWith(WORK));
    } catch {
      return []; // storage is switched off, which the first write will say
    }
  }
  function all() {
    return [...new Map([...stored(), ...unsaved])].flatMap(([name, text]) => {
      const [, lesson, cell] = name.slice(WORK.length).match(/^(.*)\|(.*)$/) ?? [];
      try {
        return [{ ...JSON.parse(text), lesson, cell }];
      } catch {
        return [];
      }
    });
  }
  return {
    all,
    read: (lesson, cell) => all().find((each) => each.lesson === lesson && each.cell === cell) ?? {},
    write(lesson, cell, record) {
      const name = nameOf(lesson, cell), text = JSON.stringify(record);
      try {
        localStorage.setItem(name, text);
        unsaved.delete(name);
      } catch {
        unsaved.set(name, text);
      }
      document.getElementById("unsaved").hidden = !unsaved.size;
    },
    forget() {
      for (const [name] of stored()) localStorage.removeItem(name);
    },
    // Another tab may have written, or this page may be coming back from the browser's history.
    onChange: (listener) => ["storage", "pageshow"].forEach((type) => addEventListener(type, listener)),
  };
})();
