/** Finds a declaration in TypeScript source by its name, so that a page can quote it without a `// #region`. */
import { createRequire } from "node:module";
import type TypeScript from "typescript";

export interface Declaration {
  /** A member's name starts with its owner's: `LLMClient.reply`. */
  name: string;
  /** Counted from 1. The doc comment is included. */
  first: number;
  last: number;
  /** True for a member of an interface or a type, which has no body to show. */
  isSignature: boolean;
}

/** The declarations that `name` may mean. `reply` also finds `LLMClient.reply`, unless a top-level `reply` exists. */
export function findDeclarations(all: Declaration[], name: string): Declaration[] {
  const exact = all.filter((each) => each.name === name);
  if (exact.length) return [{ ...(exact[0] as Declaration), last: exact.at(-1)?.last ?? 0 }];
  const members = all.filter((each) => each.name.endsWith(`.${name}`));
  const withBody = members.filter((each) => !each.isSignature);
  return withBody.length ? withBody : members;
}

export function declarationsIn(path: string, text: string): Declaration[] {
  // The compiler takes a second to load, and most pages do not need it.
  const ts: typeof TypeScript = createRequire(import.meta.url)("typescript");
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const lineAt = (position: number): number => source.getLineAndCharacterOfPosition(position).line + 1;
  const found: Declaration[] = [];
  visit(source, "");
  return found;

  function visit(node: TypeScript.Node, owner: string): void {
    const name = nameOf(node);
    if (name) {
      const whole = ts.isVariableDeclaration(node) ? node.parent.parent : node;
      const comment = ts.getLeadingCommentRanges(text, whole.pos)?.at(-1);
      const start = lineAt(whole.getStart());
      const isDocComment = comment && text.startsWith("/**", comment.pos) && lineAt(comment.end) === start - 1;
      const first = isDocComment ? lineAt(comment.pos) : start;
      found.push({ name: owner + name, first, last: lineAt(whole.end), isSignature: ts.isTypeElement(node) });
    }
    ts.forEachChild(node, (child) => visit(child, name ? `${owner}${name}.` : owner));
  }

  function nameOf(node: TypeScript.Node): string | undefined {
    if (ts.isConstructorDeclaration(node)) return "constructor";
    const isFunction = (value?: TypeScript.Node): boolean => value !== undefined && ts.isFunctionLike(value);
    const isQuotable =
      ts.isFunctionDeclaration(node) ||
      ts.isClassDeclaration(node) ||
      ts.isInterfaceDeclaration(node) ||
      ts.isTypeAliasDeclaration(node) ||
      ts.isMethodDeclaration(node) ||
      ts.isMethodSignature(node) ||
      ts.isGetAccessor(node) ||
      ((ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node)) && isFunction(node.initializer)) ||
      (ts.isVariableDeclaration(node) && ts.isVariableStatement(node.parent.parent));
    return isQuotable ? node.name?.getText().replace(/^#/, "") : undefined;
  }
}
