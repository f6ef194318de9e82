// Turns a drop or a file dialog into [{path, file}]. A File is only a handle: nothing is read here.

export function chosen(input) {
  return [...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

// `found(count)` is told of progress, and ends the walk by throwing.
export async function dropped(transfer, found) {
  // The browser empties the transfer at the first await.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const tops = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const picked = [];

  async function walk(entry) {
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
      picked.push({ path: entry.fullPath.slice(1), file });
      return;
    }
    const reader = entry.createReader();
    // A folder gives its entries a hundred at a time.
    for (;;) {
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (!some.length) return;
      await Promise.all(some.map(walk));
      found(picked.length);
    }
  }

  for (const { entry, file } of tops) {
    if (entry) await walk(entry);
    else picked.push({ path: file.name, file });
  }
  return picked;
}

// The one folder or file that was picked, or what the names of several begin with.
export function nameOf(picked) {
  const tops = [...new Set(picked.map(({ path }) => path.split("/")[0]))];
  if (tops.length === 1) {
    return picked[0].path.includes("/") ? tops[0] : tops[0].replace(/(\.osmia)?\.[^.]+$/, "");
  }
  let shared = tops[0];
  for (const top of tops) while (!top.startsWith(shared)) shared = shared.slice(0, -1);
  return shared.replace(/[\s\d_.-]+$/, "");
}
