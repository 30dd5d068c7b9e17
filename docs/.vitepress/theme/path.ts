/** AgentIgnore's pure files need one thing from Node. This is its browser port. */
export { default as posix } from "path-browserify";
