import mark from "./mark.svg";

export function Logo({ size }: { size: number }) {
  return <img src={mark} width={size} height={size} alt="" />;
}
