/** Finds the literals of a source file that a translator must decide on. */
import { readFileSync } from "node:fs";
import ts from "typescript";
import { keyOf } from "../kit/translate-demo.ts";

/** Two words in a row, a capitalised word, or a word beside a template's value. */
const PROSE = /[a-z][,:]? +[a-z]|(?<![\w$])[A-Z][a-z]+\b|[a-z]:? \{\d\}|\{\d\} [a-z]/;
/** A check that looks for an English word in Chinese text fails, or passes for no reason if it is negated. */
const SEARCH = /\.(includes|startsWith|endsWith|match|split|replace|idOf)$/;
/** Whatever these are given is shown to the reader. */
const NARRATION = /^scene$|\.(say|check|problem)$/;

export function literalsIn(file: string) {
  const found: { text: string; calledWith: string; needsEntry: boolean }[] = [];
  function visit(node: ts.Node): void {
    if (ts.isImportDeclaration(node)) return;
    const text = keyOf(node);
    if (text !== undefined) {
      const { parent } = node;
      const calledWith = ts.isCallExpression(parent) && parent.arguments[0] === node ? parent.expression.getText() : "";
      const hasWords = /(?<!\\)[a-z]{2}/i.test(text);
      const isSearchedFor = ts.isRegularExpressionLiteral(node) || SEARCH.test(calledWith);
      const needsEntry = PROSE.test(text) || (hasWords && (isSearchedFor || NARRATION.test(calledWith)));
      found.push({ text, calledWith, needsEntry });
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true));
  return found;
}
