/**
 * Files that deserve a question even inside the project. Permissions ask about them, and checkpoints do not
 * copy the private ones. Letter case is ignored, as many disks ignore it.
 */

/** Reading one reveals a secret, and writing one may hand over control. */
const PRIVATE = [
  /(^|\/)(\.env(rc)?|[^/]+\.env)$/,
  /(^|\/)\.env[._~-](?!(.*\.)?(example|sample|template|dist)$)[^/]*$/,
  /\.(pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfstate)$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)(?![^/]*\.pub$)[^/]*$/,
  /(^|\/)(\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|\.dev\.vars|\.\w+_history)$/,
  /(^|\/)(\.?credentials\.(json|toml)|secrets\.(json|ya?ml|toml)|\.mcp\.json|\.claude\.json)$/,
  /(^|\/)(\.git|\.ssh|\.gnupg|\.aws|\.azure|\.kube|\.hermes|\.config\/(gh|gcloud)|\.docker\/config\.json)(\/|$)/,
  /^\/proc\/.*\/(environ|cmdline|mem)$/,
];

/** Harmless to read, but what is written here instructs the agent, or runs later without a question. */
const STEERING = [
  /(^|\/)(\.agentignore|agents(\.override)?\.md|claude\.md|soul\.md)$/,
  /(^|\/)(\.mini-hermes|\.agents|\.claude|\.husky)(\/|$)/,
  /(^|\/)\.(bashrc|bash_profile|profile|zshrc|zshenv|zprofile|gitconfig)$/,
];

/** `name` has forward slashes. Inside the project it is relative, so the folders above the project do not count. */
export function isPrivate(name: string): boolean {
  return PRIVATE.some((pattern) => pattern.test(name.toLowerCase()));
}

export function isSteering(name: string): boolean {
  return STEERING.some((pattern) => pattern.test(name.toLowerCase()));
}
