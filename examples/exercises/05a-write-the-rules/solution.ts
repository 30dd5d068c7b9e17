/** Write the rules. They only take rights away, so give a folder the most that any child needs, and narrow from there. */
export const rules: string = `
**/.env
vendor::RX
scripts/deploy.sh::RW
data::R
data/customers
`;
