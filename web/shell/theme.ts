import { preference } from "../state/preferences";

const theme = preference<string>("theme", "system");

theme.subscribe((value) => {
  document.documentElement.dataset.theme = value;
});

/** Switches to the opposite of the system's scheme, and back to following the system. */
export function toggleTheme(): void {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  theme.value = theme.value === opposite ? "system" : opposite;
}
