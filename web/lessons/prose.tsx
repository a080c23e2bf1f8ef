// A lesson comes from a stranger. Its Markdown becomes elements of a fixed few kinds here, and never a string of HTML.
import type { Token } from "markdown-it";
import { type ComponentChild, createElement } from "preact";
import { useMemo } from "preact/hooks";
import { lessonViews, type Prose as Tokens } from "../../wasm/src/lesson/model";
import { Code } from "../editor/code";
import { reveal } from "../state/actions";
import { narrowSide, showTab } from "../state/layout";
import { lessonInspects } from "../state/lesson";
import { notify } from "../state/notices";
import { source } from "../state/store";
import { viewFor } from "./opening";

/** Code in a sentence is not broken over two lines, unless it could not fit the narrowest pane. */
const longestWholeCode = 26;

const plainTags = new Set("p ul ol li blockquote em strong s table thead tbody tr th td".split(" "));

export function Prose({ tokens }: { tokens: Tokens }) {
  return <>{useMemo(() => elementsOf(tokens), [tokens])}</>;
}

function elementsOf(tokens: Tokens): ComponentChild[] {
  const outermost: ComponentChild[] = [];
  const open: { token: Token; at: number; children: ComponentChild[] }[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.nesting === 1) {
      open.push({ token, at, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    const element = closed ? containerOf(closed.token, closed.children, tokens[closed.at + 1]) : leafOf(token);
    (open.at(-1)?.children ?? outermost).push(element);
  }
  return outermost;
}

function containerOf(token: Token, children: ComponentChild[], first: Token | undefined): ComponentChild {
  if (token.tag === "a") return linkTo(String(token.attrGet("href")), children, first?.content ?? "");
  if (/^h\d$/.test(token.tag)) return <h4>{children}</h4>;
  return plainTags.has(token.tag) && !token.hidden ? createElement(token.tag, null, children) : children;
}

function leafOf({ type, content, children, info }: Token): ComponentChild {
  if (type === "inline") return elementsOf(children ?? []);
  if (type === "code_inline") return <code data-whole={content.length <= longestWholeCode}>{content}</code>;
  if (type === "softbreak") return " ";
  if (type === "hardbreak") return <br />;
  if (type === "fence" || type === "code_block") return <Listing text={content} language={info.split(" ")[0]} />;
  // An image is shown as its description.
  return content;
}

export function Listing({ text, language = "" }: { text: string; language?: string }) {
  const lines = text.trimEnd().split("\n");
  return (
    <pre>
      {lines.map((line, at) => {
        const Line = language === "diff" ? (({ "+": "ins", "-": "del" } as const)[line.charAt(0)] ?? "span") : "span";
        return <Line key={at}>{/^(mlir|pir|diff)$/.test(language) ? <Code text={`${line}\n`} /> : `${line}\n`}</Line>;
      })}
    </pre>
  );
}

export function showView(name: string): void {
  lessonInspects.value = name === "inspector";
  showTab(viewFor(name));
}

function selectText(wanted: string): void {
  const from = source.peek().text.toString().indexOf(wanted);
  if (from < 0) notify({ topic: "lesson", severity: "note", message: `The text has no “${wanted}” now.` });
  else reveal({ from, to: from + wanted.length }, "lesson");
  narrowSide.value = "text";
}

function linkTo(href: string, children: ComponentChild[], label: string): ComponentChild {
  const view = lessonViews.find((name) => href === `#view=${name}`);
  if (view || href === "#select") {
    return (
      <button type="button" class="link" onClick={() => (view ? showView(view) : selectText(label))}>
        {children}
      </button>
    );
  }
  if (/^#(lesson|example)=/.test(href)) return <a href={href}>{children}</a>;
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
