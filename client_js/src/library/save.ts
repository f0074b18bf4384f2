import { api, showError } from "../session";
import { toast } from "../ui";

export async function saveToLibrary(ids: string[]): Promise<void> {
  const names: string[] = [];
  for (const combatant of ids) {
    const saved = await api<{ name: string }>("api/table/library", { json: { combatant } }).catch(showError);
    if (!saved) return;
    names.push(saved.name);
  }
  toast(`Saved to the library: ${names.join(", ")}.`);
}
