import { readFaces } from "./faces";

/** Where the faces of real dice are typed. */
export function FacesField({ label, onChange }: { label: string; onChange(faces: number[]): void }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        autocomplete="off"
        onInput={({ currentTarget: input }) => {
          const faces = readFaces(input.value);
          input.setCustomValidity(faces ? "" : "Type whole numbers with spaces between them.");
          onChange(faces ?? []);
        }}
      />
    </label>
  );
}
