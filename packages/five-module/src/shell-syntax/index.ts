// This has its own entry point, so that only the layers which parse shell commands load the parser.
export * from "@mini-hermes/core-loop/shell-syntax";
