// Where the picture shows in the inspector. Its own code is fetched only when there is something to draw.
import { useState } from "preact/hooks";
import { lazy } from "../design/lazy";
import { useQuery } from "../engine/use-query";

const Section = lazy("The picture", async () => (await import("./section")).PictureSection);

export function OpPictureSlot({ index }: { index: number }) {
  const [choices, setChoices] = useState<number[]>([]);
  const picture = useQuery("opPicture", [index, choices]).answer?.value;
  return picture ? <Section picture={picture} choices={choices} onChoose={setChoices} /> : null;
}
