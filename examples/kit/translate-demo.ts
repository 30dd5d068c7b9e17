/**
 * Runs a demo in another language, with no change to its `demo.ts`.
 *
 * As the file is loaded, each string, template and regular expression in it is replaced by its entry in the `zh.json`
 * beside it. So the agent really receives the Chinese prompt, and the checks look for the Chinese words.
 */
import { readFileSync } from "node:fs";
import { register } from "node:module";
import ts from "typescript";
import { lookUp, type Translations } from "./language.ts";
import type { Demo } from "./scripted.ts";

export async function importTranslated(file: URL, translations: Translations): Promise<Demo> {
  const url = `${file.href}?translated`;
  const source = translateSource(readFileSync(file, "utf8"), translations);
  register("./load-hook.mjs", import.meta.url, { data: { url, source } });
  return (await import(url)).default;
}

/** Takes TypeScript and returns JavaScript. */
export function translateSource(source: string, translations: Translations): string {
  const transformer: ts.TransformerFactory<ts.SourceFile> = (context) => {
    function visit(original: ts.Node): ts.Node {
      const node = ts.visitEachChild(original, visit, context);
      const english = keyOf(node);
      if (english === undefined) return node;
      const text = lookUp(translations, english);
      return text === english ? node : rewrite(node, text);
    }
    return (file) => ts.visitEachChild(file, visit, context);
  };
  const compilerOptions = { target: ts.ScriptTarget.ES2023, module: ts.ModuleKind.ESNext };
  return ts.transpileModule(source, { compilerOptions, transformers: { before: [transformer] } }).outputText;
}

/** A literal's key in `zh.json`. A regular expression keeps its slashes, and a template's values are `{0}`, `{1}`… */
export function keyOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node) || ts.isRegularExpressionLiteral(node)) return node.text;
  if (!ts.isTemplateExpression(node)) return undefined;
  return node.head.text + node.templateSpans.map(({ literal }, index) => `{${index}}${literal.text}`).join("");
}

function rewrite(node: ts.Node, text: string): ts.Node {
  const { factory } = ts;
  if (ts.isRegularExpressionLiteral(node)) return factory.createRegularExpressionLiteral(text);
  if (!ts.isTemplateExpression(node)) return factory.createStringLiteral(text);

  // "共 {0} 次" becomes "共 " + value + " 次". Splitting puts the numbers at the odd positions.
  const parts = text.split(/\{(\d+)\}/).map((part, position) => {
    if (position % 2 === 0) return factory.createStringLiteral(part);
    const value = node.templateSpans[Number(part)]?.expression;
    if (!value) throw new Error(`The translation "${text}" uses {${part}}, but the English has no such value.`);
    return value;
  });
  return parts.reduce((sum, part) => factory.createAdd(sum, part));
}
