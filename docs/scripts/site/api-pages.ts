/** typedoc's reference: one page for each entry point of each package. */
import { Application, Converter, ReflectionKind, TSConfigReader, type TypeDocOptions } from "typedoc";
import { absolute, publishedPackages, ROOT, read, write } from "../repository.ts";
import { apiRoute } from "./routes.ts";

export async function writeApiPages(): Promise<void> {
  const entryPoints = publishedPackages().flatMap((each) => each.entryPoints);
  const options = {
    entryPoints: entryPoints.map(({ file }) => absolute(file)),
    tsconfig: absolute("docs/tsconfig.api.json"),
    plugin: [import.meta.resolve("typedoc-plugin-markdown")],
    out: absolute("docs/api"),
    name: "API",
    readme: "none",
    logLevel: "Warn",
    // `pnpm typecheck` does that.
    skipErrorChecking: true,
    validation: { notExported: false },
    excludePrivate: true,
    excludeExternals: true,
    groupOrder: ["Functions", "Classes", "Interfaces", "Type Aliases", "Variables", "*"],
    basePath: ROOT,
    disableGit: true,
    sourceLinkTemplate: "/packages/{path}#L{line}",
    router: "module",
    entryFileName: "index",
    flattenOutputFiles: true,
    hidePageHeader: true,
    hideBreadcrumbs: true,
    useCodeBlocks: true,
    useHTMLEncodedBrackets: true,
    expandObjects: true,
    expandParameters: true,
    parametersFormat: "table",
    interfacePropertiesFormat: "table",
    classPropertiesFormat: "table",
    typeDeclarationFormat: "table",
    propertyMembersFormat: "table",
    tableColumnSettings: { hideSources: true, hideInherited: true, hideOverrides: true, hideModifiers: true },
  };
  const app = await Application.bootstrapWithPlugins(options as TypeDocOptions, []);
  app.options.addReader(new TSConfigReader());
  await app.options.read(app.logger);
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
      const entryPoint = entryPoints.find(({ file }) => file === module.sources?.[0]?.fileName);
      module.name = apiRoute(entryPoint?.name ?? module.name).slice("api/".length, -".md".length);
    }
  });

  const project = await app.convert();
  if (project) await app.generateOutputs(project);
  if (!project || app.logger.hasErrors()) throw new Error("typedoc failed, for the reason above.");
  for (const { name } of entryPoints) {
    const page = `docs/${apiRoute(name)}`;
    // What a class inherits from the language has no page here.
    const text = read(page).replace(/^Defined in: .*node_modules.*$/gm, "");
    write(page, text.replace(/^# .*/, `---\noutline: [2, 3]\n---\n\n# ${name}`));
  }
}
