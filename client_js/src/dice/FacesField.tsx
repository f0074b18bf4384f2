import { useState } from "preact/hooks";
import { readFaces } from "./faces";

/** Where the faces of real dice are typed. */
export function FacesField({
  label,
  faces,
  onChange,
}: {
  label: string;
  faces?: number[];
  onChange(faces: number[]): void;
}) {
  const [typed] = useState(faces?.join(" "));
  return (
    <label class="field">
      <span>{label}</span>
      <input
        autocomplete="off"
        defaultValue={typed}
        onInput={({ currentTarget: input }) => {
          const faces = readFaces(input.value);
          input.setCustomValidity(faces ? "" : "Type whole numbers with spaces between them.");
          onChange(faces ?? []);
        }}
      />
    </label>
  );
}
