// `cargo xtask web` copies this package's module to the site.

export { default } from "morphdom";
