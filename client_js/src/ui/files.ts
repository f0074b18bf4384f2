/** Opens the file chooser; null if it is dismissed. On iOS, `accept` must name no unusual file endings. */
export function pickFile(accept = ""): Promise<File | null> {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, hidden: true });
  // Safari can collect an input that is not in the document while its chooser is still open.
  document.body.append(input);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => {
      resolve(input.files?.[0] ?? null);
      input.remove();
    };
    input.click();
  });
}

export function saveFile(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
