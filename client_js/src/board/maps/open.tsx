/** Takes a file as a map. The dialog's code is fetched when the first one comes. */
import { lazy, openDialog, pickFile, toast } from "../../ui";

const MAX_MAP_MB = 200;

const MapDialog = lazy(async () => (await import("./MapDialog")).MapDialog);

export function offerMap(file: File): void {
  if (file.size > MAX_MAP_MB * 2 ** 20) {
    toast(
      `${file.name} is ${Math.ceil(file.size / 2 ** 20)} MB. A map can be up to ${MAX_MAP_MB} MB.`,
      "error",
    );
  } else {
    openDialog((close) => <MapDialog file={file} onClose={close} />);
  }
}

export async function pickMap(): Promise<void> {
  // iOS greys out files whose ending it does not know, such as .dd2vtt, even if they are asked for.
  const file = await pickFile();
  if (file) offerMap(file);
}
